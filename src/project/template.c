#include "template.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/file.h"
#include "base/install.h"
#include "project.h"

#define TEMPLATE_GROUP "template"

static void
template_free (gpointer data)
{
  Template *template = data;

  g_free (template->name);
  g_free (template->title);
  g_free (template->summary);
  g_free (template->folder);
  g_free (template);
}

static char *
get_translated (GKeyFile *keys, const char *key)
{
  g_autofree char *text = g_key_file_get_string (keys, TEMPLATE_GROUP, key, NULL);

  return g_strdup (text ? _ (text) : "");
}

static void
add_templates (GPtrArray *templates, const char *kind, gboolean is_example)
{
  g_autofree char *parent = install_share_path (kind);
  g_autoptr (GPtrArray) names = file_list_folder (parent);
  int leading = 0;

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *path = g_build_filename (parent, name, PROJECT_FILE_NAME, NULL);
      g_autoptr (GKeyFile) keys = g_key_file_new ();

      if (!g_key_file_load_from_file (keys, path, G_KEY_FILE_NONE, NULL))
        continue;

      Template *template = g_new (Template, 1);

      *template =
          (Template){ g_strdup (name), get_translated (keys, "title"),
                      get_translated (keys, "summary"), g_path_get_dirname (path), is_example };
      g_ptr_array_insert (templates, g_str_has_prefix (name, TEMPLATE_DEFAULT) ? leading++ : -1,
                          template);
    }
}

GPtrArray *
template_list (void)
{
  GPtrArray *templates = g_ptr_array_new_with_free_func (template_free);

  add_templates (templates, "psect/templates", FALSE);
  add_templates (templates, "psect/examples", TRUE);
  return templates;
}

char **
template_list_names (void)
{
  g_autoptr (GPtrArray) templates = template_list ();
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint i = 0; i < templates->len; i++)
    g_strv_builder_add (names, ((const Template *) templates->pdata[i])->name);
  return g_strv_builder_end (names);
}

/* The copy is the user's own project, so it loses the template's title. */
static gboolean
copy_project_file (const char *from, const char *to, GError **error)
{
  g_autoptr (GKeyFile) keys = g_key_file_new ();

  return g_key_file_load_from_file (keys, from, G_KEY_FILE_KEEP_COMMENTS, error)
         && g_key_file_remove_group (keys, TEMPLATE_GROUP, error)
         && g_key_file_save_to_file (keys, to, error);
}

static gboolean
copy_file (const char *from, const char *to, GError **error)
{
  gsize length = 0;
  g_autofree char *data = file_read (from, &length, error);

  return data && file_replace (to, data, length, error);
}

static gboolean
copy_folder (const char *from, const char *to, GError **error)
{
  g_autoptr (GPtrArray) names = file_list_folder (from);

  if (!file_make_folder (to, error))
    return FALSE;
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      g_autofree char *source = g_build_filename (from, name, NULL);
      g_autofree char *target = g_build_filename (to, name, NULL);
      gboolean (*copy) (const char *, const char *, GError **) = copy_file;

      if (g_str_equal (name, PROJECT_FILE_NAME))
        copy = copy_project_file;
      else if (g_file_test (source, G_FILE_TEST_IS_DIR))
        copy = copy_folder;
      if (!g_str_equal (name, PROJECT_BUILD_FOLDER) && !copy (source, target, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
template_create (const char *name, const char *folder, GError **error)
{
  g_autoptr (GPtrArray) templates = template_list ();
  g_autoptr (GPtrArray) present = file_list_folder (folder);

  for (guint i = 0; i < templates->len; i++)
    {
      const Template *template = templates->pdata[i];

      if (g_ascii_strcasecmp (template->name, name) != 0)
        continue;
      if (present->len > 0)
        return error_set (error, PSECT_ERROR_REFUSED, _ ("the folder “%s” is not empty"), folder);
      return copy_folder (template->folder, folder, error);
    }

  g_auto (GStrv) names = template_list_names ();
  g_autofree char *all = g_strjoinv (", ", names);

  return error_set (error, PSECT_ERROR_INVALID, _ ("“%s” is not one of %s"), name, all);
}
