/* A copy of a file's unsaved text in the user's state folder, for after a crash. */
#pragma once

#include <gio/gio.h>

typedef struct _Draft Draft;

/* The draft of the file at PATH, open in the workspace whose key is OWNER. */
Draft *draft_new (const char *path, const char *owner);

/* Waits until what was asked for is on disk. */
void draft_free (Draft *draft);

/* These work in the background, in order. BASE tells what was in the file when TEXT was edited. */
void draft_write (Draft *draft, const char *text, const char *base, gpointer source_object,
                  GAsyncReadyCallback callback);
gboolean draft_write_finish (GAsyncResult *result, GError **error);
void draft_remove (Draft *draft);

/* The text that was left behind, or NULL. Free both results. */
char *draft_read (Draft *draft, char **out_base);

/* The paths of the files of which OWNER left drafts. Unref the result. */
GPtrArray *draft_list (const char *owner);
