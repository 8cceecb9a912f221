/* Keeps unsaved text on disk, one file for each draft. */
#include "draft.h"

#include <glib/gstdio.h>

#include "base/file.h"

/* The owner, the path, the base and the text. */
#define DRAFT_TYPE "(ayaysay)"

struct _Draft
{
  char *path;
  char *owner;
  char *location;
  GThreadPool *writer; /* of one thread, so that a removal cannot overtake a write */

  /* This has read or written the record. One that it has not is another window's. */
  gboolean owns_record;
};

static char *
get_folder (void)
{
  return g_build_filename (g_get_user_state_dir (), "psect", "drafts", NULL);
}

static gboolean
write_record (const Draft *draft, GVariant *record, GError **error)
{
  g_autofree char *folder = get_folder ();

  /* If this fails, so does the write, which then gives the cause. */
  g_mkdir_with_parents (folder, 0700);
  return file_save (draft->location, g_variant_get_data (record), g_variant_get_size (record),
                    error);
}

/* A task with no record is a removal. */
static void
store (gpointer data, gpointer user_data)
{
  const Draft *draft = user_data;
  g_autoptr (GTask) task = data;
  GVariant *record = g_task_get_task_data (task);
  GError *error = NULL;

  if (!record)
    g_unlink (draft->location);
  if (!record || write_record (draft, record, &error))
    g_task_return_boolean (task, TRUE);
  else
    g_task_return_error (task, error);
}

static GVariant *
load (const char *location)
{
  gsize length = 0;
  char *data = file_read (location, &length, NULL);

  if (!data)
    return NULL;

  g_autoptr (GVariant) record = g_variant_ref_sink (
      g_variant_new_from_data (G_VARIANT_TYPE (DRAFT_TYPE), data, length, FALSE, g_free, data));

  return g_variant_is_normal_form (record) && length > 0 ? g_steal_pointer (&record) : NULL;
}

Draft *
draft_new (const char *path, const char *owner)
{
  g_autofree char *folder = get_folder ();
  g_autofree char *name = g_compute_checksum_for_string (G_CHECKSUM_SHA256, path, -1);
  Draft *draft = g_new (Draft, 1);

  *draft = (Draft){ g_strdup (path), g_strdup (owner), g_build_filename (folder, name, NULL),
                    g_thread_pool_new (store, draft, 1, FALSE, NULL) };
  return draft;
}

void
draft_free (Draft *draft)
{
  g_thread_pool_free (draft->writer, FALSE, TRUE);
  g_free (draft->location);
  g_free (draft->owner);
  g_free (draft->path);
  g_free (draft);
}

void
draft_write (Draft *draft, const char *text, const char *base, gpointer source_object,
             GAsyncReadyCallback callback)
{
  GVariant *record = g_variant_new ("(^ay^ays^ay)", draft->owner, draft->path, base, text);
  GTask *task = g_task_new (source_object, NULL, callback, NULL);

  g_task_set_task_data (task, g_variant_ref_sink (record), (GDestroyNotify) g_variant_unref);
  g_thread_pool_push (draft->writer, task, NULL);
  draft->owns_record = TRUE;
}

gboolean
draft_write_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_boolean (G_TASK (result), error);
}

void
draft_remove (Draft *draft)
{
  if (draft->owns_record)
    g_thread_pool_push (draft->writer, g_task_new (NULL, NULL, NULL, NULL), NULL);
  draft->owns_record = FALSE;
}

char *
draft_read (Draft *draft, char **out_base)
{
  g_autoptr (GVariant) record = load (draft->location);
  const char *text = NULL;

  if (!record)
    return NULL;
  draft->owns_record = TRUE;
  g_variant_get (record, "(@ay@ays^&ay)", NULL, NULL, out_base, &text);
  return g_utf8_make_valid (text, -1);
}

GPtrArray *
draft_list (const char *owner)
{
  g_autofree char *folder = get_folder ();
  g_autoptr (GPtrArray) names = file_list_folder (folder);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *location = g_build_filename (folder, names->pdata[i], NULL);
      g_autoptr (GVariant) record = load (location);
      const char *left_by = NULL, *path = NULL;

      if (record)
        g_variant_get (record, "(^&ay^&ay&s@ay)", &left_by, &path, NULL, NULL);
      if (g_strcmp0 (left_by, owner) == 0)
        g_ptr_array_add (paths, g_strdup (path));
    }
  return paths;
}
