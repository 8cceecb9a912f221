/* Popovers that are made for one showing. */
#pragma once

#include <gtk/gtk.h>

/* Takes POPOVER and shows it at AREA of PARENT, which has a layout manager. */
void popover_show_once (GtkPopover *popover, GtkWidget *parent, const GdkRectangle *area);
