/* Offers a document's mnemonics, directives, symbols and macros to GtkSourceView. */
#pragma once

#include "psect-build-facts.h"

#define PSECT_TYPE_COMPLETER (psect_completer_get_type ())
G_DECLARE_FINAL_TYPE (PsectCompleter, psect_completer, PSECT, COMPLETER, GObject)

PsectCompleter *psect_completer_new (PsectBuildFacts *facts);
