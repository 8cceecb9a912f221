/* The registers and flags, which can be edited; the cycle count; and the base and length. */
#pragma once

#include "ui/debugger/psect-debug-panel.h"

#define PSECT_TYPE_REGISTER_PANEL (psect_register_panel_get_type ())
G_DECLARE_FINAL_TYPE (PsectRegisterPanel, psect_register_panel, PSECT, REGISTER_PANEL,
                      PsectDebugPanel)
