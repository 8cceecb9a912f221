/* Finds text, files and symbols in a project. */
#pragma once

#include "lang/symbols.h"

#define LANG_SEARCH_LIMIT 5000 /* of matches, and of files */

typedef struct
{
  SourcePos pos; /* line 0 for a file */
  char *title;   /* printable */
} LangMatch;

/* Each of the lists here holds LangMatch, and is to be unreffed. */

/* The interned paths of the project's files: those that the build read, then the others in its
 * folder, outputs aside. INDEX may be NULL. Unref the result. */
GPtrArray *lang_list_files (const Project *project, const LangIndex *index);

/* The lines of FILES that hold TEXT, in any letter case unless it has a capital. SOURCES has the
 * unsaved text. It may run on any thread. */
GArray *lang_search_text (SourceSet *sources, const GPtrArray *files, const char *text,
                          const Cancel *cancel);

/* The lines that spell SYMBOL. */
GArray *lang_search_references (const LangIndex *index, LangSymbol symbol);

/* The files and symbols whose names hold the letters of QUERY in order, the best first. INDEX may
 * be NULL. */
GArray *lang_search_names (const LangIndex *index, const GPtrArray *files, const char *query);
