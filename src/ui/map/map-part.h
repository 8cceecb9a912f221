/* Plugs the memory map into the window. */
#pragma once

#include "ui/psect-workbench.h"

void psect_map_attach (PsectWorkbench *workbench);
