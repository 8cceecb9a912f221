/* What there is to say about the word under the pointer. */
#pragma once

#include "lang/index.h"

/* Plain text. All but the title may be empty. */
typedef struct
{
  GString *title;
  GString *summary;
  GString *table;   /* in columns, for a monospace font */
  char *expression; /* gives its value in the debugger, or NULL */
} LangHover;

/* Describes the word at POS, or returns NULL. */
LangHover *lang_hover_new (const LangIndex *index, SourcePos pos);
void lang_hover_free (LangHover *hover);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LangHover, lang_hover_free)
