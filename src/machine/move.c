/* Moves a stopped program. */
#include <glib/gi18n.h>

#include "base/error.h"
#include "machine-private.h"

static gboolean
check_destination (const Machine *machine, gint32 start, guint32 size, GError **error)
{
  if (start < 0 || start + size > ADDRESS_SPACE)
    return error_set (error, PSECT_ERROR_REFUSED, _ ("the program would pass the end of memory"));

  int outside = placement_find_non_ram (machine->description, (AddressRange){ start, size });

  return outside < 0
         || error_set (error, PSECT_ERROR_REFUSED,
                       _ ("the program would reach $%04X, which is not RAM"), outside);
}

static gboolean
move_by_base (Machine *machine, guint16 address, GError **error)
{
  Placement *placement = &machine->state->placement;
  guint8 *memory = machine->state->memory;

  if (!check_destination (machine, address, placement->length, error))
    return FALSE;
  memmove (memory + address, memory + placement->base, placement->length);
  placement->base = placement->image.start = address;
  return TRUE;
}

static gboolean
check_copy (const Machine *machine, gint32 distance, GError **error)
{
  const Placement *placement = &machine->state->placement;
  AddressRange to = { placement->image.start + distance, placement->image.size };
  guint16 sp = machine_get_sp (machine);
  AddressRange stack = { sp, placement->stack_top > sp ? placement->stack_top - sp : 0 };

  if (!check_destination (machine, placement->image.start + distance, to.size, error))
    return FALSE;
  if (placement_find_non_ram (machine->description, placement->image) >= 0)
    return error_set (error, PSECT_ERROR_REFUSED, _ ("only a program in RAM can move"));
  if (address_range_holds (machine->runtime, machine_get_pc (machine)))
    return error_set (error, PSECT_ERROR_REFUSED,
                      _ ("the program is inside the position-independence runtime; step first"));
  if (address_range_intersect (to, machine->runtime).size)
    return error_set (error, PSECT_ERROR_REFUSED,
                      _ ("the program would cover the position-independence runtime at $%04X"),
                      machine->runtime.start);

  /* A stack that the program has set up elsewhere is known only by its newest bytes. */
  if (placement->stack_size || stack.size > LOADER_DEFAULT_STACK_SIZE * 16)
    stack.size = MIN (stack.size, 2);
  if (!address_range_holds (placement->image, sp) && address_range_intersect (to, stack).size)
    return error_set (error, PSECT_ERROR_REFUSED, _ ("the program would cover the stack at $%04X"),
                      sp);
  return TRUE;
}

static gboolean
add_program (Machine *machine, guint16 address, gint32 shift, GError **error)
{
  if (loader_find_program (machine, shift))
    return TRUE;

  g_autoptr (Diagnostics) diagnostics = diagnostics_new ();
  Program *program = program_new_moved (machine->linked, address, PROGRAM_MOVE_COPY, diagnostics);

  if (!program)
    return error_set (error, PSECT_ERROR_REFUSED, "%s", diagnostics_get (diagnostics, 0)->message);
  *vector_push (&machine->programs) = (PlacedProgram){ shift, program };
  return TRUE;
}

static void
copy_image (MachineState *state, AddressRange from, AddressRange to)
{
  AddressSet filled = state->filled;

  memmove (state->memory + to.start, state->memory + from.start, from.size);
  for (guint32 i = 0; i < from.size; i++)
    address_set_put (&state->filled, (AddressRange){ to.start + i, 1 },
                     address_set_has (&filled, from.start + i));
  address_set_put (&state->vacated, from, TRUE);
  address_set_put (&state->vacated, to, FALSE);
}

static gboolean
move_by_copy (Machine *machine, guint16 address, const guint16 *return_slots, guint count,
              GError **error)
{
  MachineState *state = machine->state;
  Placement *placement = &state->placement;
  gint32 shift = address - program_get_origin (machine->linked, PROGRAM_MOVE_COPY);
  gint32 distance = shift - placement->shift;
  AddressRange from = placement->image;

  if (!check_copy (machine, distance, error) || !add_program (machine, address, shift, error))
    return FALSE;

  placement->shift = shift;
  placement->image.start += distance;
  copy_image (state, from, placement->image);
  for (guint i = 0; i < count; i++)
    {
      guint16 slot = return_slots[i] + (address_range_holds (from, return_slots[i]) ? distance : 0);
      guint16 target = machine_peek_word (machine, slot);
      guint8 bytes[2];

      if (!address_range_holds (from, target))
        continue;
      isa_split_word (machine->isa, target + distance, bytes);
      machine_poke (machine, slot, bytes[0]);
      machine_poke (machine, slot + 1, bytes[1]);
    }

  if (address_range_holds (from, machine_get_pc (machine)))
    state->cpu.slots[ISA_SLOT_PC] += distance;
  if (address_range_holds (from, machine_get_sp (machine))
      || address_range_holds (from, machine_get_sp (machine) - 1))
    state->cpu.slots[ISA_SLOT_SP] += distance;
  if (address_range_holds (from, placement->stack_top - 1))
    placement->stack_top += distance;
  return TRUE;
}

gboolean
machine_move (Machine *machine, guint16 address, const guint16 *return_slots, guint count,
              GError **error)
{
  LoaderKind kind = machine->state->placement.kind;

  if (!machine->linked)
    return error_set (error, PSECT_ERROR_REFUSED, _ ("there is no program to move"));
  if (kind == LOADER_RELOCATE)
    return error_set (error, PSECT_ERROR_REFUSED,
                      _ ("the “relocate” loader has fixed the program’s addresses; one that is to "
                         "move needs “base” or “copy”"));
  if (!(kind == LOADER_BASE ? move_by_base (machine, address, error)
                            : move_by_copy (machine, address, return_slots, count, error)))
    return FALSE;
  bus_rebuild (machine);
  return TRUE;
}
