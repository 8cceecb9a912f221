/* The changes that a user makes to a run. They are logged, so that a change costs no snapshot. */
#include <glib/gi18n.h>

#include "base/error.h"
#include "debugger-private.h"

static void
follow_move (guint16 *address, AddressRange image, guint16 distance)
{
  if (address_range_holds (image, *address))
    *address += distance;
}

static gboolean
move (Debugger *debugger, guint16 address, GError **error)
{
  CpuCalls *calls = &debugger->trail.calls;
  AddressRange image = debugger_get_image (debugger);
  guint16 slots[CPU_CALLS_LIMIT];
  guint count = 0;
  guint16 distance;

  if (debugger_is_hidden (debugger, debugger_get_pc (debugger)))
    return error_set (error, PSECT_ERROR_REFUSED,
                      _ ("the program is in the middle of a relocated instruction; step first"));

  /* A routine that has taken its return address may have made another call from the same slot. */
  for (guint i = 0; i < calls->depth; i++)
    if (calls->frames[i].old_sp > debugger_get_sp (debugger)
        && (count == 0 || slots[count - 1] != call_get_slot (&calls->frames[i])))
      slots[count++] = call_get_slot (&calls->frames[i]);
  if (!machine_move (debugger->machine, address, slots, count, error))
    return FALSE;

  distance = debugger_get_image (debugger).start - image.start;
  for (CpuFlow *call = calls->frames; call < calls->frames + calls->depth; call++)
    {
      AddressRange stack = { image.start + 1, image.size };

      call->return_address += address_range_holds (image, call->from) ? distance : 0;
      call->sp += address_range_holds (stack, call->old_sp) ? distance : 0;
      follow_move (&call->old_sp, stack, distance);
      follow_move (&call->from, image, distance);
      follow_move (&call->to, image, distance);
    }
  if (debugger->is_counting && distance != 0)
    profile_move (debugger, image, image.start + distance);
  debugger->has_moved = TRUE;
  return TRUE;
}

static gboolean
poke (Debugger *debugger, guint16 address, guint8 value, GError **error)
{
  if (!machine_poke (debugger->machine, address, value))
    return error_set (error, PSECT_ERROR_REFUSED, _ ("there is no memory at $%04X"), address);
  if (debugger->is_counting)
    debugger->counts->was_unset[address] = FALSE;
  return TRUE;
}

static gboolean
poke_partition (Debugger *debugger, const Edit *edit, GError **error)
{
  gsize size = 0;
  guint8 *bytes = machine_get_partition (debugger->machine, edit->partition, &size);

  if (!bytes || edit->place >= size)
    return error_set (error, PSECT_ERROR_REFUSED, _ ("partition %u has no byte %u"),
                      edit->partition, edit->place);
  bytes[edit->place] = edit->value;
  return TRUE;
}

static gboolean
apply (Debugger *debugger, const Edit *edit, GError **error)
{
  gboolean is_jump = FALSE;

  if (edit->kind == EDIT_REGISTER)
    {
      const IsaRegister *reg = &debugger->isa->registers[edit->place];

      cpu_state_set (debugger->state, reg, edit->value);
      is_jump = reg->slot == ISA_SLOT_PC;
    }
  else if ((edit->kind == EDIT_MEMORY && !poke (debugger, edit->place, edit->value, error))
           || (edit->kind == EDIT_PARTITION && !poke_partition (debugger, edit, error))
           || (edit->kind == EDIT_MOVE && !move (debugger, edit->place, error)))
    return FALSE;

  if (is_jump)
    debugger->state->sleep = 0;

  /* Any change may cure a trap, but a program that has finished needs somewhere to go. */
  if (is_jump || machine_get_ending (debugger->machine) == MACHINE_STOP_TRAP)
    machine_revive (debugger->machine);
  return TRUE;
}

void
debugger_replay_edits (Debugger *debugger)
{
  while (debugger->trail.edits_done < debugger->edits.len
         && debugger->edits.items[debugger->trail.edits_done].moment <= debugger_get_now (debugger))
    apply (debugger, &debugger->edits.items[debugger->trail.edits_done++], NULL);
}

void
debugger_forget_future (Debugger *debugger)
{
  Moment now = debugger_get_now (debugger);

  if (now == debugger->end)
    return;
  debugger->end = now;
  debugger->edits.len = debugger->trail.edits_done;
  history_truncate (&debugger->history, now);
  history_truncate (&debugger->counted_history, now);
  timeline_truncate (debugger);
  machine_forget_future (debugger->machine);
}

static gboolean
change (Debugger *debugger, Edit edit, GError **error)
{
  debugger_pause (debugger);
  edit.moment = debugger_get_now (debugger);
  if (!apply (debugger, &edit, error))
    return FALSE;
  debugger_forget_future (debugger);
  *vector_push (&debugger->edits) = edit;
  debugger->trail.edits_done++;

  if ((debugger->stop.kind == STOP_TRAP || debugger->stop.kind == STOP_EXIT)
      && machine_get_ending (debugger->machine) == MACHINE_STOP_LIMIT)
    operation_end (debugger, STOP_PAUSE);
  observer_prepare (debugger);
  return TRUE;
}

gboolean
debugger_set_register (Debugger *debugger, const char *name, gint64 value, GError **error)
{
  const IsaRegister *reg = isa_find_register (debugger->isa, name, strlen (name));

  if (!reg)
    return error_set (error, PSECT_ERROR_INVALID, _ ("the %s has no register “%s”"),
                      debugger->isa->name, name);
  if (value >= 1 << reg->bits || value < -(1 << (reg->bits - 1)))
    return error_set (error, PSECT_ERROR_INVALID, _ ("%lld does not fit in the %u bits of “%s”"),
                      (long long) value, reg->bits, reg->name);
  return change (debugger, (Edit){ 0, EDIT_REGISTER, reg - debugger->isa->registers, value },
                 error);
}

gboolean
debugger_poke (Debugger *debugger, guint16 address, guint8 value, GError **error)
{
  return change (debugger, (Edit){ 0, EDIT_MEMORY, address, value }, error);
}

gboolean
debugger_poke_partition (Debugger *debugger, guint number, guint32 offset, guint8 value,
                         GError **error)
{
  return change (debugger, (Edit){ 0, EDIT_PARTITION, offset, value, number }, error);
}

gboolean
debugger_move (Debugger *debugger, guint16 address, GError **error)
{
  return change (debugger, (Edit){ 0, EDIT_MOVE, address }, error);
}

/* Input belongs to the moment that the user sees, not to one that a search is passing. */
static Machine *
prepare_for_input (Debugger *debugger)
{
  if (debugger_is_searching (debugger))
    debugger_pause (debugger);
  debugger_forget_future (debugger);
  return debugger->machine;
}

gboolean
debugger_type (Debugger *debugger, const char *text, gsize length)
{
  return machine_type (prepare_for_input (debugger), text, length, MACHINE_TYPING_PACED);
}

void
debugger_set_key (Debugger *debugger, guint8 key, gboolean is_down)
{
  machine_set_key (prepare_for_input (debugger), key, is_down);
}

void
debugger_end_input (Debugger *debugger)
{
  machine_end_input (prepare_for_input (debugger));
}
