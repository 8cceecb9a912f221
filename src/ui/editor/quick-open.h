/* Go to File or Symbol. */
#pragma once

#include "ui/psect-workbench.h"

void quick_open_show (PsectWorkbench *workbench);
