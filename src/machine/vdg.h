/* The Motorola 6847, wired as in a CoCo: bit 7 of each byte selects semigraphics, bit 6 inverts a
 * character, and GM0 also selects the six-element semigraphics. */
#pragma once

#include <glib.h>

#define VDG_WIDTH 256
#define VDG_HEIGHT 192
#define VDG_COLUMNS 32
#define VDG_CELL_HEIGHT 12

/* A `mode` has the pins A/G, GM2, GM1, GM0 and CSS in bits 7 to 3. */
#define VDG_GRAPHICS 0x80

/* How many bytes the chip fetches for each line: 16 or 32. */
guint vdg_get_line_size (guint8 mode);
guint32 vdg_get_border (guint8 mode);

/* Fills VDG_WIDTH PIXELS of scan line LINE. */
void vdg_draw_line (guint8 mode, guint line, const guint8 *bytes, guint32 *pixels);

/* The nearest character to a byte of the text screen. Inverse letters give lower case. */
gunichar vdg_get_character (guint8 byte);
