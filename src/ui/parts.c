#include "parts.h"

#include "editor/editor.h"

#include "inspector/inspector-part.h"

#include "debugger/debugger-part.h"
#include "map/map-part.h"
#include "screen/screen-part.h"

void
psect_parts_attach (PsectWorkbench *workbench)
{
  psect_editor_attach (workbench);

  psect_inspector_attach (workbench);

  psect_debugger_attach (workbench);
  psect_map_attach (workbench);
  psect_screen_attach (workbench);
}
