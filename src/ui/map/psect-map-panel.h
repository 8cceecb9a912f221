/* The memory map's panel, which ties the picture to the build, the run and the selection. */
#pragma once

#include "ui/debugger/psect-debug-panel.h"

#define PSECT_TYPE_MAP_PANEL (psect_map_panel_get_type ())
G_DECLARE_FINAL_TYPE (PsectMapPanel, psect_map_panel, PSECT, MAP_PANEL, PsectDebugPanel)

/* As psect_map_view_zoom(). */
void psect_map_panel_zoom (PsectMapPanel *self, double factor);
void psect_map_panel_set_folded (PsectMapPanel *self, gboolean is_folded);
void psect_map_panel_set_heat (PsectMapPanel *self, gboolean shows_heat);

/* Tells the user how it went. With an empty PATH it first asks for one. */
void psect_map_panel_export (PsectMapPanel *self, const char *path);
