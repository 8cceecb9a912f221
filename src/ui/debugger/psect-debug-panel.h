/* The base of the panels that follow the session. A panel is refreshed only while it is in view,
 * and can show a message in place of its child. It needs the construct property "workspace". */
#pragma once

#include "ui/debugger/psect-session.h"

#include <adwaita.h>

#define PSECT_TYPE_DEBUG_PANEL (psect_debug_panel_get_type ())
G_DECLARE_DERIVABLE_TYPE (PsectDebugPanel, psect_debug_panel, PSECT, DEBUG_PANEL, AdwBin)

struct _PsectDebugPanelClass
{
  AdwBinClass parent_class;

  /* The run is another one, or none. It comes before the first refresh too. May be NULL. */
  void (*reset) (PsectDebugPanel *self);

  /* Never called in the middle of a search. DEBUGGER is NULL if there is no run. */
  void (*refresh) (PsectDebugPanel *self, Debugger *debugger);
};

PsectSession *psect_debug_panel_get_session (gpointer self);
PsectWorkspace *psect_debug_panel_get_workspace (gpointer self);

/* Refreshes it now, or when it next comes into view. */
void psect_debug_panel_update (gpointer self);

/* Has each SIGNAL of OBJECT update it. */
void psect_debug_panel_follow (gpointer self, gpointer object, const char *signal);

/* TEXT takes the child's place; NULL brings the child back. */
void psect_debug_panel_set_message (gpointer self, const char *text);

void psect_debug_panel_show_menu (PsectDebugPanel *self, GMenuModel *menu, double x, double y);
