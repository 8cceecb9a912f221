/* What a right click offers for a place in memory. */
#pragma once

#include <gio/gio.h>

/* Who Wrote This, the watchpoints, Add to Watches and Show in Memory, for the address that
 * EXPRESSION gives: a symbol or a number. Unref the result. */
GMenuModel *psect_debug_menu_new (const char *expression);
