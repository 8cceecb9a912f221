/* What a right click offers for a place in memory. */
#include "debug-menu.h"

#include <glib/gi18n.h>

#include "psect-debug-panel.h"

GMenuModel *
psect_debug_menu_new (const char *expression)
{
  static const char *const items[][2] = {
    { N_ ("_Who Wrote This?"), "win.who-wrote" },  { N_ ("_Break on Write"), "win.watch-writes" },
    { N_ ("Break on R_ead"), "win.watch-reads" },  { N_ ("Add to Watc_hes"), "win.add-watch" },
    { N_ ("Show in _Memory"), "win.show-memory" },
  };
  GMenu *menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (items); i++)
    {
      g_autoptr (GMenuItem) item = g_menu_item_new (_ (items[i][0]), NULL);

      g_menu_item_set_action_and_target (item, items[i][1], "s", expression);
      g_menu_append_item (menu, item);
    }
  return G_MENU_MODEL (menu);
}

static gboolean
show_menu (GtkWidget *widget, double x, double y, PsectMenuFunc func)
{
  GtkWidget *panel = gtk_widget_get_ancestor (widget, PSECT_TYPE_DEBUG_PANEL);
  g_autoptr (GMenuModel) menu = func (widget, &x, &y);

  if (!menu)
    return FALSE;
  gtk_widget_translate_coordinates (widget, panel, MAX (x, 0), MAX (y, 0), &x, &y);
  psect_debug_panel_show_menu (PSECT_DEBUG_PANEL (panel), menu, x, y);
  return TRUE;
}

static void
on_pressed (GtkGesture *gesture, int presses, double x, double y, gpointer func)
{
  if (show_menu (gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (gesture)), x, y, func))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static gboolean
on_key (GtkWidget *widget, GVariant *arguments, gpointer func)
{
  return show_menu (widget, -1, -1, func);
}

void
psect_debug_menu_attach (GtkWidget *widget, PsectMenuFunc func)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (click), GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (on_pressed), func);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Menu|<Shift>F10"),
                        gtk_callback_action_new (on_key, func, NULL)));
  gtk_widget_add_controller (widget, keys);
}
