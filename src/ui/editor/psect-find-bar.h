/* Find and replace, under one view. */
#pragma once

#include <adwaita.h>

#include "psect-editor-view.h"

#define PSECT_TYPE_FIND_BAR (psect_find_bar_get_type ())
G_DECLARE_FINAL_TYPE (PsectFindBar, psect_find_bar, PSECT, FIND_BAR, AdwBin)

PsectFindBar *psect_find_bar_new (PsectEditorView *view);

/* Shows and focuses the bar, with the selected text in it. */
void psect_find_bar_start (PsectFindBar *self, gboolean with_replace);

/* Selects the next or the previous match. */
void psect_find_bar_move (PsectFindBar *self, gboolean backwards);
