/* What the parts of a machine share. */
#pragma once

#include "machine/console.h"
#include "machine/device.h"
#include "machine/keyboard.h"
#include "machine/loader.h"

#define WHOLE_ADDRESS_SPACE ((AddressRange){ 0, ADDRESS_SPACE })

/* Where the selected element of the selected partition appears. */
#define PARTITION_WINDOW ((AddressRange){ 0xFE00, 0x100 })

typedef enum
{
  TRAP_ILLEGAL,
  TRAP_HALT,
  TRAP_LENGTH, /* an access at or above the length register */
  TRAP_NO_PARTITION,
  TRAP_PAST_ELEMENT,
  TRAP_PAST_PARTITION,
  TRAP_VACATED,
  TRAP_NO_MEMORY,
  TRAP_MISSING_ROM,
  TRAP_EMPTY_MEMORY,
  TRAP_BDOS_FUNCTION,
} TrapKind;

/* A bit for each address. */
typedef struct
{
  guint8 bits[ADDRESS_SPACE / 8];
} AddressSet;

/* The bus's marks follow from this, so they are made again when a restore changes it. */
typedef struct
{
  guint32 edition; /* changes with the placement and the address sets */
  guint32 shows_partition;
  guint32 ram_start; /* a device has put `ram_size` bytes of RAM here, in place of the ROM */
  guint32 ram_size;
} MemoryMapping;

/* The devices' states follow it, and then the partitions. */
typedef struct
{
  CpuState cpu;
  guint64 epoch; /* the devices' clock less the CPU's, which starts again after a ROM has booted */
  guint64 due[MACHINE_DEVICE_LIMIT];
  guint32 interrupting; /* a bit for each device */
  ConsoleState console;
  KeyboardState keyboard;
  Placement placement;
  MemoryMapping mapping;

  MachineStop ending;
  TrapKind trap;
  guint16 detail; /* the exit status, or the address or number that the trap is about */
  guint16 element;
  guint8 partition;

  AddressSet filled;  /* given a value by the loader, the ROM, a preset or a poke */
  AddressSet vacated; /* by a move */
  guint8 memory[ADDRESS_SPACE];
} MachineState;

typedef enum
{
  INPUT_LIVE,
  INPUT_PACED,
  INPUT_END,
  INPUT_PRESS,
  INPUT_RELEASE,
} InputKind;

typedef struct
{
  guint64 time;
  guint8 kind; /* InputKind */
  guint8 value;
} Input;

typedef VECTOR (Input) InputLog;

typedef struct
{
  gint32 shift;
  Program *program;
} PlacedProgram;

struct _Machine
{
  MachineDescription *description;
  const Isa *isa;
  Cpu *cpu;
  MachineState *state;
  gsize state_size;
  VECTOR (Device) devices;
  VECTOR (gsize) partition_offsets; /* in the state */
  gboolean has_rom;

  Program *linked;                 /* NULL until one is loaded */
  VECTOR (PlacedProgram) programs; /* as it was loaded, and after each move */
  AddressRange runtime;            /* where the position-independence runtime is */
  int exit_address;                /* getting there ends the run, though it holds no code; or -1 */

  MemoryMapping marked; /* what the bus's marks were made for */
  guint32 last_edition;
  guint64 run_deadline;    /* on the devices' clock; 0 unless the CPU is running */
  guint stand_in_accesses; /* by the one that is running */

  InputLog typed;
  InputLog keys;
  gboolean has_typed_return;
  gboolean expects_input;
  MachineOutputFunc output;
  gpointer output_data;
};

static inline gboolean
address_set_has (const AddressSet *set, guint16 address)
{
  return set->bits[address / 8] >> address % 8 & 1;
}

void address_set_put (AddressSet *set, AddressRange range, gboolean is_member);

static inline guint64
machine_now (const Machine *machine)
{
  return machine->state->cpu.cycles + machine->state->epoch;
}

static inline guint16
machine_get_pc (const Machine *machine)
{
  return machine->state->cpu.slots[ISA_SLOT_PC];
}

static inline guint16
machine_get_sp (const Machine *machine)
{
  return machine->state->cpu.slots[ISA_SLOT_SP];
}

static inline AddressRange
machine_get_ram_overlay (const Machine *machine)
{
  return (AddressRange){ machine->state->mapping.ram_start, machine->state->mapping.ram_size };
}

/* machine.c */

/* Makes the state SIZE bytes long, and the core anew for it. */
void machine_resize_state (Machine *machine, gsize size);

/* Copies the program's bytes to BASE plus their addresses. */
void machine_fill (Machine *machine, const Program *program, guint16 base);

void machine_finish (Machine *machine, guint8 status);

/* By itself, this makes the run wait for input. The next two do it too, and end the run. */
void machine_abandon_instruction (Machine *machine);
void machine_finish_before_instruction (Machine *machine);
void machine_trap (Machine *machine, TrapKind kind, guint16 detail);

/* rom.c */

/* Fails if the image has a byte where the machine has no ROM. */
gboolean rom_check (const MachineDescription *description, const Program *rom, GError **error);

/* Lets a user's ROM set the machine up, as if it had been switched on a while ago. */
void rom_boot (Machine *machine);

/* The same without a ROM, from the description's presets. */
void rom_imitate_boot (Machine *machine);

/* bus.c */

CpuBus bus_get_callbacks (Machine *machine);

/* bus-marks.c */

/* Makes the marks in RANGE agree with a changed mapping. */
void bus_remap (Machine *machine, AddressRange range);

/* The same, after a change to the placement or the address sets. */
void bus_rebuild (Machine *machine);

/* loader.c */

/* The program that is SHIFT away from where it was linked, or NULL if it has never been there. */
Program *loader_find_program (const Machine *machine, gint32 shift);

/* placement.c */

/* Returns the program at the addresses that the CPU will use, or NULL after errors. */
Program *placement_plan (const MachineDescription *description, const Program *linked,
                         const LoadOptions *options, Placement *placement,
                         Diagnostics *diagnostics);

/* The first address in RANGE that is not RAM for programs, or -1. */
int placement_find_non_ram (const MachineDescription *description, AddressRange range);
