/* What stands at an address of the running program, wherever that was loaded or moved. */
#pragma once

#include "debug/debugger.h"

typedef struct
{
  guint16 address;
  SourcePos pos;      /* the outermost macro call, if any; no path where there is no source */
  SourcePos text_pos; /* where the statement's text is: in the macro's body, if any */
  const char *macro;  /* the innermost, or NULL */
  const char *symbol; /* the nearest label at or before it, or the machine's name for it, or NULL */
  guint16 offset;     /* from the symbol */
} Place;

/* "loop+2", or NULL if it has no symbol. Free the result. */
char *place_get_name (const Place *place);

/* "$1003 (loop+2)". Free the result. */
char *place_describe (const Place *place);

Place debugger_find_place (const Debugger *debugger, guint16 address);

/* Where the program stands. Its `pos` is in a macro's body if a step or breakpoint went in. */
Place debugger_get_place (const Debugger *debugger);

/* The first instruction of LINE, or of the next line that has one: the place for DEBUG_UNTIL. */
gboolean debugger_find_line (const Debugger *debugger, const char *path, guint line,
                             guint16 *out_address, GError **error);

/* Appends the instruction at ADDRESS, with names, and gives its size. A relocated instruction is
 * shown as one, with its real target. */
guint debugger_disassemble (const Debugger *debugger, guint16 address, GString *out);
