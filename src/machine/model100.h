/* The Model 100's ports: its ten HD44102 display drivers, its keyboard and its 4 ms timer. */
#pragma once

#include "machine/machine.h"

#define MODEL100_COLUMNS 40
#define MODEL100_ROWS 8
#define MODEL100_CELL_WIDTH 6
#define MODEL100_WIDTH 240
#define MODEL100_HEIGHT 64

/* Where the ROM keeps these. The row and the column count from 1. */
#define MODEL100_CURSOR_ROW 0xF639
#define MODEL100_CURSOR_COLUMN 0xF63A
#define MODEL100_SHOWS_CURSOR 0xF63F
#define MODEL100_CHARACTERS 0xFE00

/* RST 7 calls the address at an offset in this table, and notes the offset. */
#define MODEL100_HOOKS 0xFADA
#define MODEL100_HOOK_OFFSET 0xFAC9

/* The eight pixels at X in a ROW of text, the top one in bit 0; NULL without a display. */
guint8 *model100_get_pixels (const Machine *machine, guint x, guint row);
