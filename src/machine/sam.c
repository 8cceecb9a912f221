/* The Motorola 6883, which maps the memory and tells the 6847 what to show. */
#include "machine-private.h"
#include "pia.h"
#include "vdg.h"

/* Each of 16 bits has two addresses: a write to the even one clears it, to the odd one sets it. */
#define REGISTER_COUNT 32
#define DISPLAY_MODE(bits) ((bits) &7)
#define DISPLAY_START(bits) (((bits) >> 3 & 0x7F) * 512)
#define BIT_PAGE 0x0400
#define BIT_ALL_RAM 0x8000

#define HALF 0x8000
#define LOWER ((AddressRange){ 0, HALF })
#define UPPER ((AddressRange){ HALF, 0x7F00 })

/* The CPU's vectors are the end of the BASIC ROM. */
#define VECTORS ((AddressRange){ 0xFFE0, 0x20 })
#define VECTORS_IN_ROM 0xBFE0

typedef struct
{
  guint16 bits;
  guint8 hidden[HALF]; /* the upper page of RAM, or what that has taken the place of */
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

/* Where the CPU sees the upper page of RAM, if it does. */
static AddressRange
get_page_place (guint16 bits)
{
  return bits & BIT_ALL_RAM ? UPPER : bits & BIT_PAGE ? LOWER : (AddressRange){ 0 };
}

static void
swap_with_hidden (Machine *machine, Sam *sam, AddressRange range)
{
  guint8 *memory = machine->state->memory + range.start;
  guint8 shown[HALF];

  memcpy (shown, memory, range.size);
  memcpy (memory, sam->hidden, range.size);
  memcpy (sam->hidden, shown, range.size);
  cpu_memory_changed (machine->cpu, range.start, range.size);
}

static void
sam_write (Device *device, guint reg, guint8 value)
{
  Sam *sam = device->state;
  Machine *machine = device->machine;
  AddressRange old_place = get_page_place (sam->bits);
  guint16 bit = 1 << reg / 2;

  sam->bits = reg & 1 ? sam->bits | bit : sam->bits & ~bit;
  if (get_page_place (sam->bits).size == old_place.size)
    return;
  swap_with_hidden (machine, sam, old_place);
  swap_with_hidden (machine, sam, get_page_place (sam->bits));
  machine->state->mapping.ram_start = UPPER.start;
  machine->state->mapping.ram_size = sam->bits & BIT_ALL_RAM ? UPPER.size : 0;
  bus_remap (machine, UPPER);
}

static guint8
get_vdg_mode (const Device *device)
{
  const Pia *pia = device_find_state (device->machine, &device_type_video_pia);

  return pia ? pia->b.output & pia->b.direction : 0;
}

/* The display's addresses are the RAM's own, whatever the CPU sees. */
static guint8
read_ram (const Device *device, guint16 address)
{
  const Sam *sam = device->state;
  AddressRange place = get_page_place (sam->bits);
  const guint8 *memory = device->machine->state->memory;
  guint offset = address % HALF;

  if (address < HALF)
    return address_range_holds (place, address) ? sam->hidden[offset] : memory[offset];
  return offset < place.size ? memory[place.start + offset] : sam->hidden[offset];
}

/* The display mode says for how many lines each row of bytes is given again. */
static void
fetch_line (const Device *device, guint line, guint size, guint8 *out_bytes)
{
  static const guint8 repeats[8] = { 12, 3, 3, 2, 2, 1, 1, 1 };
  const Sam *sam = device->state;
  guint16 address = DISPLAY_START (sam->bits) + line / repeats[DISPLAY_MODE (sam->bits)] * size;

  for (guint i = 0; i < size; i++)
    out_bytes[i] = read_ram (device, address + i);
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
