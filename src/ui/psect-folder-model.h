/* The entries of one folder, folders first, kept true to the disk. The items are GFileInfo with a
 * name, a type and a path. GtkDirectoryList misses renames, which is how files are saved. */
#pragma once

#include <gio/gio.h>

#define PSECT_TYPE_FOLDER_MODEL (psect_folder_model_get_type ())
G_DECLARE_FINAL_TYPE (PsectFolderModel, psect_folder_model, PSECT, FOLDER_MODEL, GObject)

/* It reads nothing until it is first asked for its length. */
GListModel *psect_folder_model_new (const char *path);

const char *folder_entry_get_path (GFileInfo *entry);
gboolean folder_entry_is_folder (GFileInfo *entry);
