/* Gives a symbol another name without changing the program. */
#pragma once

#include "lang/symbols.h"

/* The places, by file and line, where NAME is to be written; or NULL, if the name is taken or the
 * program would not come out the same. It builds the result to find out. Unref the result. */
GArray *lang_plan_rename (const LangIndex *index, LangSymbol symbol, const char *name,
                          GError **error);
