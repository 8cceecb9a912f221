/* The parts that plug into the window. */
#pragma once

#include "ui/psect-workbench.h"

void psect_parts_attach (PsectWorkbench *workbench);
