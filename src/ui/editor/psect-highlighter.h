/* Colours a document by the assembler's own reading of each line, and underlines its problems. */
#pragma once

#include "psect-build-facts.h"

#define PSECT_TYPE_HIGHLIGHTER (psect_highlighter_get_type ())
G_DECLARE_FINAL_TYPE (PsectHighlighter, psect_highlighter, PSECT, HIGHLIGHTER, GObject)

PsectHighlighter *psect_highlighter_new (PsectDocument *document, PsectBuildFacts *facts);

/* Only lines that are about to be seen are coloured. */
void psect_highlighter_ensure (PsectHighlighter *self, guint first, guint last);
