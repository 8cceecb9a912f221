/* Breakpoints and watchpoints, which are both triggers inside. */
#include <glib/gi18n.h>

#include "base/error.h"
#include "debugger-private.h"
#include "place.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Trigger, trigger_free)

void
trigger_free (Trigger *trigger)
{
  g_clear_pointer (&trigger->test, expression_free);
  vector_clear (&trigger->sites);
  g_free (trigger->public.condition);
  g_free (trigger);
}

static Trigger *
get_trigger (const Debugger *debugger, guint index)
{
  return index < debugger->triggers->len ? g_ptr_array_index (debugger->triggers, index) : NULL;
}

guint16
debugger_locate_breakpoint (const Debugger *debugger, const Breakpoint *breakpoint)
{
  return anchor_locate (debugger, ((const Trigger *) breakpoint)->sites.items[0].anchor);
}

/* The symbols in a condition move with the program, so it is parsed for each place. */
static gboolean
parse_condition (Debugger *debugger, Trigger *trigger, GError **error)
{
  guint16 address = debugger_locate_breakpoint (debugger, &trigger->public);

  if (!trigger->public.condition)
    return TRUE;
  g_clear_pointer (&trigger->test, expression_free);
  trigger->test = expression_parse (debugger, trigger->public.condition,
                                    debugger_find_module (debugger, address), NULL, error);
  return trigger->test != NULL;
}

/* Takes NEW_TRIGGER, which has its sites. */
static const Breakpoint *
add (Debugger *debugger, Trigger *new_trigger, const char *condition, GError **error)
{
  g_autoptr (Trigger) trigger = new_trigger;
  Breakpoint *breakpoint = &trigger->public;

  breakpoint->address = debugger_locate_breakpoint (debugger, breakpoint);
  breakpoint->condition = g_strdup (condition);
  if (!parse_condition (debugger, trigger, error))
    return NULL;
  breakpoint->number = ++debugger->last_number;
  g_ptr_array_add (debugger->triggers, g_steal_pointer (&trigger));
  debugger->marked_program = NULL;
  return breakpoint;
}

static Trigger *
trigger_new_at (const Debugger *debugger, guint16 address)
{
  Trigger *trigger = g_new0 (Trigger, 1);

  *vector_push (&trigger->sites) = (Site){ anchor_new (debugger, address) };
  trigger->public.pos = debugger_find_place (debugger, address).pos;
  return trigger;
}

const Breakpoint *
debugger_break_at_line (Debugger *debugger, const char *path, guint line, const char *condition,
                        GError **error)
{
  g_autoptr (Trigger) trigger = g_new0 (Trigger, 1);

  if (!debugger_find_sites (debugger, path, line, trigger, error))
    return NULL;
  return add (debugger, g_steal_pointer (&trigger), condition, error);
}

const Breakpoint *
debugger_break_at_address (Debugger *debugger, guint16 address, const char *condition,
                           GError **error)
{
  return add (debugger, trigger_new_at (debugger, address), condition, error);
}

const Breakpoint *
debugger_watch (Debugger *debugger, guint16 address, guint32 length, WatchAccess access,
                const char *condition, GError **error)
{
  Trigger *trigger = trigger_new_at (debugger, address);

  trigger->public.access = access;
  trigger->public.length = length;
  return add (debugger, trigger, condition, error);
}

gboolean
debugger_delete_breakpoint (Debugger *debugger, guint number, GError **error)
{
  const Trigger *trigger;

  for (guint i = 0; (trigger = get_trigger (debugger, i)); i++)
    if (trigger->public.number == number)
      {
        g_ptr_array_remove_index (debugger->triggers, i);
        debugger->marked_program = NULL;
        return TRUE;
      }
  return error_set (error, PSECT_ERROR_INVALID, _ ("there is no breakpoint %u"), number);
}

const Breakpoint *
debugger_get_breakpoint (const Debugger *debugger, guint index)
{
  return (const Breakpoint *) get_trigger (debugger, index);
}

void
triggers_mark (Debugger *debugger)
{
  Trigger *trigger;

  for (guint i = 0; (trigger = get_trigger (debugger, i)); i++)
    {
      WatchAccess access = trigger->public.access;
      CpuMark marks =
          (access & WATCH_READ ? CPU_MARK_READ : 0) | (access & WATCH_WRITE ? CPU_MARK_WRITE : 0);

      parse_condition (debugger, trigger, NULL);
      vector_foreach (site, &trigger->sites)
        if (access)
          observer_mark (debugger, anchor_locate (debugger, site->anchor), trigger->public.length,
                         marks, REASON_WATCH);
        else
          observer_mark (debugger, anchor_locate (debugger, site->anchor), 1, CPU_MARK_EXECUTE,
                         REASON_BREAK);
    }
}

/* A condition that cannot be worked out stops the run, with the reason. */
static gboolean
try_trigger (Debugger *debugger, const Trigger *trigger, guint16 address, Scope scope)
{
  g_autoptr (GError) error = NULL;
  gint64 value = 1;

  if (trigger->test && expression_evaluate (trigger->test, debugger, &value, &error) && !value)
    return FALSE;
  operation_add_hit (debugger,
                     (DebugStop){
                         .kind = trigger->public.access ? STOP_WATCH : STOP_BREAKPOINT,
                         .breakpoint = trigger->public.number,
                         .address = address,
                         .message = error ? g_strdup (error->message) : NULL,
                     },
                     scope);
  return TRUE;
}

gboolean
triggers_try_break (Debugger *debugger, guint16 address)
{
  const Trigger *trigger;

  for (guint i = 0; (trigger = get_trigger (debugger, i)); i++)
    vector_foreach (site, &trigger->sites)
      if (!trigger->public.access && anchor_locate (debugger, site->anchor) == address
          && try_trigger (debugger, trigger, address, site->scope))
        return TRUE;
  return FALSE;
}

gboolean
triggers_touch (Debugger *debugger, guint16 address, WatchAccess access)
{
  Operation *operation = &debugger->operation;
  Trigger *trigger;

  if (operation->heed == HEED_NOTHING || operation->kind == DEBUG_WHO_WROTE)
    return FALSE;
  for (guint i = 0; (trigger = get_trigger (debugger, i)); i++)
    {
      AddressRange range = { debugger_locate_breakpoint (debugger, &trigger->public),
                             trigger->public.length };

      if (trigger->public.access & access && address_range_holds (range, address)
          && !trigger->is_touched)
        {
          trigger->touched_at = address;
          trigger->is_touched = operation->is_touched = TRUE;
        }
    }
  return operation->is_touched;
}

/* Going backwards, the instruction that has just run counts, unless the program stopped for it. */
static gboolean
is_old_news (const Debugger *debugger)
{
  const Operation *operation = &debugger->operation;

  return operation->heed == HEED_LAST && debugger_get_now (debugger) >= operation->origin
         && (operation->kind != DEBUG_CONTINUE || debugger->stop.kind == STOP_WATCH);
}

void
triggers_try_watches (Debugger *debugger)
{
  Operation *operation = &debugger->operation;
  gboolean is_settled = operation->heed == HEED_NOTHING || is_old_news (debugger);
  Trigger *trigger;

  operation->is_touched = FALSE;
  for (guint i = 0; (trigger = get_trigger (debugger, i)); i++)
    if (trigger->is_touched)
      {
        trigger->is_touched = FALSE;
        is_settled =
            is_settled || try_trigger (debugger, trigger, trigger->touched_at, (Scope){ 0 });
      }
}
