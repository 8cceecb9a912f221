/* What the mouse does in a view. */
#pragma once

#include "line-overlay.h"

/* Works on OVERLAY's view and its buttons. */
void pointer_attach (LineOverlay *overlay);
