/* What has happened in a run, up to debugger_get_end(): events, output and the checks' findings. */
#pragma once

#include "base/diagnostics.h"
#include "debug/debugger.h"

/* A kind with more events than this keeps an even sample of them. */
#define TIMELINE_EVENT_LIMIT 8192

/* Of more output than this, the older half is forgotten. */
#define TIMELINE_OUTPUT_LIMIT (1024 * 1024)

typedef enum
{
  EVENT_BREAKPOINT,
  EVENT_OUTPUT,
  EVENT_INTERRUPT,
  EVENT_FINDING,
  EVENT_KIND_COUNT,
} EventKind;

typedef enum
{
  CHECK_UNINITIALISED_READ,
  CHECK_STACK_OVERRUN,
  CHECK_UNBALANCED_RETURN,
  CHECK_EXECUTES_DATA,
  CHECK_WRITES_CONSTANT,
  CHECK_DIRECT_PAGE,
  CHECK_COUNT,
} Check;

typedef struct
{
  Check check;
  Moment moment; /* just before the instruction at fault */
  guint16 pc;
  SourcePos pos;
  char *message; /* ends in the check's name */
} Finding;

/* In order. The result lasts until the debugger next works or is changed. */
const Moment *debugger_get_events (const Debugger *debugger, EventKind kind, guint *out_count);

/* In order; NULL past the last. A change in the past drops those of the old future. */
const Finding *debugger_get_finding (const Debugger *debugger, guint index);

/* The same for all findings of one check on one line. Free the result. */
char *finding_get_key (const Finding *finding);

/* Adds it as a warning. */
Diagnostic *finding_report (const Finding *finding, Diagnostics *diagnostics);

/* How many bytes the console had printed by the present moment. */
guint64 debugger_count_output (const Debugger *debugger);

/* Appends the bytes from number FROM up to the present, less any that are forgotten. */
void debugger_read_output (const Debugger *debugger, guint64 from, GString *out);

/* Appends what has been printed for the first time since the last call: never a replay. */
void debugger_take_output (Debugger *debugger, GString *out);
