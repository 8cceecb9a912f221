/* What a right click offers in the text and in the gutter. */
#pragma once

#include "psect-editor-view.h"

/* Each is for what is at the cursor, and for one showing. Only source has one for its gutter. */
GtkPopover *context_menu_new_for_text (PsectEditorView *view);
GtkPopover *context_menu_new_for_gutter (PsectEditorView *view);
