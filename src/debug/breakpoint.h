/* Breakpoints and watchpoints. Those inside the program follow it when it moves. */
#pragma once

#include "debug/debugger.h"

typedef enum
{
  WATCH_READ = 1 << 0,
  WATCH_WRITE = 1 << 1,
} WatchAccess;

typedef struct
{
  guint number;       /* from 1, never used twice */
  WatchAccess access; /* 0 for a breakpoint */
  guint16 address;    /* the first, as it was when this was set */
  guint32 length;     /* of a watchpoint */
  SourcePos pos;      /* the line that it landed on, if any */
  char *condition;    /* or NULL */
} Breakpoint;

/* CONDITION may be NULL. The debugger owns the result, which is NULL after an error. A line
 * without code gives way to the next that has some; one in a macro stops in every expansion. PATH
 * may be just the end of the file's path. */
const Breakpoint *debugger_break_at_line (Debugger *debugger, const char *path, guint line,
                                          const char *condition, GError **error);
const Breakpoint *debugger_break_at_address (Debugger *debugger, guint16 address,
                                             const char *condition, GError **error);
const Breakpoint *debugger_watch (Debugger *debugger, guint16 address, guint32 length,
                                  WatchAccess access, const char *condition, GError **error);

gboolean debugger_delete_breakpoint (Debugger *debugger, guint number, GError **error);

/* In the order in which they were set; NULL past the last. */
const Breakpoint *debugger_get_breakpoint (const Debugger *debugger, guint index);
