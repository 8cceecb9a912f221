/* The Motorola 6883, which maps the memory and tells the 6847 what to show. */
#include "machine-private.h"
#include "pia.h"
#include "vdg.h"

/* Each of 16 bits has two addresses: a write to the even one clears it, to the odd one sets it. */
#define REGISTER_COUNT 32
#define DISPLAY_MODE(bits) ((bits) &7)
#define DISPLAY_START(bits) (((bits) >> 3 & 0x7F) * 512)
#define BIT_ALL_RAM 0x8000

#define UPPER_START 0x8000
#define UPPER_SIZE 0x7F00

/* The CPU's vectors are the end of the BASIC ROM. */
#define VECTORS ((AddressRange){ 0xFFE0, 0x20 })
#define VECTORS_IN_ROM 0xBFE0

typedef struct
{
  guint16 bits;
  guint8 hidden[UPPER_SIZE]; /* the upper RAM or the ROM, whichever the CPU does not see */
} Sam;

static void
sam_start (Device *device)
{
  MachineState *state = device->machine->state;

  if (!address_set_has (&state->filled, VECTORS_IN_ROM + VECTORS.size - 1))
    return;
  memcpy (state->memory + VECTORS.start, state->memory + VECTORS_IN_ROM, VECTORS.size);
  address_set_put (&state->filled, VECTORS, TRUE);
}

static guint8
sam_peek (const Device *device, guint reg)
{
  return 0xFF;
}

static void
swap_upper_memory (Machine *machine, Sam *sam)
{
  MachineState *state = machine->state;
  guint8 shown[UPPER_SIZE];

  memcpy (shown, state->memory + UPPER_START, UPPER_SIZE);
  memcpy (state->memory + UPPER_START, sam->hidden, UPPER_SIZE);
  memcpy (sam->hidden, shown, UPPER_SIZE);
  state->mapping.ram_start = sam->bits & BIT_ALL_RAM ? UPPER_START : 0;
  state->mapping.ram_end = sam->bits & BIT_ALL_RAM ? UPPER_START + UPPER_SIZE : 0;
  cpu_memory_changed (machine->cpu, UPPER_START, UPPER_SIZE);
  bus_remap (machine, (AddressRange){ UPPER_START, UPPER_SIZE });
}

static void
sam_write (Device *device, guint reg, guint8 value)
{
  Sam *sam = device->state;
  guint16 old_bits = sam->bits;
  guint16 bit = 1 << reg / 2;

  sam->bits = reg & 1 ? sam->bits | bit : sam->bits & ~bit;
  if ((sam->bits ^ old_bits) & BIT_ALL_RAM)
    swap_upper_memory (device->machine, sam);
}

static guint8
get_vdg_mode (const Device *device)
{
  const Pia *pia = device_find_state (device->machine, &device_type_video_pia);

  return pia ? pia->b.output & pia->b.direction : 0;
}

/* The display mode says for how many lines each row of bytes is given again. */
static void
fetch_line (const Device *device, guint line, guint size, guint8 *out_bytes)
{
  static const guint8 repeats[8] = { 12, 3, 3, 2, 2, 1, 1, 1 };
  const Sam *sam = device->state;
  guint16 address = DISPLAY_START (sam->bits) + line / repeats[DISPLAY_MODE (sam->bits)] * size;

  for (guint i = 0; i < size; i++, address++)
    if (!(sam->bits & BIT_ALL_RAM) && (guint) (address - UPPER_START) < UPPER_SIZE)
      out_bytes[i] = sam->hidden[address - UPPER_START];
    else
      out_bytes[i] = device->machine->state->memory[address];
}

static void
sam_append_text (const Device *device, GString *text)
{
  guint8 bytes[VDG_COLUMNS];

  for (guint line = 0; line < VDG_HEIGHT; line += VDG_CELL_HEIGHT)
    {
      fetch_line (device, line, VDG_COLUMNS, bytes);
      for (guint i = 0; i < VDG_COLUMNS && !(get_vdg_mode (device) & VDG_GRAPHICS); i++)
        g_string_append_unichar (text, vdg_get_character (bytes[i]));
      g_string_append_c (text, '\n');
    }
}

static MachinePicture *
sam_draw (const Device *device)
{
  guint8 mode = get_vdg_mode (device);
  MachinePicture *picture = device_new_picture (VDG_WIDTH, VDG_HEIGHT, vdg_get_border (mode));
  guint8 bytes[VDG_COLUMNS];

  for (gsize line = 0; line < VDG_HEIGHT; line++)
    {
      fetch_line (device, line, vdg_get_line_size (mode), bytes);
      vdg_draw_line (mode, line, bytes, picture->pixels + line * VDG_WIDTH);
    }
  return picture;
}

const DeviceType device_type_6883 = {
  .name = "6883",
  .n_registers = REGISTER_COUNT,
  .state_size = sizeof (Sam),
  .start = sam_start,
  .peek = sam_peek,
  .write = sam_write,
  .append_text = sam_append_text,
  .draw = sam_draw,
};
