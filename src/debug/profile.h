/* Exact counts from the start of the run to the present moment. */
#pragma once

#include "debug/debugger.h"

typedef struct
{
  SourcePos pos; /* a macro's cost goes to the line that calls it */
  guint64 count; /* 0 for a line of code that never ran */
  guint64 cycles;
} ProfileLine;

typedef struct
{
  const char *symbol; /* NULL if it has no name */
  SourcePos pos;
  guint16 address;
  guint64 calls;
  guint64 cycles; /* with its callees; time in a recursive call counts once */
} ProfileRoutine;

typedef struct
{
  VECTOR (ProfileLine) lines;       /* by file and line */
  VECTOR (ProfileRoutine) routines; /* the costliest first */
  guint64 executed[ADDRESS_SPACE];  /* at each instruction's first byte */
  guint64 reads[ADDRESS_SPACE];
  guint64 writes[ADDRESS_SPACE];
} Profile;

/* Counting lags after going backwards, and without the checks. DEBUG_PROFILE catches up. */
gboolean debugger_has_profile (const Debugger *debugger);

/* The rest are only for when debugger_has_profile(). */

/* The lowest value of the stack pointer, on the stack that is in use. */
guint16 debugger_get_deepest_stack (const Debugger *debugger);

Profile *profile_new (const Debugger *debugger);
void profile_free (Profile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Profile, profile_free)
