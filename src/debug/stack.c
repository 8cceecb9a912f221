/* Keeps the call stack. Programs return in many ways, so a call counts as over once the program
 * goes somewhere with the call's return address off the stack. */
#include "stack.h"

#include "debugger-private.h"

/* A routine that takes its return address, to read arguments through it, is seldom longer. */
#define INLINE_READER_SIZE 96

/* A stack pointer this far above the calls that are under way is on another stack. */
#define STACK_GAP 32

static CpuFlow *
get_innermost (Debugger *debugger)
{
  CpuCalls *calls = &debugger->trail.calls;

  return calls->depth ? &calls->frames[calls->depth - 1] : NULL;
}

/* Whether CALL's routine has moved to a stack of its own at SP, rather than unwound this one. */
static gboolean
has_switched_stacks (const CpuCalls *calls, const CpuFlow *call, guint16 sp)
{
  while (call > calls->frames && call_get_slot (call - 1) < sp && call[-1].sp >= call->sp)
    call--;
  return sp - call->old_sp >= STACK_GAP;
}

static gboolean
is_unwound (const CpuCalls *calls, const CpuFlow *call, guint16 sp)
{
  return sp > call_get_slot (call) && !has_switched_stacks (calls, call, sp);
}

/* Whether CALL is over for a program at PC whose stack pointer is SP. */
static gboolean
is_abandoned (const CpuCalls *calls, const CpuFlow *call, guint16 pc, guint16 sp)
{
  gboolean is_reading = sp == call->old_sp && (guint16) (pc - call->to) < INLINE_READER_SIZE;

  return is_unwound (calls, call, sp) && !is_reading;
}

static void
pop (Debugger *debugger, Moment moment)
{
  if (debugger->is_counting && !stack_is_in_runtime (debugger))
    profile_leave (debugger, get_innermost (debugger), moment);
  debugger->trail.calls.depth--;
}

static void
forget_outer_half (Debugger *debugger, Moment moment)
{
  CpuCalls *calls = &debugger->trail.calls;
  guint half = CPU_CALLS_LIMIT / 2;

  /* Innermost first, as returns would be. */
  for (guint i = half; i > 0 && debugger->is_counting; i--)
    if (!call_is_to_runtime (debugger, &calls->frames[i - 1]))
      profile_leave (debugger, &calls->frames[i - 1], moment);
  memcpy (calls->frames, calls->frames + half, half * sizeof (CpuFlow));
  calls->depth -= half;
  calls->floor -= MIN (calls->floor, half);
  debugger->trail.forgotten_calls += half;
}

static void
push (Debugger *debugger, const CpuFlow *flow)
{
  CpuCalls *calls = &debugger->trail.calls;

  if (calls->depth == CPU_CALLS_LIMIT)
    forget_outer_half (debugger, flow->cycle);
  calls->frames[calls->depth++] = *flow;
  if (debugger->is_counting && !call_is_to_runtime (debugger, flow))
    profile_enter (debugger, flow);
}

/* The runtime has done a relocated instruction's work. If that was a call that was taken, the
 * return address is on the stack, and the frame becomes the real call's. */
static void
leave_runtime (Debugger *debugger, const CpuFlow *flow)
{
  CpuFlow call = *get_innermost (debugger);
  IsaInstruction site;

  pop (debugger, flow->cycle);
  if (flow->sp != call.sp || !debugger_decode (debugger, call.from, &site)
      || site.flow != ISA_FLOW_CALL)
    return;
  call.return_address = call.from + site.size;
  call.to = flow->to;
  call.cycles = MIN (flow->cycle + flow->cycles - call.cycle, G_MAXUINT16);
  push (debugger, &call);
}

/* What the runtime has done up to FLOW belongs to the relocated instruction. */
static void
charge_runtime (Debugger *debugger, const CpuFlow *flow)
{
  Trail *trail = &debugger->trail;
  Counts *counts = debugger->counts;
  Moment end = flow->cycle + (flow->is_hardware ? 0 : flow->cycles);

  trail->hidden_steps +=
      debugger->state->instructions + !flow->is_hardware - trail->runtime_entered;
  trail->runtime_entered = 0;
  if (debugger->is_counting)
    counts->cpu.executed[get_innermost (debugger)->from].cycles += end - counts->hidden_since;
}

/* A routine may take its arguments off the stack, or leave a result on it. */
static gboolean
is_return_from (const CpuFlow *call, const CpuFlow *flow)
{
  return flow->to == call->return_address ? flow->sp <= call->old_sp
                                          : flow->kind != ISA_FLOW_JUMP && flow->sp == call->old_sp;
}

static gboolean
is_passed (const CpuCalls *calls, const CpuFlow *call, const CpuFlow *flow)
{
  return flow->kind == ISA_FLOW_JUMP ? is_unwound (calls, call, flow->sp)
                                     : flow->sp > call_get_slot (call);
}

/* Before CALL is pushed. A `next` is still to pass over it. */
static void
drop_abandoned (Debugger *debugger, const CpuFlow *call)
{
  Operation *operation = &debugger->operation;
  const CpuCalls *calls = &debugger->trail.calls;

  while (calls->depth && !stack_is_in_runtime (debugger)
         && is_abandoned (calls, get_innermost (debugger), call->from, call->old_sp))
    {
      pop (debugger, call->cycle);
      if (operation->kind == DEBUG_NEXT && operation->direction == DEBUG_FORWARDS)
        operation->walk.depth = MIN (operation->walk.depth, debugger_get_depth (debugger));
    }
}

/* Returns the least depth on the way. */
static guint64
follow (Debugger *debugger, const CpuFlow *flow)
{
  CpuCalls *calls = &debugger->trail.calls;
  Moment end = flow->cycle + flow->cycles;

  if (flow->kind == ISA_FLOW_CALL || flow->kind == ISA_FLOW_INTERRUPT)
    {
      guint64 depth;

      drop_abandoned (debugger, flow);
      depth = debugger_get_depth (debugger);
      push (debugger, flow);
      return depth;
    }

  if (calls->depth && is_return_from (get_innermost (debugger), flow))
    pop (debugger, end);
  else if (flow->kind != ISA_FLOW_JUMP && calls->depth == 0 && debugger->trail.forgotten_calls)
    debugger->trail.forgotten_calls--;
  else
    {
      if (flow->kind != ISA_FLOW_JUMP && debugger->is_counting)
        checks_return (debugger, flow);
      while (calls->depth && is_passed (calls, get_innermost (debugger), flow))
        pop (debugger, end);
    }
  return debugger_get_depth (debugger);
}

gboolean
stack_follow (Debugger *debugger, const CpuFlow *flow)
{
  Walk *walk = &debugger->operation.walk;
  guint64 depth = debugger_get_depth (debugger);

  if (!stack_is_in_runtime (debugger))
    depth = follow (debugger, flow);
  else if (flow->is_hardware)
    {
      charge_runtime (debugger, flow);
      push (debugger, flow);
    }
  else if (address_range_holds (debugger->runtime, flow->to))
    return FALSE;
  else
    {
      charge_runtime (debugger, flow);
      leave_runtime (debugger, flow);
    }

  if (stack_is_in_runtime (debugger))
    {
      debugger->trail.runtime_entered = debugger->state->instructions + 1;
      if (debugger->is_counting)
        debugger->counts->hidden_since = flow->cycle + flow->cycles;
    }
  if (depth >= walk->leave_depth)
    return FALSE;
  walk->leave_depth = 0;
  return TRUE;
}

guint16
stack_blame (const Debugger *debugger, guint16 address)
{
  const Program *program = debugger_get_program (debugger);
  const CpuCalls *calls = &debugger->trail.calls;

  if (program_find_line (program, address))
    return address;
  for (guint i = calls->depth; i > 0; i--)
    if (program_find_line (program, calls->frames[i - 1].from))
      return calls->frames[i - 1].from;
  return address;
}

/* A routine is named by where it was entered, unless the program has plainly jumped out of it. */
static const char *
name_routine (const Debugger *debugger, guint16 entry, const Place *place)
{
  Place start = debugger_find_place (debugger, entry);

  if (start.symbol && start.offset == 0 && entry <= place->address
      && debugger_find_module (debugger, entry) == debugger_find_module (debugger, place->address))
    return start.symbol;
  return place->symbol;
}

GArray *
debugger_list_frames (const Debugger *debugger)
{
  const CpuCalls *calls = &debugger->trail.calls;
  GArray *frames = g_array_new (FALSE, FALSE, sizeof (Frame));
  Frame frame = { debugger_get_place (debugger) };

  for (guint i = calls->depth; i > 0; i--)
    {
      const CpuFlow *call = &calls->frames[i - 1];

      if (call_is_to_runtime (debugger, call))
        {
          frame.place = debugger_find_place (debugger, call->from);
          continue;
        }
      if (frames->len == 0
          && is_abandoned (calls, call, frame.place.address, debugger_get_sp (debugger)))
        continue;
      frame.routine = name_routine (debugger, call->to, &frame.place);
      frame.has_return = TRUE;
      frame.is_interrupt = call->kind == ISA_FLOW_INTERRUPT;
      frame.return_slot = call_get_slot (call);
      frame.return_address = call->return_address;
      g_array_append_val (frames, frame);
      frame = (Frame){ debugger_find_place (debugger, call->from) };
    }
  frame.routine =
      debugger->trail.forgotten_calls
          ? frame.place.symbol
          : name_routine (debugger, anchor_locate (debugger, debugger->entry), &frame.place);
  return g_array_append_val (frames, frame);
}

gboolean
debugger_find_return (const Debugger *debugger, guint16 slot, Place *out_place)
{
  const CpuCalls *calls = &debugger->trail.calls;

  for (guint i = 0; i < calls->depth && slot >= debugger_get_sp (debugger); i++)
    if (call_get_slot (&calls->frames[i]) == slot)
      {
        *out_place = debugger_find_place (debugger, machine_peek_word (debugger->machine, slot));
        return TRUE;
      }
  return FALSE;
}
