/* Sortable tables of what each routine and each line has cost. */
#pragma once

#include "ui/debugger/psect-debug-panel.h"

#define PSECT_TYPE_PROFILE_PANEL (psect_profile_panel_get_type ())
G_DECLARE_FINAL_TYPE (PsectProfilePanel, psect_profile_panel, PSECT, PROFILE_PANEL, PsectDebugPanel)
