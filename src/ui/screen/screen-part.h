/* Plugs the machine's screen into the window. */
#pragma once

#include "ui/psect-workbench.h"

void psect_screen_attach (PsectWorkbench *workbench);
