/* What a right click offers for a place in memory. */
#pragma once

#include <gtk/gtk.h>

/* Who Wrote This, the watchpoints, Add to Watches and Show in Memory, for the address that
 * EXPRESSION gives: a symbol or a number. Unref the result. */
GMenuModel *psect_debug_menu_new (const char *expression);

/* Returns the menu for the point *X, *Y of WIDGET, or NULL. If *X is negative the keyboard asked,
 * and the function may set the point to that of its cursor. */
typedef GMenuModel *(*PsectMenuFunc) (GtkWidget *widget, double *x, double *y);

/* Shows FUNC's menu on a right click, the Menu key or Shift+F10. WIDGET is in a PsectDebugPanel. */
void psect_debug_menu_attach (GtkWidget *widget, PsectMenuFunc func);
