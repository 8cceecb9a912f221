/* Loads and saves an open file, watches it, and keeps a draft of its unsaved text. */
#include "psect-document.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "draft.h"

#define DRAFT_DELAY_MS 250

struct _PsectDocument
{
  GtkSourceBuffer parent_instance;

  PsectWorkspace *workspace; /* NULL unless it is open */
  const char *path;
  TextForm form;
  char *disk_digest; /* of the file's bytes when they were last read or written; "" if missing */
  GFileMonitor *monitor;
  Draft *draft;
  guint draft_timer;
  gboolean has_draft_failed; /* and the user has been told */
  PsectNotice notice;
  char *failure;

  /* The buffer's text again. Every build needs all of it, and GtkTextBuffer takes milliseconds to
   * gather a large file's. */
  GString *text;
  guint clean_hash; /* of the text when it was last read or written */
  gboolean is_replacing;
};

enum
{
  PROP_NOTICE = 1,
};

static GParamSpec *notice_property;
static guint lines_shifted_signal;

G_DEFINE_FINAL_TYPE (PsectDocument, psect_document, GTK_SOURCE_TYPE_BUFFER)

static void
set_notice (PsectDocument *self, PsectNotice notice, const GError *cause)
{
  g_free (self->failure);
  self->failure = cause ? g_strdup (cause->message) : NULL;
  self->notice = notice;
  g_object_notify_by_pspec (G_OBJECT (self), notice_property);
}

static gboolean
is_modified (PsectDocument *self)
{
  return gtk_text_buffer_get_modified (GTK_TEXT_BUFFER (self));
}

/* Editing */

static gsize
find_in_text (PsectDocument *self, const GtkTextIter *iter)
{
  int offset = gtk_text_iter_get_offset (iter);

  if (self->text->len == (gsize) gtk_text_buffer_get_char_count (GTK_TEXT_BUFFER (self)))
    return offset;
  return g_utf8_offset_to_pointer (self->text->str, offset) - self->text->str;
}

static void
report_shift (PsectDocument *self, guint first, int old_line_count)
{
  LineShift shift = { first,
                      gtk_text_buffer_get_line_count (GTK_TEXT_BUFFER (self)) - old_line_count };

  if (shift.delta != 0 && !self->is_replacing)
    g_signal_emit (self, lines_shifted_signal, 0, &shift);
}

static gboolean
is_in_indentation (const GtkTextIter *iter)
{
  GtkTextIter at = *iter;

  while (!gtk_text_iter_starts_line (&at))
    if (gtk_text_iter_backward_char (&at), !g_unichar_isspace (gtk_text_iter_get_char (&at)))
      return FALSE;
  return TRUE;
}

static void
psect_document_insert_text (GtkTextBuffer *buffer, GtkTextIter *iter, const char *text, int length)
{
  PsectDocument *self = PSECT_DOCUMENT (buffer);
  int line_count = gtk_text_buffer_get_line_count (buffer);
  guint first = gtk_text_iter_get_line (iter) + (is_in_indentation (iter) ? 1 : 2);

  g_string_insert_len (self->text, find_in_text (self, iter), text, length);
  GTK_TEXT_BUFFER_CLASS (psect_document_parent_class)->insert_text (buffer, iter, text, length);
  report_shift (self, first, line_count);
}

static void
psect_document_delete_range (GtkTextBuffer *buffer, GtkTextIter *start, GtkTextIter *end)
{
  PsectDocument *self = PSECT_DOCUMENT (buffer);
  int line_count = gtk_text_buffer_get_line_count (buffer);
  guint first = gtk_text_iter_get_line (end) + (is_in_indentation (start) ? 1 : 2);
  gsize offset = find_in_text (self, start);

  g_string_erase (self->text, offset, find_in_text (self, end) - offset);
  GTK_TEXT_BUFFER_CLASS (psect_document_parent_class)->delete_range (buffer, start, end);
  report_shift (self, first, line_count);
}

/* Changes only the lines between the first difference and the last, so that the cursor, the
 * breakpoints and the view keep their places. */
static void
replace_text (PsectDocument *self, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  const char *old = self->text->str, *old_end = old + self->text->len;
  const char *end = text + strlen (text);
  gsize same = 0;

  while (old[same] && old[same] == text[same])
    same++;
  if (old[same] == text[same])
    return;
  while (same > 0 && old[same - 1] != '\n')
    same--;
  while (old_end > old + same && end > text + same && old_end[-1] == end[-1])
    old_end--, end--;
  while (*old_end && old_end > old + same && old_end[-1] != '\n')
    old_end++, end++;

  SourcePos cursor = psect_document_get_cursor (self);
  int line_count = gtk_text_buffer_get_line_count (buffer);
  GtkTextIter from, to;

  gtk_text_buffer_get_iter_at_offset (buffer, &from, g_utf8_pointer_to_offset (old, old + same));
  gtk_text_buffer_get_iter_at_offset (buffer, &to, g_utf8_pointer_to_offset (old, old_end));

  LineShift shift = { gtk_text_iter_get_line (&to) + 1 };

  self->is_replacing = TRUE;
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &from, &to);
  gtk_text_buffer_insert (buffer, &from, text + same, end - (text + same));
  gtk_text_buffer_end_user_action (buffer);
  self->is_replacing = FALSE;
  report_shift (self, shift.first, line_count);

  shift.delta = gtk_text_buffer_get_line_count (buffer) - line_count;
  cursor.line = line_shift_follow (shift, cursor.line);
  psect_document_place_cursor (self, cursor);
}

/* Drafts and builds */

static void
on_draft_written (GObject *object, GAsyncResult *result, gpointer data)
{
  PsectDocument *self = PSECT_DOCUMENT (object);
  g_autoptr (GError) error = NULL;

  if (!draft_write_finish (result, &error) && !self->has_draft_failed && self->workspace)
    psect_workspace_toast (self->workspace, _ ("Unsaved edits would not survive a crash: %s"),
                           error->message);
  self->has_draft_failed = error != NULL;
}

static void
update_draft (gpointer data)
{
  PsectDocument *self = data;

  g_clear_handle_id (&self->draft_timer, g_source_remove);

  /* When assistive technology sets the whole text, GTK forgets that it was modified. */
  if (!is_modified (self) && g_string_hash (self->text) != self->clean_hash)
    {
      gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), TRUE);
      psect_workspace_queue_build (self->workspace);
    }
  if (is_modified (self))
    draft_write (self->draft, self->text->str, self->disk_digest, self, on_draft_written);
  else
    draft_remove (self->draft);
}

static void
psect_document_changed (GtkTextBuffer *buffer)
{
  PsectDocument *self = PSECT_DOCUMENT (buffer);

  GTK_TEXT_BUFFER_CLASS (psect_document_parent_class)->changed (buffer);
  if (!self->workspace)
    return;
  if (!self->draft_timer)
    self->draft_timer = g_timeout_add_once (DRAFT_DELAY_MS, update_draft, self);
  psect_workspace_queue_build (self->workspace);
}

static void
collect_source (PsectDocument *self, SourceSet *sources)
{
  if (!is_modified (self))
    return;

  g_autoptr (GBytes) contents =
      text_form_encode (&self->form, self->text->str, self->text->len, NULL);

  /* Text that the file's encoding cannot hold will have to be saved as UTF-8. */
  if (!contents)
    contents = g_bytes_new (self->text->str, self->text->len);
  source_set_override (sources, self->path, contents);
}

/* The disk */

static GBytes *
read_contents (const char *path, GError **error)
{
  gsize length = 0;
  char *data = file_read (path, &length, error);

  return data ? g_bytes_new_take (data, length) : NULL;
}

static gboolean
write_contents (const char *path, GBytes *contents, GError **error)
{
  /* Replacing a file would ask only its folder's leave. */
  if (g_access (path, W_OK) != 0 && errno == EACCES)
    return error_set (error, PSECT_ERROR_REFUSED, _ ("“%s” is read-only"), path);
  return file_save (path, g_bytes_get_data (contents, NULL), g_bytes_get_size (contents), error);
}

/* Times are too coarse to tell whether a file has changed, and too easily touched. */
static char *
make_digest (GBytes *contents)
{
  return contents ? g_compute_checksum_for_bytes (G_CHECKSUM_MD5, contents) : g_strdup ("");
}

static void
mark_in_step (PsectDocument *self, GBytes *contents)
{
  g_free (self->disk_digest);
  self->disk_digest = make_digest (contents);
  self->clean_hash = g_string_hash (self->text);
  gtk_text_buffer_set_modified (GTK_TEXT_BUFFER (self), FALSE);
  set_notice (self, PSECT_NOTICE_NONE, NULL);
  if (self->workspace)
    {
      update_draft (self);
      psect_workspace_queue_build (self->workspace);
    }
}

gboolean
psect_document_revert (PsectDocument *self, GError **error)
{
  g_autoptr (GBytes) contents = read_contents (self->path, error);

  if (!contents)
    return FALSE;
  if (g_bytes_get_size (contents) > PSECT_DOCUMENT_SIZE_LIMIT)
    return error_set (error, PSECT_ERROR_LIMIT, _ ("“%s” is past the editor’s limit of %d MiB"),
                      self->path, PSECT_DOCUMENT_SIZE_LIMIT >> 20);

  g_autofree char *text = text_form_decode (&self->form, self->path, contents, error);

  if (!text)
    return FALSE;
  replace_text (self, text);
  mark_in_step (self, contents);
  return TRUE;
}

/* Returns whether saving would destroy what someone else wrote. */
static gboolean
check_disk (PsectDocument *self)
{
  g_autoptr (GBytes) contents = read_contents (self->path, NULL);
  g_autofree char *digest = make_digest (contents);

  if (g_str_equal (digest, self->disk_digest))
    {
      if (contents
          && (self->notice == PSECT_NOTICE_CHANGED || self->notice == PSECT_NOTICE_MISSING))
        set_notice (self, PSECT_NOTICE_NONE, NULL);
      return FALSE;
    }
  if (contents && !is_modified (self) && psect_document_revert (self, NULL))
    return FALSE;
  set_notice (self, contents ? PSECT_NOTICE_CHANGED : PSECT_NOTICE_MISSING, NULL);
  return contents != NULL;
}

static void
on_disk_event (PsectDocument *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
  if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT || event == G_FILE_MONITOR_EVENT_DELETED)
    check_disk (self);
}

static void
stop_watching (PsectDocument *self)
{
  if (self->monitor)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_pointer (&self->draft, draft_free);
}

static void
start_watching (PsectDocument *self, PsectWorkspace *workspace)
{
  g_autofree char *target = realpath (self->path, NULL);
  g_autoptr (GFile) file = g_file_new_for_path (target ? target : self->path);

  self->draft = draft_new (self->path, psect_workspace_get_key (workspace));
  self->monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_disk_event), self,
                             G_CONNECT_SWAPPED);
}

void
psect_document_set_path (PsectDocument *self, const char *path)
{
  if (g_intern_string (path) == self->path)
    return;
  draft_remove (self->draft);
  stop_watching (self);
  self->path = g_intern_string (path);
  start_watching (self, self->workspace);
  update_draft (self);
  check_disk (self);
}

gboolean
psect_document_overwrite (PsectDocument *self, const char *path, GError **error)
{
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) contents =
      text_form_encode (&self->form, self->text->str, self->text->len, &failure);

  if (!contents || !write_contents (path, contents, &failure))
    {
      set_notice (self, contents ? PSECT_NOTICE_UNSAVED : PSECT_NOTICE_UNENCODABLE, failure);
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  mark_in_step (self, contents);
  psect_document_set_path (self, path);
  return TRUE;
}

gboolean
psect_document_save (PsectDocument *self, GError **error)
{
  if (check_disk (self))
    return error_set (error, PSECT_ERROR_REFUSED, _ ("another program has changed “%s”"),
                      self->path);
  return psect_document_overwrite (self, self->path, error);
}

void
psect_document_switch_to_utf8 (PsectDocument *self)
{
  self->form.is_latin1 = FALSE;
}

/* Opening and closing */

static void
recover (PsectDocument *self, const char *text, const char *base)
{
  if (g_str_equal (text, self->text->str))
    {
      draft_remove (self->draft);
      return;
    }
  replace_text (self, text);
  g_free (self->disk_digest);
  self->disk_digest = g_strdup (base);
  set_notice (self, PSECT_NOTICE_RECOVERED, NULL);
  check_disk (self);
}

PsectDocument *
psect_document_open (PsectWorkspace *workspace, const char *path, GError **error)
{
  g_autoptr (PsectDocument) self = g_object_new (PSECT_TYPE_DOCUMENT, "highlight-syntax", FALSE,
                                                 "highlight-matching-brackets", FALSE, NULL);
  g_autofree char *base = NULL;

  self->path = g_intern_string (path);
  start_watching (self, workspace);

  g_autofree char *unsaved = draft_read (self->draft, &base);

  gtk_text_buffer_begin_irreversible_action (GTK_TEXT_BUFFER (self));
  if (!psect_document_revert (self, unsaved ? NULL : error) && !unsaved)
    return NULL;
  gtk_text_buffer_end_irreversible_action (GTK_TEXT_BUFFER (self));
  psect_document_place_cursor (self, (SourcePos){ 0 });
  gtk_text_buffer_set_max_undo_levels (GTK_TEXT_BUFFER (self), 0);
  self->workspace = workspace;
  g_signal_connect_object (workspace, "collect-sources", G_CALLBACK (collect_source), self,
                           G_CONNECT_SWAPPED);
  if (unsaved)
    recover (self, unsaved, base);
  return g_steal_pointer (&self);
}

void
psect_document_close (PsectDocument *self)
{
  if (!self->workspace)
    return;
  update_draft (self);
  stop_watching (self);
  g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->workspace), self);
}

const char *
psect_document_get_path (PsectDocument *self)
{
  return self->path;
}

PsectWorkspace *
psect_document_get_workspace (PsectDocument *self)
{
  return self->workspace;
}

const TextForm *
psect_document_get_form (PsectDocument *self)
{
  return &self->form;
}

gboolean
psect_document_uses_tabs (PsectDocument *self)
{
  return strstr (self->text->str, "\n\t") != NULL;
}

PsectNotice
psect_document_get_notice (PsectDocument *self, const char **out_cause)
{
  if (out_cause)
    *out_cause = self->failure;
  return self->notice;
}

void
psect_document_dismiss_notice (PsectDocument *self)
{
  set_notice (self, PSECT_NOTICE_NONE, NULL);
}

/* Positions */

char *
psect_document_copy_line (const GtkTextIter *iter)
{
  GtkTextIter start = *iter, end = *iter;

  gtk_text_iter_set_line_offset (&start, 0);
  if (!gtk_text_iter_ends_line (&end))
    gtk_text_iter_forward_to_line_end (&end);
  return gtk_text_iter_get_slice (&start, &end);
}

void
psect_document_get_iter (PsectDocument *self, GtkTextIter *iter, SourcePos pos)
{
  if (!gtk_text_buffer_get_iter_at_line (GTK_TEXT_BUFFER (self), iter, MAX (pos.line, 1) - 1))
    return;
  for (guint column = 1; column < pos.column && !gtk_text_iter_ends_line (iter);
       gtk_text_iter_forward_char (iter))
    column += self->form.is_latin1 ? 1 : g_unichar_to_utf8 (gtk_text_iter_get_char (iter), NULL);
}

SourcePos
psect_document_get_pos (PsectDocument *self, const GtkTextIter *iter)
{
  int before = self->form.is_latin1 ? gtk_text_iter_get_line_offset (iter)
                                    : gtk_text_iter_get_line_index (iter);

  return (SourcePos){ self->path, gtk_text_iter_get_line (iter) + 1, before + 1 };
}

SourcePos
psect_document_get_cursor (PsectDocument *self)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (buffer, &cursor, gtk_text_buffer_get_insert (buffer));
  return psect_document_get_pos (self, &cursor);
}

void
psect_document_place_cursor (PsectDocument *self, SourcePos pos)
{
  GtkTextIter iter;

  psect_document_get_iter (self, &iter, pos);
  gtk_text_buffer_place_cursor (GTK_TEXT_BUFFER (self), &iter);
}

void
psect_document_replace (PsectDocument *self, SourcePos pos, guint length, const char *text)
{
  GtkTextBuffer *buffer = GTK_TEXT_BUFFER (self);
  g_autofree char *utf8 = self->form.is_latin1
                              ? g_convert (text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL)
                              : g_utf8_make_valid (text, -1);
  GtkTextIter start, end;

  pos.column = MAX (pos.column, 1);
  psect_document_get_iter (self, &start, pos);
  pos.column += length;
  psect_document_get_iter (self, &end, pos);
  gtk_text_buffer_begin_user_action (buffer);
  gtk_text_buffer_delete (buffer, &start, &end);
  gtk_text_buffer_insert (buffer, &start, utf8, -1);
  gtk_text_buffer_end_user_action (buffer);
}

/* The object */

static void
psect_document_get_property (GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  g_value_set_uint (value, PSECT_DOCUMENT (object)->notice);
}

static void
psect_document_finalize (GObject *object)
{
  PsectDocument *self = PSECT_DOCUMENT (object);

  stop_watching (self);
  text_form_clear (&self->form);
  g_string_free (self->text, TRUE);
  g_free (self->disk_digest);
  g_free (self->failure);
  G_OBJECT_CLASS (psect_document_parent_class)->finalize (object);
}

static void
psect_document_class_init (PsectDocumentClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkTextBufferClass *buffer_class = GTK_TEXT_BUFFER_CLASS (klass);

  object_class->get_property = psect_document_get_property;
  object_class->finalize = psect_document_finalize;
  buffer_class->insert_text = psect_document_insert_text;
  buffer_class->delete_range = psect_document_delete_range;
  buffer_class->changed = psect_document_changed;

  notice_property = g_param_spec_uint ("notice", NULL, NULL, 0, PSECT_NOTICE_COUNT, 0,
                                       G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_property (object_class, PROP_NOTICE, notice_property);
  lines_shifted_signal = g_signal_new ("lines-shifted", PSECT_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
psect_document_init (PsectDocument *self)
{
  self->text = g_string_new (NULL);
  self->disk_digest = make_digest (NULL);
}
