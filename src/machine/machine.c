/* Makes a machine and runs it. */
#include "machine.h"

#include "machine-private.h"

#define ALIGN_STATE(size) (((size) + 7) & ~(gsize) 7)

void
address_set_put (AddressSet *set, AddressRange range, gboolean is_member)
{
  for (guint32 address = range.start; address < address_range_end (range); address++)
    if (is_member)
      set->bits[address / 8] |= 1 << address % 8;
    else
      set->bits[address / 8] &= ~(1 << address % 8);
}

void
machine_resize_state (Machine *machine, gsize size)
{
  /* Under the base loader the core's 64 KiB start anywhere in the memory, so room follows it. */
  MachineState *state = g_malloc0 (size + ADDRESS_SPACE);
  CpuBus bus = bus_get_callbacks (machine);
  gsize offset = sizeof *state;

  g_clear_pointer (&machine->cpu, cpu_free);
  machine->cpu = cpu_new (machine->description->cpu, &state->cpu, &bus);
  if (machine->state)
    memcpy (state, machine->state, MIN (size, machine->state_size));
  g_free (machine->state);
  machine->state = state;
  machine->state_size = size;
  cpu_set_memory (machine->cpu, state->memory);

  vector_foreach (device, &machine->devices)
    {
      device->state = (guint8 *) state + offset;
      offset += ALIGN_STATE (device->info->type->state_size);
    }
}

void
machine_fill (Machine *machine, const Program *program, guint16 base)
{
  vector_foreach (segment, &program->segments)
    {
      memcpy (machine->state->memory + base + segment->start, program->bytes + segment->start,
              segment->size);
      address_set_put (&machine->state->filled, *segment, TRUE);
    }
}

/* Where there is no RAM, the data bus floats high, as does an erased EPROM. */
static void
erase_all_but_ram (Machine *machine)
{
  guint32 start = 0;

  vector_foreach (region, &machine->description->regions)
    if (region->kind == REGION_RAM)
      {
        memset (machine->state->memory + start, 0xFF, region->range.start - start);
        start = address_range_end (region->range);
      }
  memset (machine->state->memory + start, 0xFF, ADDRESS_SPACE - start);
}

Machine *
machine_new (MachineDescription *description, const Program *rom, GError **error)
{
  g_return_val_if_fail (description->cpu != CPU_UNSTATED, NULL);

  if (rom && !rom_check (description, rom, error))
    return NULL;

  Machine *machine = g_new0 (Machine, 1);
  gsize size = sizeof (MachineState);

  machine->description = machine_description_ref (description);
  machine->isa = isa_get (description->cpu);
  machine->has_rom = rom != NULL;
  machine->exit_address = -1;
  vector_foreach (info, &description->devices)
    {
      *vector_push (&machine->devices) =
          (Device){ machine, info, .index = info - description->devices.items };
      size += ALIGN_STATE (info->type->state_size);
    }
  machine_resize_state (machine, size);
  erase_all_but_ram (machine);
  if (rom)
    machine_fill (machine, rom, 0);

  vector_foreach (device, &machine->devices)
    {
      machine->state->due[device->index] = DEVICE_NEVER;
      if (device->info->type->start)
        device->info->type->start (device);
    }
  bus_rebuild (machine);
  machine->state->cpu.slots[ISA_SLOT_SP] = description->stack;
  if (rom)
    cpu_jump_to_reset (machine->cpu);
  else if (description->presets.len > 0)
    rom_imitate_boot (machine);
  return machine;
}

void
machine_free (Machine *machine)
{
  vector_foreach (placed, &machine->programs)
    program_unref (placed->program);
  vector_clear (&machine->programs);
  vector_clear (&machine->devices);
  vector_clear (&machine->partition_offsets);
  vector_clear (&machine->typed);
  vector_clear (&machine->keys);
  g_clear_pointer (&machine->linked, program_unref);
  machine_description_unref (machine->description);
  cpu_free (machine->cpu);
  g_free (machine->state);
  g_free (machine);
}

const MachineDescription *
machine_get_description (const Machine *machine)
{
  return machine->description;
}

Cpu *
machine_get_cpu (Machine *machine)
{
  return machine->cpu;
}

static guint64
get_next_due (const Machine *machine)
{
  guint64 due = DEVICE_NEVER;

  for (guint i = 0; i < machine->devices.len; i++)
    due = MIN (due, machine->state->due[i]);
  return due;
}

static void
tick_devices (Machine *machine)
{
  vector_foreach (device, &machine->devices)
    {
      guint64 due = machine->state->due[device->index];

      if (due > machine_now (machine))
        continue;
      machine->state->due[device->index] = DEVICE_NEVER;
      device->info->type->tick (device, due);
    }
}

static gboolean
can_wake (const Machine *machine)
{
  vector_foreach (device, &machine->devices)
    if (device->info->interrupt >= 0 && machine->state->due[device->index] != DEVICE_NEVER
        && (!device->info->type->may_interrupt || device->info->type->may_interrupt (device))
        && cpu_can_wake (machine->cpu, device->info->interrupt))
      return TRUE;
  return FALSE;
}

gboolean
machine_is_about_to_end (const Machine *machine)
{
  const CpuState *cpu = &machine->state->cpu;

  return cpu->sleep ? !cpu->requests && !can_wake (machine)
                    : machine_get_pc (machine) == machine->exit_address;
}

/* Runs until UNTIL_CYCLE or the next tick, whichever is first. */
static CpuStop
run_cpu (Machine *machine, guint64 until_cycle)
{
  MachineState *state = machine->state;

  until_cycle = MIN (until_cycle, get_next_due (machine) - state->epoch);
  machine->run_deadline = until_cycle + state->epoch;

  CpuStop stop = cpu_run (machine->cpu, until_cycle);

  machine->run_deadline = 0;
  return stop;
}

MachineStop
machine_run (Machine *machine, guint64 until_cycle)
{
  MachineState *state = machine->state;

  while (!state->ending && state->cpu.cycles < until_cycle)
    {
      guint64 start = state->cpu.cycles;

      if (console_is_starved (machine))
        return MACHINE_STOP_WAITING;

      CpuStop stop = run_cpu (machine, until_cycle);

      if (stop == CPU_STOP_ILLEGAL)
        machine_trap (machine, TRAP_ILLEGAL, machine_get_pc (machine));
      else if (stop == CPU_STOP_ABORTED && !state->ending)
        return MACHINE_STOP_WAITING;
      else if (stop == CPU_STOP_ASLEEP && state->cpu.cycles == start)
        {
          if (can_wake (machine))
            state->cpu.cycles = get_next_due (machine) - state->epoch;
          else
            machine_trap (machine, TRAP_HALT, 0);
        }
      tick_devices (machine);
      if (stop == CPU_STOP_OBSERVER)
        return MACHINE_STOP_OBSERVER;
    }
  return state->ending;
}

guint64
machine_get_cycles (const Machine *machine)
{
  return machine->state->cpu.cycles;
}

void
machine_finish (Machine *machine, guint8 status)
{
  machine->state->ending = MACHINE_STOP_EXIT;
  machine->state->detail = status;
  if (machine->run_deadline)
    cpu_end_run (machine->cpu);
}

void
machine_abandon_instruction (Machine *machine)
{
  if (machine->run_deadline)
    cpu_abort (machine->cpu);
}

void
machine_finish_before_instruction (Machine *machine)
{
  machine_finish (machine, 0);
  machine_abandon_instruction (machine);
}

void
machine_trap (Machine *machine, TrapKind kind, guint16 detail)
{
  machine->state->ending = MACHINE_STOP_TRAP;
  machine->state->trap = kind;
  machine->state->detail = detail;
  machine_abandon_instruction (machine);
}

MachineStop
machine_get_ending (const Machine *machine)
{
  return machine->state->ending;
}

int
machine_get_exit_status (const Machine *machine)
{
  return machine->state->ending == MACHINE_STOP_EXIT ? machine->state->detail : 0;
}

void
machine_revive (Machine *machine)
{
  machine->state->ending = MACHINE_STOP_LIMIT;
}

guint8 *
machine_get_state (Machine *machine, gsize *out_size)
{
  *out_size = machine->state_size;
  return (guint8 *) machine->state;
}

void
machine_restored (Machine *machine)
{
  MachineState *state = machine->state;

  if (memcmp (&machine->marked, &state->mapping, sizeof state->mapping) != 0)
    {
      cpu_set_memory (machine->cpu, state->memory + state->placement.base);
      bus_remap (machine, WHOLE_ADDRESS_SPACE);
    }
  cpu_memory_changed (machine->cpu, 0, ADDRESS_SPACE);
}

static const Device *
find_screen (const Machine *machine)
{
  vector_foreach (device, &machine->devices)
    if (device->info->type->draw)
      return device;
  return NULL;
}

char *
machine_get_screen_text (const Machine *machine)
{
  const Device *screen = find_screen (machine);

  if (!screen)
    return NULL;

  GString *text = g_string_new (NULL);
  gsize length = 0;

  screen->info->type->append_text (screen, text);
  for (gsize i = 0; i < text->len; i++)
    {
      while (text->str[i] == '\n' && length > 0 && text->str[length - 1] == ' ')
        length--;
      text->str[length++] = text->str[i];
    }
  return g_string_free (g_string_truncate (text, length), FALSE);
}

MachinePicture *
machine_get_picture (const Machine *machine)
{
  const Device *screen = find_screen (machine);

  return screen ? screen->info->type->draw (screen) : NULL;
}
