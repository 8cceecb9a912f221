/* The editor's share of the status bar: the cursor's place, and what the selected lines cost. */
#pragma once

#include "psect-editor-view.h"

#define PSECT_TYPE_EDITOR_STATUS (psect_editor_status_get_type ())
G_DECLARE_FINAL_TYPE (PsectEditorStatus, psect_editor_status, PSECT, EDITOR_STATUS, GtkBox)

PsectEditorStatus *psect_editor_status_new (void);

/* VIEW may be NULL. */
void psect_editor_status_set_view (PsectEditorStatus *self, PsectEditorView *view);
