/* The commands that save, close and move between pages. */
#pragma once

#include "ui/psect-workbench.h"

void page_actions_attach (PsectWorkbench *workbench);
