/* Makes a machine and runs it. */
#include "machine.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/file.h"
#include "machine-private.h"

#define ALIGN_STATE(size) (((size) + 7) & ~(gsize) 7)

/* A ROM has booted once it has polled for input this often, or after this long. */
#define BOOT_POLLS 32
#define BOOT_SECONDS 10
#define BOOT_LOOPS_PER_SECOND 20
#define BOOT_LOOP_LIMIT 200000
#define SETUP_INSTRUCTION_LIMIT 1000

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

static void
apply_presets (Machine *machine)
{
  vector_foreach (preset, &machine->description->presets)
    {
      const MachineRegion *region =
          machine_description_find_region (machine->description, preset->range.start);

      if (region && region->kind == REGION_DEVICE)
        cpu_write (machine->cpu, preset->range.start, preset->value);
      else
        {
          memset (machine->state->memory + preset->range.start, preset->value, preset->range.size);
          address_set_put (&machine->state->filled, preset->range, TRUE);
        }
    }
}

/* What has run so far was before the program's time. */
static void
restart_clock (Machine *machine)
{
  MachineState *state = machine->state;

  state->epoch += state->cpu.cycles;
  state->cpu.cycles = state->cpu.instructions = state->cpu.sleep = 0;
  state->cpu.enabled_at = G_MAXUINT64;
  state->console = (ConsoleState){ 0 };
  machine_revive (machine);
}

static void
run_setup (Machine *machine)
{
  MachineState *state = machine->state;

  state->cpu.slots[ISA_SLOT_PC] = machine->description->setup_address;
  for (guint i = 0; i < SETUP_INSTRUCTION_LIMIT; i++)
    if (!address_set_has (&state->filled, machine_get_pc (machine))
        || machine_run (machine, state->cpu.cycles + 1) != MACHINE_STOP_LIMIT)
      break;
  restart_clock (machine);
}

/* Steps for CYCLES at most, or until the stack is at WANTED. Returns the highest that it was. */
static guint32
watch_stack (Machine *machine, guint64 cycles, guint32 wanted)
{
  guint64 end = machine_get_cycles (machine) + cycles;
  guint32 highest = machine_get_sp (machine);

  while (machine_get_sp (machine) != wanted && machine_get_cycles (machine) < end
         && machine_run (machine, machine_get_cycles (machine) + 1) == MACHINE_STOP_LIMIT)
    highest = MAX (highest, machine_get_sp (machine));
  return highest;
}

/* Keys may be polled from an interrupt, and before all else is ready. So the ROM gets a second
 * more, and is left at the outermost level of its waiting loop. */
static void
run_until_settled (Machine *machine)
{
  guint64 second = machine->description->clock;
  guint64 loop = MIN (second / BOOT_LOOPS_PER_SECOND, BOOT_LOOP_LIMIT);

  while (machine->state->console.polls < BOOT_POLLS)
    if (machine_get_cycles (machine) >= second * BOOT_SECONDS
        || machine_run (machine, machine_get_cycles (machine) + loop) != MACHINE_STOP_LIMIT)
      return;
  machine_run (machine, machine_get_cycles (machine) + second);
  watch_stack (machine, loop, watch_stack (machine, loop, ADDRESS_SPACE));
}

void
machine_boot (Machine *machine)
{
  Machine host = *machine;

  machine->output = NULL;
  machine->expects_input = FALSE;
  machine->typed.len = machine->keys.len = 0;
  run_until_settled (machine);
  restart_clock (machine);
  machine->output = host.output;
  machine->expects_input = host.expects_input;
  machine->typed = host.typed;
  machine->keys = host.keys;

  /* Whatever the ROM left in RAM is there for the program to read. */
  vector_foreach (region, &machine->description->regions)
    if (region->kind == REGION_RAM)
      address_set_put (&machine->state->filled, region->range, TRUE);
}

static gboolean
check_rom (const MachineDescription *description, const Program *rom, GError **error)
{
  vector_foreach (segment, &rom->segments)
    for (guint32 address = segment->start; address < address_range_end (*segment);)
      {
        const MachineRegion *region = machine_description_find_region (description, address);

        if (!region || region->kind != REGION_ROM)
          return error_set (
              error, PSECT_ERROR_INVALID,
              _ ("the ROM image has bytes at $%04X, where the machine “%s” has no ROM"), address,
              description->name);
        address = address_range_end (region->range);
      }
  return TRUE;
}

Machine *
machine_new (MachineDescription *description, const Program *rom, GError **error)
{
  g_return_val_if_fail (description->cpu != CPU_UNSTATED, NULL);

  if (rom && !check_rom (description, rom, error))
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
    {
      apply_presets (machine);
      bus_rebuild (machine);
      if (description->setup_address >= 0)
        run_setup (machine);
    }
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

/* The system's own ROM if there is one, else the first. */
static const MachineRegion *
find_rom_socket (const MachineDescription *description)
{
  const MachineRegion *socket = NULL;

  vector_foreach (region, &description->regions)
    if (region->kind == REGION_ROM && (!socket || region->is_system > socket->is_system))
      socket = region;
  return socket;
}

Program *
machine_read_rom (const MachineDescription *description, const char *path, Diagnostics *diagnostics)
{
  const MachineRegion *socket = find_rom_socket (description);
  SourcePos pos = { g_intern_string (path) };
  g_autoptr (GError) error = NULL;
  gsize length = 0;
  g_autofree char *data = socket ? file_read (path, &length, &error) : NULL;
  g_autoptr (Program) rom = NULL;

  if (!socket)
    error_set (&error, PSECT_ERROR_REFUSED, _ ("the machine “%s” has no ROM"), description->name);
  if (data)
    {
      /* A small chip goes at the end where the CPU looks after a reset. */
      const Isa *isa = isa_get (description->cpu);
      gboolean is_at_top =
          length < socket->range.size && isa && isa->vectors[0].address > socket->range.start;
      ImageFormat format = IMAGE_FORMAT_NONE;

      rom =
          image_parse (path, (guint8 *) data, length, &format,
                       is_at_top ? address_range_end (socket->range) - length : socket->range.start,
                       diagnostics);
    }
  if (rom && check_rom (description, rom, &error))
    return g_steal_pointer (&rom);
  if (error)
    diagnostics_error (diagnostics, pos, "%s", error->message);
  return NULL;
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
