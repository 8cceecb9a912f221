/* What Tab, Enter and Toggle Comment do to a line with a label, a mnemonic, an operand and a
 * comment. Lines here are UTF-8, without their ends. */
#pragma once

#include "lang/scan.h"

#define LANG_STOP_COUNT 3

typedef struct
{
  guint stops[LANG_STOP_COUNT]; /* of the mnemonic, the operand and the comment, from 0 */
  guint tab_width;
  gboolean uses_tabs;
} LangColumns;

/* Puts TEXT in place of the bytes from START to END, and the cursor after it. */
typedef struct
{
  gsize start;
  gsize end;
  char *text; /* to be freed; NULL only moves the cursor, to START */
} LangEdit;

LangEdit lang_next_column (const LangSyntax *syntax, const LangColumns *columns, const char *line,
                           gsize cursor);
LangEdit lang_previous_column (const LangSyntax *syntax, const char *line, gsize cursor);

/* Starts a new line under LINE's mnemonic, and leaves no blanks at the end of the old one. */
LangEdit lang_break_line (const LangSyntax *syntax, const LangColumns *columns, const char *line,
                          gsize cursor);

#define LANG_COMMENT_MARK ";"

/* The offset of the mark that makes all of LINE a comment, or -1. */
gssize lang_find_comment_mark (const LangSyntax *syntax, const char *line);
