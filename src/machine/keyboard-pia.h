/* The first 6821 of a CoCo or a Dragon, with its keyboard, joysticks and video interrupts. */
#pragma once

#include "machine/machine.h"

/* Where the arrow keys have pushed a joystick, from 0 to 63. */
guint8 keyboard_pia_get_joystick (const Machine *machine, gboolean is_vertical);
