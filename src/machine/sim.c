/* The simulation machine's registers: a console, a way out, partitions and a timer. */
#include "machine-private.h"

enum
{
  REG_DATA,
  REG_STATUS,
  REG_FINISH,
  REG_PARTITION,
  REG_ELEMENT_HIGH,
  REG_ELEMENT_LOW,
  REG_PERIOD_HIGH,
  REG_PERIOD_LOW,
  REG_COUNT,
};

#define STATUS_WAITING 0x01
#define STATUS_ENDED 0x02

typedef struct
{
  guint16 period;
} Sim;

/* NEXT is what the console has for the program. */
static guint8
get_status (const Machine *machine, int next)
{
  return next >= 0 ? STATUS_WAITING : console_has_ended (machine) ? STATUS_ENDED : 0;
}

static guint8
sim_peek (const Device *device, guint reg)
{
  const Machine *machine = device->machine;
  const Sim *sim = device->state;
  int next = console_peek (machine, CONSOLE_POLL_REQUEST);

  switch (reg)
    {
    case REG_DATA:
      return MAX (next, 0);
    case REG_STATUS:
      return get_status (machine, next);
    case REG_PARTITION:
      return machine->state->partition;
    case REG_ELEMENT_HIGH:
      return machine->state->element >> 8;
    case REG_ELEMENT_LOW:
      return machine->state->element & 0xFF;
    case REG_PERIOD_HIGH:
      return sim->period >> 8;
    case REG_PERIOD_LOW:
      return sim->period & 0xFF;
    default:
      return 0;
    }
}

static guint8
sim_read (Device *device, guint reg)
{
  if (reg == REG_STATUS)
    return get_status (device->machine, console_poll (device->machine, CONSOLE_POLL_REQUEST));

  guint8 value = sim_peek (device, reg);

  if (reg == REG_DATA && console_wait (device->machine) >= 0)
    console_take (device->machine);
  else if (reg == REG_PERIOD_HIGH)
    device_set_interrupt (device, FALSE);
  return value;
}

static void
set_half (guint16 *word, gboolean is_high, guint8 value)
{
  *word = is_high ? (*word & 0x00FF) | value << 8 : (*word & 0xFF00) | value;
}

static void
select_partition (Machine *machine, guint8 number)
{
  MachineState *state = machine->state;

  state->partition = number;
  if (state->mapping.shows_partition == (number != 0))
    return;
  state->mapping.shows_partition = number != 0;
  bus_remap (machine, PARTITION_WINDOW);
}

G_NO_INLINE static void
write_control (Device *device, guint reg, guint8 value)
{
  Machine *machine = device->machine;
  Sim *sim = device->state;

  switch (reg)
    {
    case REG_FINISH:
      machine_finish (machine, value);
      break;
    case REG_PARTITION:
      select_partition (machine, value);
      break;
    case REG_ELEMENT_HIGH:
    case REG_ELEMENT_LOW:
      set_half (&machine->state->element, reg == REG_ELEMENT_HIGH, value);
      break;
    case REG_PERIOD_HIGH:
    case REG_PERIOD_LOW:
      set_half (&sim->period, reg == REG_PERIOD_HIGH, value);
      device_schedule (device, sim->period ? device_now (device) + sim->period : DEVICE_NEVER);
      break;
    default:
      break;
    }
}

/* Nearly every write is the console's, so it goes first. */
static void
sim_write (Device *device, guint reg, guint8 value)
{
  if (reg == REG_DATA)
    console_write (device->machine, value);
  else
    write_control (device, reg, value);
}

/* Each period makes a new edge, for an input that latches edges. */
static void
sim_tick (Device *device, guint64 due)
{
  const Sim *sim = device->state;

  device_set_interrupt (device, FALSE);
  device_set_interrupt (device, TRUE);
  device_schedule (device, device_next_period (device, due, sim->period));
}

const DeviceType device_type_sim = {
  .name = "sim",
  .n_registers = REG_COUNT,
  .state_size = sizeof (Sim),
  .peek = sim_peek,
  .read = sim_read,
  .write = sim_write,
  .tick = sim_tick,
};
