/* Plugs the memory map into the window: its panel and its actions. */
#include "map-part.h"

#include <glib/gi18n.h>

#include "psect-map-panel.h"

static GtkWidget *
create_panel (PsectWorkspace *workspace)
{
  return g_object_new (PSECT_TYPE_MAP_PANEL, "workspace", workspace, NULL);
}

static PsectMapPanel *
reveal (PsectWorkbench *workbench)
{
  psect_workspace_reveal_panel (psect_workbench_get_workspace (workbench), "map");
  return PSECT_MAP_PANEL (psect_workbench_get_panel (workbench, "map"));
}

static void
zoom_action (GSimpleAction *action, GVariant *factor, gpointer workbench)
{
  psect_map_panel_zoom (reveal (workbench), g_variant_get_double (factor));
}

static void
export_action (GSimpleAction *action, GVariant *path, gpointer workbench)
{
  psect_map_panel_export (reveal (workbench), g_variant_get_string (path, NULL));
}

static void
change_true_scale (GSimpleAction *action, GVariant *state, gpointer workbench)
{
  g_simple_action_set_state (action, state);
  psect_map_panel_set_folded (reveal (workbench), !g_variant_get_boolean (state));
}

static void
change_heat (GSimpleAction *action, GVariant *state, gpointer workbench)
{
  g_simple_action_set_state (action, state);
  psect_map_panel_set_heat (reveal (workbench), g_variant_get_boolean (state));
}

void
psect_map_attach (PsectWorkbench *workbench)
{
  static const PsectPanelInfo panel = { "map", N_ ("Memory Map"), PSECT_AREA_BOTTOM, 30,
                                        create_panel };
  static const GActionEntry actions[] = {
    { "map-zoom", zoom_action, "d" },
    { "map-export", export_action, "s" },
    { "map-true-scale", NULL, NULL, "false", change_true_scale },
    { "map-heat", NULL, NULL, "true", change_heat },
  };

  psect_workbench_add_panel (workbench, &panel);
  psect_workbench_add_actions (workbench, actions, G_N_ELEMENTS (actions), workbench);
}
