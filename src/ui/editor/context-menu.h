/* What a right click offers in the text and in the gutter. */
#pragma once

#include "psect-editor-view.h"

/* Fits the text's menu to what is at the cursor. */
void context_menu_update (PsectEditorView *view);

/* Shows the breakpoint commands for the cursor's line. */
void context_menu_pop_up_for_line (PsectEditorView *view);
