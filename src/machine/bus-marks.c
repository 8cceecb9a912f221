/* Tells the core where to call the bus. Plain RAM has no marks, so it costs nothing. */
#include "machine-private.h"

#define MARK_ALL (CPU_MARK_BUS_READ | CPU_MARK_BUS_WRITE | CPU_MARK_BUS_EXECUTE)

/* Both CPUs run through zeros, so a lost program would do so for ever. Watching all unused memory
 * would slow the programs that make code there, so there are only tripwires: at the program's edges
 * and at intervals. A run of zeros two bytes at a time still meets one. */
#define TRIPWIRE_SIZE 2
#define TRIPWIRE_INTERVAL 0x1000

/* Gives the part of RANGE that is within CLIP exactly the bus marks MARKS. */
static void
set_marks (Machine *machine, AddressRange clip, AddressRange range, guint marks)
{
  range = address_range_intersect (range, clip);
  if (range.size == 0)
    return;
  cpu_unmark (machine->cpu, range.start, range.size, MARK_ALL & ~marks);
  if (marks)
    cpu_mark (machine->cpu, range.start, range.size, marks);
}

/* The same, for each run of members of SET. */
static void
set_marks_of_members (Machine *machine, AddressRange clip, const AddressSet *set, guint marks)
{
  guint32 end = address_range_end (clip);

  for (guint32 start = clip.start, next; start < end; start = next)
    {
      for (next = start; next < end && address_set_has (set, next);)
        next += next % 8 == 0 && set->bits[next / 8] == 0xFF ? 8 : 1;
      if (next > start)
        set_marks (machine, clip, (AddressRange){ start, next - start }, marks);
      else
        next = set->bits[start / 8] ? start + 1 : (start | 7) + 1;
    }
}

static void
mark_tripwire (Machine *machine, AddressRange clip, guint32 start)
{
  for (guint32 address = start; address < start + TRIPWIRE_SIZE; address++)
    if (address < ADDRESS_SPACE && address_range_holds (clip, address)
        && !address_set_has (&machine->state->filled, address))
      cpu_mark (machine->cpu, address, 1, CPU_MARK_BUS_EXECUTE);
}

static void
mark_tripwires (Machine *machine, AddressRange clip)
{
  AddressRange image = machine->state->placement.image;

  if (image.start >= TRIPWIRE_SIZE)
    mark_tripwire (machine, clip, image.start - TRIPWIRE_SIZE);
  if (machine->linked)
    mark_tripwire (machine, clip, address_range_end (image));

  /* The last byte of all is where a program returns to. */
  for (guint32 end = TRIPWIRE_INTERVAL; end <= ADDRESS_SPACE; end += TRIPWIRE_INTERVAL)
    mark_tripwire (machine, clip, end - 1 - TRIPWIRE_SIZE);
}

static void
mark_memory (Machine *machine, AddressRange clip)
{
  const guint absent = CPU_MARK_BUS_WRITE | CPU_MARK_BUS_EXECUTE;
  guint32 start = 0;

  vector_foreach (region, &machine->description->regions)
    {
      set_marks (machine, clip, (AddressRange){ start, region->range.start - start }, absent);
      set_marks (machine, clip, region->range, region->kind == REGION_RAM ? 0 : absent);
      if (region->kind == REGION_ROM)
        set_marks_of_members (machine, address_range_intersect (region->range, clip),
                              &machine->state->filled, CPU_MARK_BUS_WRITE);
      start = address_range_end (region->range);
    }
  set_marks (machine, clip, (AddressRange){ start, ADDRESS_SPACE - start }, absent);

  vector_foreach (call, &machine->description->calls)
    if (!machine->has_rom && address_range_holds (clip, call->address))
      cpu_mark (machine->cpu, call->address, 1, CPU_MARK_BUS_EXECUTE);
  set_marks (machine, clip, machine_get_ram_overlay (machine), 0);
  mark_tripwires (machine, clip);
  if (machine->programs.len > 1)
    set_marks_of_members (machine, clip, &machine->state->vacated, CPU_MARK_BUS_EXECUTE);
}

void
bus_remap (Machine *machine, AddressRange range)
{
  const MachineState *state = machine->state;
  guint32 length = state->placement.length;

  if (state->placement.kind == LOADER_BASE)
    {
      set_marks (machine, range, (AddressRange){ 0, length }, 0);
      set_marks (machine, range, (AddressRange){ length, ADDRESS_SPACE - length }, MARK_ALL);
    }
  else
    mark_memory (machine, range);

  vector_foreach (device, &machine->description->devices)
    if (!device->is_on_ports)
      set_marks (machine, range, device->range, MARK_ALL);
  if (state->mapping.shows_partition)
    set_marks (machine, range, PARTITION_WINDOW, CPU_MARK_BUS_READ | CPU_MARK_BUS_WRITE);
  if (machine->exit_address >= 0 && address_range_holds (range, machine->exit_address))
    cpu_mark (machine->cpu, machine->exit_address, 1, CPU_MARK_BUS_EXECUTE);
  machine->marked = state->mapping;
}

void
bus_rebuild (Machine *machine)
{
  machine->state->mapping.edition = ++machine->last_edition;
  machine_restored (machine);
}
