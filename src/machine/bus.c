/* Reading, writing and running everything that is not plain RAM. */
#include "machine-private.h"
#include "stand-in.h"

#define FLOATING_BUS 0xFF

#define EMPTY_RUN 32 /* zeros that are surely no code */

static inline Device *
find_device (const Machine *machine, guint16 address, gboolean is_port, guint *out_reg)
{
  vector_foreach (device, &machine->devices)
    if (device->info->is_on_ports == is_port && address_range_holds (device->info->range, address))
      {
        guint offset = address - device->info->range.start;
        guint n_registers = device->info->type->n_registers;

        *out_reg = offset < n_registers ? offset : offset % n_registers;
        return device;
      }
  return NULL;
}

static gboolean
is_in_window (const Machine *machine, guint16 address)
{
  return machine->state->mapping.shows_partition && address_range_holds (PARTITION_WINDOW, address);
}

static gboolean
is_past_length (const Machine *machine, guint16 address)
{
  const Placement *placement = &machine->state->placement;

  return placement->kind == LOADER_BASE && address >= placement->length;
}

guint8 *
machine_get_partition (Machine *machine, guint number, gsize *out_size)
{
  if (number < 1 || number > machine->partition_offsets.len)
    return NULL;
  *out_size = machine->linked->partitions.items[number - 1].size;
  return (guint8 *) machine->state + machine->partition_offsets.items[number - 1];
}

/* The byte at an ADDRESS that is no device's, or NULL with the reason. */
static guint8 *
locate (const Machine *machine, guint16 address, TrapKind *out_trap)
{
  MachineState *state = machine->state;

  *out_trap = TRAP_LENGTH;
  if (!is_in_window (machine, address))
    return is_past_length (machine, address) ? NULL
                                             : state->memory + state->placement.base + address;

  *out_trap = TRAP_NO_PARTITION;
  if (state->partition > machine->partition_offsets.len)
    return NULL;

  const ObjPartition *partition = &machine->linked->partitions.items[state->partition - 1];
  guint offset = address - PARTITION_WINDOW.start;
  guint32 index = (guint32) state->element * partition->stride + offset;

  *out_trap = offset >= partition->stride ? TRAP_PAST_ELEMENT : TRAP_PAST_PARTITION;
  if (offset >= partition->stride || index >= partition->size)
    return NULL;
  return (guint8 *) state + machine->partition_offsets.items[state->partition - 1] + index;
}

/* RAM, ROM, or REGION_DEVICE for anything else, at an address that locate() has found. */
static RegionKind
get_memory_kind (const Machine *machine, guint16 address)
{
  if (is_in_window (machine, address) || machine->state->placement.kind == LOADER_BASE
      || address_range_holds (machine_get_ram_overlay (machine), address))
    return REGION_RAM;

  const MachineRegion *region = machine_description_find_region (machine->description, address);

  return region ? region->kind : REGION_DEVICE;
}

static guint8
read_device (Device *device, guint reg)
{
  const DeviceType *type = device->info->type;

  return type->read ? type->read (device, reg) : type->peek (device, reg);
}

/* These two stand apart so that the way to a device needs no stack frame. */
G_NO_INLINE static guint8
read_memory (Machine *machine, guint16 address)
{
  TrapKind trap;
  const guint8 *byte = locate (machine, address, &trap);

  if (!byte)
    machine_trap (machine, trap, address);
  return byte ? *byte : FLOATING_BUS;
}

G_NO_INLINE static void
write_memory (Machine *machine, guint16 address, guint8 value)
{
  TrapKind trap;
  guint8 *byte = locate (machine, address, &trap);

  if (!byte)
    machine_trap (machine, trap, address);
  else if (is_in_window (machine, address))
    *byte = value;
}

static guint8
on_read (gpointer data, guint16 address)
{
  guint reg = 0;
  Device *device = find_device (data, address, FALSE, &reg);

  return device ? read_device (device, reg) : read_memory (data, address);
}

static void
on_write (gpointer data, guint16 address, guint8 value)
{
  guint reg = 0;
  Device *device = find_device (data, address, FALSE, &reg);

  if (device)
    device->info->type->write (device, reg, value);
  else
    write_memory (data, address, value);
}

static guint8
on_in (gpointer data, guint8 port)
{
  guint reg = 0;
  Device *device = find_device (data, port, TRUE, &reg);

  return device ? read_device (device, reg) : FLOATING_BUS;
}

static void
on_out (gpointer data, guint8 port, guint8 value)
{
  guint reg = 0;
  Device *device = find_device (data, port, TRUE, &reg);

  if (device)
    device->info->type->write (device, reg, value);
}

static const StandIn *
find_stand_in (const Machine *machine, guint16 address)
{
  vector_foreach (call, &machine->description->calls)
    if (call->address == address && !machine->has_rom)
      return call->stand_in;
  return NULL;
}

/* Whether there are only zeros that nothing has loaded, from ADDRESS in the direction STEP. */
static gboolean
is_empty (const Machine *machine, guint16 address, int step)
{
  for (guint i = 0; i < EMPTY_RUN; i++, address += step)
    if (machine_peek (machine, address) || address_set_has (&machine->state->filled, address))
      return FALSE;
  return TRUE;
}

static gboolean
has_returned (const Machine *machine, guint16 address)
{
  return address == machine->exit_address
         && (!is_past_length (machine, address)
             || machine_get_sp (machine) == (guint16) machine->state->placement.stack_top);
}

static void
on_execute (gpointer data, guint16 address)
{
  Machine *machine = data;
  const StandIn *stand_in = find_stand_in (machine, address);

  if (has_returned (machine, address))
    machine_finish_before_instruction (machine);
  else if (is_past_length (machine, address))
    machine_trap (machine, TRAP_LENGTH, address);
  else if (address_set_has (&machine->state->vacated, address))
    machine_trap (machine, TRAP_VACATED, address);
  else if (stand_in)
    stand_in_run (stand_in, machine);
  else if (get_memory_kind (machine, address) == REGION_ROM)
    machine_trap (machine, TRAP_MISSING_ROM, address);
  else if (get_memory_kind (machine, address) == REGION_DEVICE)
    machine_trap (machine, TRAP_NO_MEMORY, address);
  else if (is_empty (machine, address, 1) || is_empty (machine, address, -1))
    machine_trap (machine, TRAP_EMPTY_MEMORY, address);
}

guint8
machine_peek (const Machine *machine, guint16 address)
{
  guint reg = 0;
  const Device *device = find_device (machine, address, FALSE, &reg);
  TrapKind trap;

  if (device)
    return device->info->type->peek (device, reg);

  const guint8 *byte = locate (machine, address, &trap);

  return byte ? *byte : FLOATING_BUS;
}

static guint8
on_peek (gpointer data, guint16 address)
{
  return machine_peek (data, address);
}

guint16
machine_peek_word (const Machine *machine, guint16 address)
{
  return isa_join_word (machine->isa, machine_peek (machine, address),
                        machine_peek (machine, address + 1));
}

gboolean
machine_poke (Machine *machine, guint16 address, guint8 value)
{
  AddressRange range = { address, 1 };
  guint reg = 0;
  TrapKind trap;
  guint8 *byte =
      find_device (machine, address, FALSE, &reg) ? NULL : locate (machine, address, &trap);
  RegionKind kind = get_memory_kind (machine, address);

  if (!byte || kind == REGION_DEVICE)
    return FALSE;
  *byte = value;
  address_set_put (&machine->state->filled, range, TRUE);
  cpu_memory_changed (machine->cpu, address, 1);
  if (kind == REGION_ROM)
    {
      machine->state->mapping.edition = ++machine->last_edition;
      bus_remap (machine, range);
    }
  return TRUE;
}

gboolean
machine_is_unset_at_start (const Machine *machine, guint16 address)
{
  gboolean may_be_partition =
      machine->partition_offsets.len > 0 && address_range_holds (PARTITION_WINDOW, address);
  guint reg = 0;

  return !address_set_has (&machine->state->filled, address) && !may_be_partition
         && !is_past_length (machine, address) && !find_device (machine, address, FALSE, &reg)
         && get_memory_kind (machine, address) == REGION_RAM;
}

CpuBus
bus_get_callbacks (Machine *machine)
{
  return (CpuBus){ on_read, on_write, on_in, on_out, on_execute, on_peek, machine };
}
