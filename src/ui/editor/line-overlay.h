/* What is painted across a view's lines: the current line of the run, the memory map's selection,
 * dimmed code, and each problem's message with the button that fixes it. */
#pragma once

#include "psect-editor-view.h"

typedef struct
{
  PsectEditorView *view;
  AddressRange selection;
  GdkRGBA veil;                     /* the scheme's background, half clear */
  VECTOR (graphene_rect_t) buttons; /* as last drawn, in the buffer's coordinates */
} LineOverlay;

void line_overlay_clear (LineOverlay *overlay);
void line_overlay_set_scheme (LineOverlay *overlay, GtkSourceStyleScheme *scheme);
void line_overlay_draw (LineOverlay *overlay, GtkTextViewLayer layer, GtkSnapshot *snapshot,
                        guint first, guint last);
gboolean line_overlay_has_button_at (const LineOverlay *overlay, int x, int y);
