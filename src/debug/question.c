/* The operations that look into the past, and end where they began. */
#include "debugger-private.h"

gboolean
operation_is_question (const Operation *operation)
{
  return operation->kind == DEBUG_WHO_WROTE || operation->kind == DEBUG_PROFILE
         || operation->kind == DEBUG_CALLS;
}

static void
go_home (Debugger *debugger)
{
  gboolean is_counting = debugger->operation.was_counting;

  replay_restore (debugger, &debugger->home, debugger->home.snapshots.items);
  history_clear (&debugger->home);
  debugger->is_counting = is_counting;
  operation_clear (debugger);
}

/* The counts tell by which snapshot the last write to ADDRESS had been made. */
static Moment
bound_last_write (const Debugger *debugger, guint16 address)
{
  const History *history = &debugger->counted_history;
  const guint64 *writes = &debugger->counts->cpu.writes[address];
  Moment now = debugger_get_now (debugger);

  if (!debugger->is_counting || debugger->has_moved)
    return now;
  vector_foreach (snapshot, &history->snapshots)
    {
      guint64 writes_then = 0;

      history_peek (history, snapshot, writes, &writes_then, sizeof writes_then);
      if (writes_then >= *writes)
        return MIN (snapshot->moment, now);
    }
  return now;
}

void
question_end_search (Debugger *debugger)
{
  Anchor writer = debugger->operation.writer;

  go_home (debugger);
  debugger->write.pc = anchor_locate (debugger, writer);
}

static void
end_profile (Debugger *debugger)
{
  debugger->operation.was_counting = TRUE;
  go_home (debugger);
}

static void
set_lacks_calls (Debugger *debugger, gboolean lacks_calls)
{
  debugger->lacks_calls = lacks_calls;
  debugger->marked_program = NULL;
}

static void
end_calls (Debugger *debugger)
{
  g_autofree Trail *trail = g_memdup2 (&debugger->trail, sizeof *trail);

  go_home (debugger);
  debugger->trail = *trail;
  if (debugger->stop.kind == STOP_TRAP)
    debugger->stop.address = stack_blame (debugger, debugger->stop.address);
}

/* The replay takes the snapshots anew. */
static void
find_calls (Debugger *debugger)
{
  set_lacks_calls (debugger, FALSE);
  history_truncate (&debugger->history, 0);
  replay_restore (debugger, &debugger->history, debugger->history.snapshots.items);
  replay_go_to (debugger, debugger->operation.origin, end_calls);
}

void
question_begin (Debugger *debugger)
{
  Operation *operation = &debugger->operation;

  if ((operation->kind == DEBUG_PROFILE && debugger->is_counting)
      || (operation->kind == DEBUG_CALLS && !debugger->lacks_calls))
    {
      operation_clear (debugger);
      return;
    }
  replay_take_snapshot (debugger, &debugger->home);
  operation->was_counting = debugger->is_counting;
  if (operation->kind == DEBUG_PROFILE)
    replay_catch_up (debugger, end_profile);
  else if (operation->kind == DEBUG_CALLS)
    find_calls (debugger);
  else
    {
      debugger->write.moment = MOMENT_NEVER;
      reverse_search_from (debugger, bound_last_write (debugger, operation->argument));
    }
}

void
question_abandon (Debugger *debugger)
{
  debugger->write.moment = MOMENT_NEVER;
  if (debugger->operation.kind == DEBUG_CALLS)
    set_lacks_calls (debugger, TRUE);
  go_home (debugger);
}
