/* Diagnostics as text, for people and for other programs. */
#pragma once

#include <jansson.h>

#include "base/diagnostics.h"

typedef enum
{
  DIAGNOSTIC_STYLE_PERCENT, /* %% FILE:LINE:COLUMN: error: TEXT, then the line and a caret */
  DIAGNOSTIC_STYLE_GNU,     /* the same without the %%, as editors expect */
  DIAGNOSTIC_STYLE_JSON,    /* one object a line */
} DiagnosticStyle;

/* SOURCES supplies the quoted lines; with NULL, none is quoted. */
void diagnostic_format (GString *out, const Diagnostic *diagnostic, SourceSet *sources,
                        DiagnosticStyle style);

json_t *diagnostic_to_json (const Diagnostic *diagnostic, SourceSet *sources);
