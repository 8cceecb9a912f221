/* The Motorola 6850 and the Intel 8251, joined to the console. Neither has a baud rate here: a
 * byte is sent at once, and one arrives only when there is room for it. */
#include "machine-private.h"

/* How often a byte arrives for a program that listens by interrupt. */
#define BYTES_PER_SECOND 100

typedef struct
{
  guint8 control; /* the 6850's control register, or the 8251's command */
  guint8 received;
  guint8 lost_bits; /* those of a byte that the word length leaves out */
  guint8 held;      /* the 8251 keeps one byte until it may send */
  guint8 is_holding;
  guint8 setup_bytes; /* the 8251's sync characters that are still to come */
  guint8 has_mode;    /* the 8251 has had its mode instruction */
} Serial;

static gboolean
has_byte (const Device *device)
{
  return console_peek (device->machine, CONSOLE_POLL_STATUS) >= 0;
}

static guint8
peek_data (const Device *device)
{
  const Serial *serial = device->state;

  return has_byte (device)
             ? console_peek (device->machine, CONSOLE_POLL_STATUS) & ~serial->lost_bits
             : serial->received;
}

/* With nothing new, the register keeps its last byte. */
static guint8
read_data (Device *device)
{
  Serial *serial = device->state;

  serial->received = peek_data (device);
  if (has_byte (device))
    console_take (device->machine);
  return serial->received;
}

static void
set_listening (Device *device, gboolean is_listening)
{
  guint period = device->machine->description->clock / BYTES_PER_SECOND;

  is_listening = is_listening && device->info->interrupt >= 0;
  device_schedule (device, is_listening ? device_next_period (device, 0, period) : DEVICE_NEVER);
}

/* Many programs enable the chip's interrupt, leave the CPU's masked, and poll. */
static void
listen_for_byte (Device *device)
{
  if (cpu_can_wake (device->machine->cpu, device->info->interrupt))
    console_listen (device->machine);
  set_listening (device, TRUE);
}

/* A tick must not see a keystroke of its own moment, so the line follows only what has arrived. */
static gboolean
is_byte_signalled (const Device *device)
{
  return device->machine->state->console.has_arrived;
}

/* The 6850 */

enum
{
  ACIA_STATUS,
  ACIA_DATA,
};

#define ACIA_STATUS_RDRF 0x01
#define ACIA_STATUS_TDRE 0x02
#define ACIA_STATUS_IRQ 0x80
#define ACIA_CONTROL_RESET 0x03
#define ACIA_CONTROL_EIGHT_BITS 0x10
#define ACIA_CONTROL_TRANSMITTER 0x60
#define ACIA_CONTROL_TRANSMIT_INTERRUPT 0x20
#define ACIA_CONTROL_RECEIVE_INTERRUPT 0x80

static gboolean
acia_is_interrupting (const Device *device)
{
  const Serial *serial = device->state;

  return (serial->control & ACIA_CONTROL_TRANSMITTER) == ACIA_CONTROL_TRANSMIT_INTERRUPT
         || (serial->control & ACIA_CONTROL_RECEIVE_INTERRUPT && is_byte_signalled (device));
}

static guint8
acia_peek (const Device *device, guint reg)
{
  if (reg == ACIA_DATA)
    return peek_data (device);
  return ACIA_STATUS_TDRE | (has_byte (device) ? ACIA_STATUS_RDRF : 0)
         | (acia_is_interrupting (device) ? ACIA_STATUS_IRQ : 0);
}

static guint8
acia_read (Device *device, guint reg)
{
  if (reg == ACIA_STATUS)
    console_poll (device->machine, CONSOLE_POLL_STATUS);

  guint8 value = reg == ACIA_DATA ? read_data (device) : acia_peek (device, reg);

  device_set_interrupt (device, acia_is_interrupting (device));
  return value;
}

static void
acia_write (Device *device, guint reg, guint8 value)
{
  Serial *serial = device->state;

  if (reg == ACIA_DATA)
    {
      console_write (device->machine, value & ~serial->lost_bits);
      return;
    }

  gboolean is_reset = (value & ACIA_CONTROL_RESET) == ACIA_CONTROL_RESET;

  /* The real chip stays reset until the next control byte. Monitors that were written on other
   * emulators never send one, so here a reset only turns the interrupts off. */
  serial->control = is_reset ? 0 : value;
  serial->lost_bits = is_reset || value & ACIA_CONTROL_EIGHT_BITS ? 0 : 0x80;
  set_listening (device, serial->control & ACIA_CONTROL_RECEIVE_INTERRUPT);
  device_set_interrupt (device, acia_is_interrupting (device));
}

static void
acia_tick (Device *device, guint64 due)
{
  listen_for_byte (device);
  device_set_interrupt (device, acia_is_interrupting (device));
}

const DeviceType device_type_6850 = {
  .name = "6850",
  .n_registers = 2,
  .state_size = sizeof (Serial),
  .peek = acia_peek,
  .read = acia_read,
  .write = acia_write,
  .tick = acia_tick,
};

/* The 8251, whose RxRDY pin is its interrupt */

enum
{
  USART_DATA,
  USART_STATUS,
};

#define USART_STATUS_TXRDY 0x01
#define USART_STATUS_RXRDY 0x02
#define USART_STATUS_TXEMPTY 0x04
#define USART_STATUS_DSR 0x80
#define USART_MODE_BAUD_FACTOR 0x03 /* 0 for synchronous */
#define USART_MODE_WORD_LENGTH(mode) (5 + ((mode) >> 2 & 3))
#define USART_MODE_ONE_SYNC 0x80
#define USART_COMMAND_TRANSMIT 0x01
#define USART_COMMAND_RECEIVE 0x04
#define USART_COMMAND_RESET 0x40

/* A program that is loaded under a monitor finds the chip at work, so it is until it is told. */
static void
usart_start (Device *device)
{
  Serial *serial = device->state;

  serial->control = USART_COMMAND_TRANSMIT | USART_COMMAND_RECEIVE;
}

static gboolean
usart_is_receiving (const Device *device)
{
  const Serial *serial = device->state;

  return (serial->control & USART_COMMAND_RECEIVE) != 0;
}

static void
usart_update_interrupt (Device *device)
{
  device_set_interrupt (device, usart_is_receiving (device) && is_byte_signalled (device));
}

static guint8
usart_peek (const Device *device, guint reg)
{
  const Serial *serial = device->state;

  if (reg == USART_DATA)
    return peek_data (device);
  return USART_STATUS_DSR | USART_STATUS_TXEMPTY | (serial->is_holding ? 0 : USART_STATUS_TXRDY)
         | (usart_is_receiving (device) && has_byte (device) ? USART_STATUS_RXRDY : 0);
}

static guint8
usart_read (Device *device, guint reg)
{
  if (reg == USART_STATUS && usart_is_receiving (device))
    console_poll (device->machine, CONSOLE_POLL_STATUS);

  guint8 value = reg == USART_DATA ? read_data (device) : usart_peek (device, reg);

  usart_update_interrupt (device);
  return value;
}

/* After a reset comes a mode, then any sync characters, then commands. */
static void
usart_write_control (Serial *serial, guint8 value)
{
  if (!serial->has_mode)
    {
      serial->has_mode = TRUE;
      serial->control = 0;
      serial->lost_bits = 0xFF << USART_MODE_WORD_LENGTH (value);
      if (!(value & USART_MODE_BAUD_FACTOR))
        serial->setup_bytes = value & USART_MODE_ONE_SYNC ? 1 : 2;
    }
  else if (serial->setup_bytes > 0)
    serial->setup_bytes--;
  else if (value & USART_COMMAND_RESET)
    serial->has_mode = serial->control = serial->is_holding = 0;
  else
    serial->control = value;
}

static void
usart_write (Device *device, guint reg, guint8 value)
{
  Serial *serial = device->state;

  if (reg == USART_DATA)
    {
      serial->held = value;
      serial->is_holding = TRUE;
    }
  else
    {
      usart_write_control (serial, value);
      set_listening (device, usart_is_receiving (device));
      usart_update_interrupt (device);
    }
  if (serial->is_holding && serial->control & USART_COMMAND_TRANSMIT)
    {
      serial->is_holding = FALSE;
      console_write (device->machine, serial->held & ~serial->lost_bits);
    }
}

static void
usart_tick (Device *device, guint64 due)
{
  listen_for_byte (device);
  usart_update_interrupt (device);
}

const DeviceType device_type_8251 = {
  .name = "8251",
  .n_registers = 2,
  .state_size = sizeof (Serial),
  .start = usart_start,
  .peek = usart_peek,
  .read = usart_read,
  .write = usart_write,
  .tick = usart_tick,
};
