/* The text of one open file, kept in step with the disk.
 *
 * Property "notice". Signal "lines-shifted" (const LineShift *), after an edit that moves lines. */
#pragma once

#include "lang/line-shifts.h"
#include "lang/text-form.h"
#include "ui/psect-workspace.h"

#include <gtksourceview/gtksource.h>

#define PSECT_TYPE_DOCUMENT (psect_document_get_type ())
G_DECLARE_FINAL_TYPE (PsectDocument, psect_document, PSECT, DOCUMENT, GtkSourceBuffer)

/* A larger file is refused: GtkTextView would take minutes over it. */
#define PSECT_DOCUMENT_SIZE_LIMIT (32 * 1024 * 1024)

/* What the user should know about the file. */
typedef enum
{
  PSECT_NOTICE_NONE,
  PSECT_NOTICE_RECOVERED,   /* the unsaved edits are those of a run that did not end well */
  PSECT_NOTICE_CHANGED,     /* on disk, under unsaved edits */
  PSECT_NOTICE_MISSING,     /* from the disk */
  PSECT_NOTICE_UNENCODABLE, /* a save failed, and would work in UTF-8 */
  PSECT_NOTICE_UNSAVED,     /* a save failed */
  PSECT_NOTICE_COUNT,
} PsectNotice;

/* Reads PATH, with any edits that a crash left unsaved. */
PsectDocument *psect_document_open (PsectWorkspace *workspace, const char *path, GError **error);

/* Lets go of the workspace and the disk. Edits that are neither saved nor reverted will come back.
 */
void psect_document_close (PsectDocument *self);

const char *psect_document_get_path (PsectDocument *self);
PsectWorkspace *psect_document_get_workspace (PsectDocument *self);
const TextForm *psect_document_get_form (PsectDocument *self);

/* Whether any line is indented with a tab. */
gboolean psect_document_uses_tabs (PsectDocument *self);

/* Follows a file that has been renamed. */
void psect_document_set_path (PsectDocument *self, const char *path);

/* OUT_CAUSE, if given, is pointed at the reason for a failed save. */
PsectNotice psect_document_get_notice (PsectDocument *self, const char **out_cause);
void psect_document_dismiss_notice (PsectDocument *self);

/* Refuses to replace changes on disk; overwriting does not. */
gboolean psect_document_save (PsectDocument *self, GError **error);
gboolean psect_document_overwrite (PsectDocument *self, const char *path, GError **error);
void psect_document_switch_to_utf8 (PsectDocument *self);

/* Goes back to what is on disk, as one undo step. */
gboolean psect_document_revert (PsectDocument *self, GError **error);

/* Positions count the bytes of the file, as the assembler does. A position past the end of its
 * line gives the end. */
void psect_document_get_iter (PsectDocument *self, GtkTextIter *iter, SourcePos pos);
SourcePos psect_document_get_pos (PsectDocument *self, const GtkTextIter *iter);
SourcePos psect_document_get_cursor (PsectDocument *self);
void psect_document_place_cursor (PsectDocument *self, SourcePos pos);

/* Puts TEXT, in the file's encoding, in place of LENGTH bytes at POS. */
void psect_document_replace (PsectDocument *self, SourcePos pos, guint length, const char *text);

/* The UTF-8 text of the line that ITER is on, without its end. Free the result. */
char *psect_document_copy_line (const GtkTextIter *iter);
