#include "psect-folder-model.h"

#include <string.h>

#include "base/file.h"

#define SETTLE_MS 100
#define PATH_ATTRIBUTE "psect::path"

struct _PsectFolderModel
{
  GObject parent_instance;

  char *path;
  GPtrArray *entries;
  GFileMonitor *monitor;
  GCancellable *reading;
  guint timer;
};

static void list_model_init (GListModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (PsectFolderModel, psect_folder_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

const char *
folder_entry_get_path (GFileInfo *entry)
{
  return g_file_info_get_attribute_byte_string (entry, PATH_ATTRIBUTE);
}

gboolean
folder_entry_is_folder (GFileInfo *entry)
{
  return g_file_info_get_file_type (entry) == G_FILE_TYPE_DIRECTORY;
}

static int
compare_entries (gconstpointer one, gconstpointer other)
{
  GFileInfo *a = *(GFileInfo *const *) one, *b = *(GFileInfo *const *) other;
  int order = folder_entry_is_folder (b) - folder_entry_is_folder (a);

  if (order == 0)
    order = g_ascii_strcasecmp (g_file_info_get_name (a), g_file_info_get_name (b));
  return order ? order : strcmp (g_file_info_get_name (a), g_file_info_get_name (b));
}

static void
read_entries (GTask *task, gpointer source_object, gpointer folder, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) names = file_list_folder (folder);
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = file_join (folder, names->pdata[i]);
      GFileInfo *entry = g_file_info_new ();

      g_file_info_set_name (entry, names->pdata[i]);
      g_file_info_set_attribute_byte_string (entry, PATH_ATTRIBUTE, path);
      g_file_info_set_file_type (entry, g_file_test (path, G_FILE_TEST_IS_DIR)
                                            ? G_FILE_TYPE_DIRECTORY
                                            : G_FILE_TYPE_REGULAR);
      g_ptr_array_add (entries, entry);
    }
  g_ptr_array_sort (entries, compare_entries);
  g_task_return_pointer (task, entries, (GDestroyNotify) g_ptr_array_unref);
}

/* Entries that are still there stay, and with them the selection and the open subfolders. */
static void
merge (PsectFolderModel *self, GPtrArray *fresh)
{
  GPtrArray *entries = self->entries;

  for (guint at = 0; at < MAX (entries->len, fresh->len);)
    {
      guint added = 0;

      if (at < entries->len
          && (at == fresh->len || compare_entries (entries->pdata + at, fresh->pdata + at) < 0))
        {
          g_ptr_array_remove_index (entries, at);
          g_list_model_items_changed (G_LIST_MODEL (self), at, 1, 0);
          continue;
        }
      for (guint i = at; i < fresh->len; i++, added++)
        {
          if (i < entries->len && compare_entries (entries->pdata + i, fresh->pdata + i) <= 0)
            break;
          g_ptr_array_insert (entries, i, g_object_ref (fresh->pdata[i]));
        }
      if (added > 0)
        g_list_model_items_changed (G_LIST_MODEL (self), at, 0, added);
      at += MAX (added, 1);
    }
}

static void
on_read (GObject *object, GAsyncResult *result, gpointer self)
{
  g_autoptr (GPtrArray) fresh = g_task_propagate_pointer (G_TASK (result), NULL);

  if (fresh)
    merge (self, fresh);
}

static void
start_reading (gpointer data)
{
  PsectFolderModel *self = data;

  self->timer = 0;
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  self->reading = g_cancellable_new ();

  g_autoptr (GTask) task = g_task_new (NULL, self->reading, on_read, self);

  g_task_set_task_data (task, g_strdup (self->path), g_free);
  g_task_run_in_thread (task, read_entries);
}

static void
on_folder_changed (PsectFolderModel *self)
{
  if (!self->timer)
    self->timer = g_timeout_add_once (SETTLE_MS, start_reading, self);
}

static void
start_watching (PsectFolderModel *self)
{
  g_autoptr (GFile) folder = g_file_new_for_path (self->path);

  self->monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_folder_changed), self,
                             G_CONNECT_SWAPPED);
  start_reading (self);
}

GListModel *
psect_folder_model_new (const char *path)
{
  PsectFolderModel *self = g_object_new (PSECT_TYPE_FOLDER_MODEL, NULL);

  self->path = g_strdup (path);
  return G_LIST_MODEL (self);
}

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_FILE_INFO;
}

static guint
get_n_items (GListModel *model)
{
  PsectFolderModel *self = PSECT_FOLDER_MODEL (model);

  if (!self->reading)
    start_watching (self);
  return self->entries->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  GPtrArray *entries = PSECT_FOLDER_MODEL (model)->entries;

  return position < entries->len ? g_object_ref (entries->pdata[position]) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static void
psect_folder_model_finalize (GObject *object)
{
  PsectFolderModel *self = PSECT_FOLDER_MODEL (object);

  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  g_clear_object (&self->monitor);
  g_clear_handle_id (&self->timer, g_source_remove);
  g_ptr_array_unref (self->entries);
  g_free (self->path);
  G_OBJECT_CLASS (psect_folder_model_parent_class)->finalize (object);
}

static void
psect_folder_model_class_init (PsectFolderModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = psect_folder_model_finalize;
}

static void
psect_folder_model_init (PsectFolderModel *self)
{
  self->entries = g_ptr_array_new_with_free_func (g_object_unref);
}
