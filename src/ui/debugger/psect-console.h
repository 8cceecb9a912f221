/* The program's console: a terminal that shows what had been printed by the present moment. */
#pragma once

#include "ui/debugger/psect-debug-panel.h"

#define PSECT_TYPE_CONSOLE (psect_console_get_type ())
G_DECLARE_FINAL_TYPE (PsectConsole, psect_console, PSECT, CONSOLE, PsectDebugPanel)
