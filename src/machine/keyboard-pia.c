#include "keyboard-pia.h"

#include "device.h"
#include "keyboard.h"
#include "pia.h"

#define LINE_CYCLES 57
#define FIELD_SYNC_LINES 32 /* for which the 6847 holds FS low */

#define KEY_ROWS 7
#define KEY_COLUMNS 8
#define SHIFT_ROW 6
#define SHIFT_COLUMN 7
#define BUTTON_PINS 0x03
#define COMPARATOR_PIN 0x80

static const char *const variant_names[] = { "coco", "dragon", NULL };

static const struct
{
  guint field_lines;
  guint8 row_pins[KEY_ROWS];
} variants[] = {
  { 262, { 0, 1, 2, 3, 4, 5, 6 } },
  { 312, { 2, 3, 4, 5, 0, 1, 6 } },
};

/* The arrows are MachineKeys; then come Enter, Clear and Break. */
static const char keys[] = "@ABCDEFG"
                           "HIJKLMNO"
                           "PQRSTUVW"
                           "XYZ\x80\x81\x82\x83 "
                           "01234567"
                           "89:;,-./"
                           "\r\f\x03";

typedef struct
{
  guint64 line;       /* up to which side A's flag is up to date */
  guint64 field_edge; /* when FS next changes */
  Pia pia;
} KeyboardPia;

guint8
keyboard_pia_get_joystick (const Machine *machine, gboolean is_vertical)
{
  gboolean less = keyboard_is_down (machine, is_vertical ? MACHINE_KEY_UP : MACHINE_KEY_LEFT);
  gboolean more = keyboard_is_down (machine, is_vertical ? MACHINE_KEY_DOWN : MACHINE_KEY_RIGHT);

  return less == more ? 32 : less ? 0 : 63;
}

/* The key cap that makes KEY. As on a teletype, Shift flips bit 4 of a digit or a sign. */
static guint8
find_cap (guint8 key, gboolean *out_is_shifted)
{
  *out_is_shifted = (key >= '!' && key <= '+') || (key >= '<' && key <= '?');
  if (*out_is_shifted)
    return key ^ 0x10;
  switch (key)
    {
    case '^':
      return MACHINE_KEY_UP;
    case '\t':
      return MACHINE_KEY_RIGHT;
    case MACHINE_KEY_BACKSPACE:
      return MACHINE_KEY_LEFT;
    case '\033':
      return MACHINE_KEY_BREAK;
    default:
      return g_ascii_toupper ((char) key);
    }
}

/* The row pins that the held keys join to a low column. */
static guint8
get_low_rows (const Device *device, guint8 columns)
{
  const guint8 *row_pins = variants[device->info->variant].row_pins;
  guint8 rows = 0;

  for (guint i = 0; i <= KEYBOARD_HELD_LIMIT; i++)
    {
      guint8 key = keyboard_get_down (device->machine, i);
      gboolean is_shifted = FALSE;
      const char *cap = key ? strchr (keys, find_cap (key, &is_shifted)) : NULL;

      if (cap && !(columns >> (cap - keys) % KEY_COLUMNS & 1))
        rows |= 1 << row_pins[(cap - keys) / KEY_COLUMNS];
      if (is_shifted && !(columns >> SHIFT_COLUMN & 1))
        rows |= 1 << row_pins[SHIFT_ROW];
      if (key == MACHINE_KEY_FIRE)
        rows |= BUTTON_PINS;
    }
  return rows;
}

static guint8
get_inputs (const Device *device, const Pia *pia)
{
  const Pia *video = device_find_state (device->machine, &device_type_video_pia);
  guint8 level = video ? pia_side_get_pins (&video->a) >> 2 : 0;
  guint8 low = get_low_rows (device, pia_side_get_pins (&pia->b));

  if (keyboard_pia_get_joystick (device->machine, pia_side_get_c2 (&pia->a)) < level)
    low |= COMPARATOR_PIN;
  return ~low;
}

/* The line flag is worked out when it is wanted, since a tick on every line would be slow. */
static KeyboardPia
get_current (const Device *device)
{
  KeyboardPia self = *(const KeyboardPia *) device->state;
  guint64 line = device_now (device) / LINE_CYCLES;

  if (line != self.line)
    self.pia.a.control |= PIA_C1_FLAG;
  self.line = line;
  return self;
}

static Pia *
catch_up (Device *device)
{
  KeyboardPia *self = device->state;
  KeyboardPia current = get_current (device);

  self->line = current.line;
  self->pia = current.pia;
  return &self->pia;
}

static void
update (Device *device)
{
  const KeyboardPia *self = device->state;
  guint64 due = self->field_edge;

  if (self->pia.a.control & PIA_C1_INTERRUPTS)
    due = MIN (due, device_next_period (device, 0, LINE_CYCLES));
  device_schedule (device, due);
  device_set_interrupt (device, pia_side_is_interrupting (&self->pia.a)
                                    || pia_side_is_interrupting (&self->pia.b));
}

static guint
get_field_cycles (const Device *device)
{
  return variants[device->info->variant].field_lines * LINE_CYCLES;
}

static void
keyboard_pia_start (Device *device)
{
  KeyboardPia *self = device->state;

  self->field_edge = get_field_cycles (device);
  update (device);
}

static guint8
keyboard_pia_peek (const Device *device, guint reg)
{
  KeyboardPia self = get_current (device);

  return pia_peek (&self.pia, reg, reg == 0 ? get_inputs (device, &self.pia) : 0xFF);
}

static guint8
keyboard_pia_read (Device *device, guint reg)
{
  const KeyboardPia *self = device->state;
  gboolean reads_rows = reg == 0 && pia_is_data_register (&self->pia, reg);

  /* With no column low, only the joysticks answer. */
  if (reads_rows && pia_side_get_pins (&self->pia.b) == 0xFF)
    keyboard_update (device->machine);
  else if (reads_rows && !keyboard_scan (device->machine))
    return 0xFF;

  guint8 value = keyboard_pia_peek (device, reg);

  pia_acknowledge (catch_up (device), reg);
  update (device);
  return value;
}

static void
keyboard_pia_write (Device *device, guint reg, guint8 value)
{
  pia_write (catch_up (device), reg, value);
  update (device);
}

static void
keyboard_pia_tick (Device *device, guint64 due)
{
  KeyboardPia *self = device->state;
  Pia *pia = catch_up (device);

  if (device_now (device) >= self->field_edge)
    {
      gboolean is_rising = self->field_edge % get_field_cycles (device) != 0;
      guint low_cycles = FIELD_SYNC_LINES * LINE_CYCLES;

      if (is_rising == !!(pia->b.control & PIA_C1_RISING))
        pia->b.control |= PIA_C1_FLAG;
      self->field_edge += is_rising ? get_field_cycles (device) - low_cycles : low_cycles;
    }
  update (device);
}

static gboolean
keyboard_pia_may_interrupt (const Device *device)
{
  const KeyboardPia *self = device->state;

  return (self->pia.a.control | self->pia.b.control) & PIA_C1_INTERRUPTS;
}

const DeviceType device_type_keyboard_pia = {
  .name = "keyboard-pia",
  .variants = variant_names,
  .n_registers = PIA_REGISTER_COUNT,
  .state_size = sizeof (KeyboardPia),
  .start = keyboard_pia_start,
  .peek = keyboard_pia_peek,
  .read = keyboard_pia_read,
  .write = keyboard_pia_write,
  .tick = keyboard_pia_tick,
  .may_interrupt = keyboard_pia_may_interrupt,
};
