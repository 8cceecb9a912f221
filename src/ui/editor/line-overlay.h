/* What is painted across a view's lines: the current line of the run, the memory map's selection,
 * dimmed code, and each problem's message with the button that fixes it. */
#pragma once

#include "psect-editor-view.h"

typedef struct
{
  graphene_rect_t area; /* in the buffer's coordinates */
  gboolean names_fix;   /* it stands for the line's first fix, and not for a choice among them */
} LineButton;

typedef struct
{
  PsectEditorView *view;
  AddressRange selection;
  GdkRGBA veil;                /* the scheme's background, half clear */
  VECTOR (LineButton) buttons; /* as last drawn */
} LineOverlay;

void line_overlay_clear (LineOverlay *overlay);
void line_overlay_set_scheme (LineOverlay *overlay, GtkSourceStyleScheme *scheme);
void line_overlay_draw (LineOverlay *overlay, GtkTextViewLayer layer, GtkSnapshot *snapshot,
                        guint first, guint last);

/* NULL if there is none at that point. */
const LineButton *line_overlay_find_button (const LineOverlay *overlay, int x, int y);
