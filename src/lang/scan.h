/* The words of one line, as the assembler would divide it. Any line will do, half typed or not. */
#pragma once

#include "asm/syntax.h"
#include "isa/isa.h"

/* Only the start of a longer line is scanned. */
#define LANG_SCAN_LIMIT 2000

typedef struct
{
  const AsmDialect *dialect;
  const Isa *isa; /* NULL if the CPU is unstated */
  AsmSyntax *rules;
} LangSyntax;

LangSyntax *lang_syntax_new (const AsmDialect *dialect, CpuKind cpu);
void lang_syntax_free (LangSyntax *syntax);

/* Whether two spellings are one symbol's. */
gboolean lang_syntax_names_match (const LangSyntax *syntax, const char *name, const char *word,
                                  gsize length);

typedef enum
{
  LANG_WORD_LABEL,
  LANG_WORD_INSTRUCTION,
  LANG_WORD_DIRECTIVE,
  LANG_WORD_MACRO, /* any other operation */
  LANG_WORD_NAME,
  LANG_WORD_REGISTER,
  LANG_WORD_NUMBER,
  LANG_WORD_STRING,
  LANG_WORD_COMMENT,
  LANG_WORD_KIND_COUNT,
} LangWordKind;

typedef struct
{
  guint32 start;
  guint32 length;
  LangWordKind kind;
  guint32 value; /* of a number */
} LangWord;

typedef VECTOR (LangWord) LangWords;

/* Replaces WORDS with those of TEXT, in order. Blanks and punctuation are left out. */
void lang_scan_line (const LangSyntax *syntax, const char *text, gsize length, LangWords *words);

/* The word that holds the byte at OFFSET, else the one that ends there. */
gboolean lang_find_word (const LangSyntax *syntax, const char *text, gsize length, gsize offset,
                         LangWord *out_word);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LangSyntax, lang_syntax_free)
