/* Offers a document's mnemonics, directives, symbols and macros to GtkSourceView. */
#pragma once

#include "psect-editor-view.h"

#define PSECT_TYPE_COMPLETER (psect_completer_get_type ())
G_DECLARE_FINAL_TYPE (PsectCompleter, psect_completer, PSECT, COMPLETER, GObject)

void psect_completer_attach (PsectEditorView *view);
