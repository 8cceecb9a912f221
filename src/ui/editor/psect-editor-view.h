/* The text view of a document, with all that is drawn in and beside it. */
#pragma once

#include "psect-build-facts.h"
#include "psect-run-facts.h"
#include "psect-steady-view.h"

#define PSECT_TYPE_EDITOR_VIEW (psect_editor_view_get_type ())
G_DECLARE_FINAL_TYPE (PsectEditorView, psect_editor_view, PSECT, EDITOR_VIEW, PsectSteadyView)

PsectEditorView *psect_editor_view_new (PsectDocument *document);

PsectDocument *psect_editor_view_get_document (PsectEditorView *self);
PsectWorkspace *psect_editor_view_get_workspace (PsectEditorView *self);
PsectBuildFacts *psect_editor_view_get_build_facts (PsectEditorView *self);
PsectRunFacts *psect_editor_view_get_run_facts (PsectEditorView *self);

/* The lines that the selection touches, or the cursor's. Returns whether there is a selection. */
gboolean psect_editor_view_get_selected_lines (PsectEditorView *self, guint *out_first,
                                               guint *out_last);

/* The selected text if it lies within one line, else NULL. Free the result. */
char *psect_editor_view_copy_selected_words (PsectEditorView *self);

/* Moves the cursor and scrolls to it, even before the view has a size. */
void psect_editor_view_go_to (PsectEditorView *self, SourcePos pos);

/* Shows POPOVER, which it takes, at the cursor or at AREA of the view. */
void psect_editor_view_pop_up (PsectEditorView *self, GtkPopover *popover);
void psect_editor_view_pop_up_at (PsectEditorView *self, GtkPopover *popover, GdkRectangle area);

/* The colour that the style sheet calls NAME, such as "error_color". */
GdkRGBA psect_editor_view_get_colour (PsectEditorView *self, const char *name, float alpha);
GdkRGBA psect_editor_view_get_severity_colour (PsectEditorView *self, Severity severity);
