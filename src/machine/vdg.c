#include "vdg.h"

#include "font.h"

#define MODE_CSS 0x08
#define MODE_GM0 0x10
#define BYTE_SEMIGRAPHICS 0x80
#define BYTE_BRIGHT 0x40

/* Where the 5 by 7 character sits in its 8 by 12 cell. */
#define GLYPH_LEFT 2
#define GLYPH_TOP 3

#define BLACK 0x000000

/* Green, yellow, blue and red; then, for CSS, buff, cyan, magenta and orange. */
static const guint32 colours[8] = {
  0x1CD510, 0xE2DB3F, 0x2A35D8, 0xC2263C, 0xF0F0E6, 0x1FC4A0, 0xE033E0, 0xF5782A,
};
static const guint32 dark_colours[2] = { 0x003800, 0x481400 };

guint
vdg_get_line_size (guint8 mode)
{
  static const guint8 sizes[8] = { 16, 16, 32, 16, 32, 16, 32, 32 };

  return mode & VDG_GRAPHICS ? sizes[mode >> 4 & 7] : VDG_COLUMNS;
}

static const guint32 *
get_colour_set (guint8 mode)
{
  return mode & MODE_CSS ? colours + 4 : colours;
}

guint32
vdg_get_border (guint8 mode)
{
  return mode & VDG_GRAPHICS ? get_colour_set (mode)[0] : BLACK;
}

/* Spreads BYTE over WIDTH pixels, DEPTH bits at a time. */
static void
draw_bits (guint8 byte, guint depth, const guint32 *palette, guint width, guint32 *pixels)
{
  for (guint x = 0; x < width; x++)
    pixels[x] = palette[(guint8) (byte << x * 8 / width / depth * depth) >> (8 - depth)];
}

static char
get_ascii (guint8 byte)
{
  return (char) (byte & 0x20 ? byte & 0x3F : (byte & 0x1F) | 0x40);
}

static guint8
get_glyph_row (guint8 byte, guint row)
{
  char character = get_ascii (byte);

  if (row < GLYPH_TOP || row >= GLYPH_TOP + FONT_CAPITAL_HEIGHT)
    return 0;
  if (character == '^' || character == '_')
    character = character == '^' ? FONT_UP_ARROW : FONT_LEFT_ARROW;
  return font_get_row (character, row - GLYPH_TOP) << (8 - FONT_WIDTH - GLYPH_LEFT);
}

static void
draw_cell (guint8 mode, guint row, guint8 byte, guint32 *pixels)
{
  static const guint8 halves[4] = { 0x00, 0x0F, 0xF0, 0xFF };
  guint32 palette[2] = { BLACK };
  guint8 bits;

  if (!(byte & BYTE_SEMIGRAPHICS))
    {
      palette[0] = dark_colours[mode & MODE_CSS ? 1 : 0];
      palette[1] = colours[mode & MODE_CSS ? 7 : 0];

      /* With GM0 the chip wants an external character ROM, and gets the byte itself. */
      bits = (mode & MODE_GM0 ? byte : get_glyph_row (byte, row)) ^ (byte & BYTE_BRIGHT ? 0xFF : 0);
    }
  else if (mode & MODE_GM0)
    {
      palette[1] = get_colour_set (mode)[byte >> 6];
      bits = halves[byte >> (4 - row / 4 * 2) & 3];
    }
  else
    {
      palette[1] = colours[byte >> 4 & 7];
      bits = halves[byte >> (2 - row / 6 * 2) & 3];
    }
  draw_bits (bits, 1, palette, 8, pixels);
}

void
vdg_draw_line (guint8 mode, guint line, const guint8 *bytes, guint32 *pixels)
{
  const guint32 two_colours[2] = { mode & MODE_CSS ? BLACK : dark_colours[0],
                                   get_colour_set (mode)[0] };
  guint size = vdg_get_line_size (mode);
  guint width = VDG_WIDTH / size;

  for (guint i = 0; i < size; i++, pixels += width)
    if (!(mode & VDG_GRAPHICS))
      draw_cell (mode, line % VDG_CELL_HEIGHT, bytes[i], pixels);
    else if (mode & MODE_GM0)
      draw_bits (bytes[i], 1, two_colours, width, pixels);
    else
      draw_bits (bytes[i], 2, get_colour_set (mode), width, pixels);
}

gunichar
vdg_get_character (guint8 byte)
{
  static const gunichar quadrants[] = U" ▗▖▄▝▐▞▟▘▚▌▙▀▜▛█";

  if (byte & BYTE_SEMIGRAPHICS)
    return quadrants[byte & 0x0F];
  return (guchar) (byte & BYTE_BRIGHT ? get_ascii (byte) : g_ascii_tolower (get_ascii (byte)));
}
