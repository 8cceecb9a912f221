#include "parts.h"

/* Includes for the editor: */

/* Includes for the inspector: */

/* Includes for the map and the debugger: */

/* Includes for the screen: */

void
psect_parts_attach (PsectWorkbench *workbench)
{
  /* Editor */

  /* Inspector */

  /* Map and debugger */

  /* Screen */
}
