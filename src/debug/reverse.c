/* The operations that go backwards. Each works out where it would land, searches the stretch from
 * there to the present for a breakpoint, and replays to whichever is later. */
#include "debugger-private.h"

static void open_window (Debugger *debugger);
static void look_back (Debugger *debugger);
static void begin_walk (Debugger *debugger);
static void land_here (Debugger *debugger);

static gboolean
is_unbounded (const Operation *operation)
{
  return operation->kind == DEBUG_CONTINUE || operation->kind == DEBUG_UNTIL;
}

static void
end_at_landing (Debugger *debugger)
{
  const Operation *operation = &debugger->operation;
  gboolean ran_out = is_unbounded (operation) || operation->look_back > operation->origin_steps;

  operation_end (debugger, ran_out && debugger_get_now (debugger) == 0 ? STOP_START : STOP_STEP);
}

static void
end_search (Debugger *debugger)
{
  Operation *operation = &debugger->operation;
  Moment hit = operation->hit.moment;

  if (operation->kind == DEBUG_WHO_WROTE)
    question_end_search (debugger);
  else if (hit != MOMENT_NEVER && (hit > operation->landing || is_unbounded (operation)))
    replay_go_to (debugger, hit, operation_end_at_hit);
  else
    replay_go_to (debugger, operation->landing, end_at_landing);
}

static void
search_window (Debugger *debugger)
{
  Operation *operation = &debugger->operation;

  if (debugger_get_now (debugger) < operation->window_end
      && machine_get_ending (debugger->machine) == MACHINE_STOP_LIMIT)
    replay_advance (debugger, operation->window_end);
  else if (operation->hit.moment != MOMENT_NEVER)
    end_search (debugger);
  else
    {
      operation->window_end = operation->window_start;
      open_window (debugger);
    }
}

static void
open_window (Debugger *debugger)
{
  Operation *operation = &debugger->operation;
  const Snapshot *snapshot;

  operation->is_searching = TRUE;
  if (operation->window_end <= operation->landing)
    {
      operation->window_end = operation->landing;
      operation->phase = end_search;
      return;
    }
  snapshot = history_find_moment (&debugger->history, operation->window_end - 1);
  operation->window_start = snapshot->moment;
  replay_restore (debugger, &debugger->history, snapshot);
  operation->heed = HEED_LAST;
  operation->phase = search_window;
}

/* Searches down to LANDING, if there can be anything to find. */
static void
search (Debugger *debugger, Moment landing, gboolean is_one_step)
{
  Operation *operation = &debugger->operation;
  gboolean can_stop = debugger->triggers->len > 0 || operation->kind == DEBUG_UNTIL;

  operation->landing = landing;
  operation->window_end = can_stop && !is_one_step ? operation->origin : landing;
  operation->walk.leave_depth = 0;
  open_window (debugger);
}

/* Walks up to the origin, and keeps the last line's start as the landing. */
static void
walk_to_origin (Debugger *debugger)
{
  Operation *operation = &debugger->operation;
  gboolean has_arrived;

  if (debugger_get_now (debugger) < operation->origin
      && machine_get_ending (debugger->machine) == MACHINE_STOP_LIMIT)
    {
      walk_advance (debugger, operation->origin, &has_arrived);
      if (has_arrived && debugger_get_now (debugger) < operation->origin)
        {
          operation->landing = debugger_get_now (debugger);
          walk_begin (debugger, operation->walk.depth);
        }
    }
  else if (operation->landing != MOMENT_NEVER)
    search (debugger, operation->landing, FALSE);
  else
    {
      operation->look_back = MIN (operation->look_back * 8, operation->origin_steps);
      look_back (debugger);
    }
}

/* The call that took the program deeper than DEPTH, or the earliest that is remembered. */
static const CpuFlow *
find_call (const Debugger *debugger, guint64 depth)
{
  const Trail *trail = &debugger->trail;

  return &trail->calls.frames[MAX (depth, trail->forgotten_calls) - trail->forgotten_calls];
}

static void
land_before_sleep (Debugger *debugger)
{
  replay_go_to_steps (debugger, debugger_count_steps (debugger), land_here);
}

/* The present moment is one step before the landing. */
static void
land_before_interrupt (Debugger *debugger)
{
  guint64 depth = debugger->operation.walk.depth;

  if (debugger->trail.calls.depth && debugger_get_depth (debugger) > depth
      && find_call (debugger, depth)->is_hardware
      && !debugger_is_hidden (debugger, find_call (debugger, depth)->from))
    replay_go_to (debugger, find_call (debugger, depth)->cycle, land_before_sleep);
  else
    search (debugger, debugger->operation.landing, FALSE);
}

/* For `next`, a line begins before any interrupt that held it up. */
static void
land_here (Debugger *debugger)
{
  Operation *operation = &debugger->operation;

  operation->landing = debugger_get_now (debugger);
  operation->walk.depth = debugger_get_depth (debugger);
  if (operation->kind == DEBUG_NEXT && debugger->trail.interrupts > 0)
    replay_go_to_steps (debugger, debugger_count_steps (debugger) - 1, land_before_interrupt);
  else
    search (debugger, operation->landing,
            debugger_count_steps (debugger) + 1 >= operation->origin_steps);
}

/* Any deeper calls that are still listed here had been abandoned. */
static void
begin_walk_at_call (Debugger *debugger)
{
  Walk *walk = &debugger->operation.walk;

  walk->depth = MAX (walk->depth, debugger_get_depth (debugger));
  begin_walk (debugger);
}

static void
begin_walk (Debugger *debugger)
{
  Operation *operation = &debugger->operation;
  guint64 depth = operation->walk.depth;
  Moment now = debugger_get_now (debugger);
  gboolean is_sure = operation->look_back == 1 && now < operation->origin;

  if (debugger_get_depth (debugger) > depth)
    {
      /* If the call is forgotten, any earlier moment will do to walk from. */
      if (debugger->trail.calls.depth == 0)
        operation->look_back = MAX (operation->look_back, 2);
      replay_go_to (debugger,
                    debugger->trail.calls.depth
                        ? find_call (debugger, depth)->cycle
                        : history_find_moment (&debugger->history, now - 1)->moment,
                    depth >= debugger->trail.forgotten_calls ? begin_walk_at_call : begin_walk);
      return;
    }

  walk_begin (debugger, depth);
  if (is_sure && !operation->walk.is_compound && walk_can_stop (debugger))
    {
      land_here (debugger);
      return;
    }
  operation->landing = now == 0 ? 0 : MOMENT_NEVER;
  operation->phase = walk_to_origin;
}

static void
end_count (Debugger *debugger)
{
  search (debugger, debugger_get_now (debugger), debugger->operation.look_back == 1);
}

static void
look_back (Debugger *debugger)
{
  const Operation *operation = &debugger->operation;

  replay_go_to_steps (debugger,
                      operation->origin_steps - MIN (operation->look_back, operation->origin_steps),
                      operation->kind == DEBUG_STEPI ? end_count : begin_walk);
}

void
reverse_begin (Debugger *debugger)
{
  Operation *operation = &debugger->operation;

  if (is_unbounded (operation))
    search (debugger, 0, FALSE);
  else
    {
      operation->look_back = operation->kind == DEBUG_STEPI ? operation->argument : 1;
      operation->walk.depth = walk_choose_depth (debugger);
      look_back (debugger);
    }
}

void
reverse_search_from (Debugger *debugger, Moment moment)
{
  debugger->operation.window_end = moment;
  open_window (debugger);
}
