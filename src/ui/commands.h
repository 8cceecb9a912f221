/* The list of commands in menus.ui, from which the menu, the keys and their window all come. */
#pragma once

#include <gtk/gtk.h>

/* Not to be unreffed. */
GMenuModel *commands_get_menu (void);

void commands_bind_keys (GtkApplication *application);

GtkWindow *commands_create_shortcuts_window (GtkWindow *parent);
