/* The keys and commands that know how assembly source and listings are laid out. */
#pragma once

#include "psect-editor-view.h"

/* Takes over Tab and Enter. */
void typing_attach (PsectEditorView *view);

/* Comments the selected lines out, or back in if they all are comments. */
void typing_toggle_comment (PsectEditorView *view);
