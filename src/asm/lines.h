/* Reads lines from files and expansions, and obeys their statements. */
#pragma once

#include "asm/assembler.h"

/* Lines that are kept to be read later. */
typedef struct
{
  const char *start;
  const char *end;
  const char *after; /* the closing line */
  const char *path;
  guint32 line_number; /* of the line before the first */
} Body;

typedef enum
{
  BODY_WAS_READ,
  BODY_IS_KEPT,
  BODY_IS_LEFT_OUT,
} BodyUse;

/* Reads FRAME to its end, inside the current frame. */
void asm_lines_read_frame (Assembler *as, Frame *frame);
void asm_lines_read_file (Assembler *as, const SourceFile *file, gboolean is_repeat);

/* Find the lines that the current statement opens, or just the next one. The body takes in the
 * closing line if that has more on it. They return FALSE after an error. */
gboolean asm_lines_find_block (Assembler *as, Body *out_body);
gboolean asm_lines_find_next (Assembler *as, Body *out_body);

/* Whether a known word follows HEAD's statement on its line. */
gboolean asm_lines_has_more (const AsmSyntax *syntax, const Head *head);

/* Steps past BODY and its closing line. MACRO is the one that it defines, or NULL. */
void asm_lines_leave_block (Assembler *as, const Body *body, BodyUse use, const Macro *macro);

/* Counts work towards the limit on expansion. Returns FALSE once that is passed. */
gboolean asm_lines_charge (Assembler *as, guint32 lines, gsize bytes);

/* Counts SIZE bytes that are kept until the pass ends, if an expansion asks for them. */
static inline void
asm_lines_charge_memory (Assembler *as, gsize size)
{
  if (as->frame->is_expanded)
    asm_lines_charge (as, 0, size / 2);
}

/* Checks that nothing but a comment is left of the statement. Returns the next statement on its
 * line, or NULL. */
const char *asm_lines_finish_statement (Assembler *as);
