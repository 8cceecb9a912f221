/* The problems on a line and the meaning of a word, in a tooltip or a popover. */
#pragma once

#include "psect-editor-view.h"

/* NULL if there is nothing to say of POS. Column 0 leaves the word out. */
GtkWidget *details_new_for_tooltip (PsectEditorView *view, SourcePos pos);

/* Each of these is about the cursor's place, and returns FALSE if it has nothing to show. The first
 * has a button for each fix. */
gboolean details_pop_up (PsectEditorView *view);
gboolean details_pop_up_expansion (PsectEditorView *view);

/* One of the engine's messages, printable and with a capital. Free the result. */
char *details_make_sentence (const char *text);
