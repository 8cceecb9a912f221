/* Paints below and above the text of the lines in view. */
#include "line-overlay.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "details.h"

#define GAP 16
#define BUTTON_PADDING 6
#define LEAST_MESSAGE_WIDTH 40

void
line_overlay_clear (LineOverlay *overlay)
{
  vector_clear (&overlay->buttons);
}

void
line_overlay_set_scheme (LineOverlay *overlay, GtkSourceStyleScheme *scheme)
{
  GtkSourceStyle *style = scheme ? gtk_source_style_scheme_get_style (scheme, "text") : NULL;
  g_autofree char *background = NULL;

  if (style)
    g_object_get (style, "background", &background, NULL);
  if (!background || !gdk_rgba_parse (&overlay->veil, background))
    overlay->veil = psect_editor_view_get_colour (overlay->view, "view_bg_color", 1);
  overlay->veil.alpha = 0.6;
}

/* The part of LINE that is in view. OUT_END gets the line's end. */
static graphene_rect_t
get_band (const LineOverlay *overlay, guint line, GtkTextIter *out_end)
{
  GtkTextView *view = GTK_TEXT_VIEW (overlay->view);
  GdkRectangle visible;
  int y, height;

  psect_document_get_iter (psect_editor_view_get_document (overlay->view), out_end,
                           (SourcePos){ NULL, line, G_MAXINT });
  gtk_text_view_get_visible_rect (view, &visible);
  gtk_text_view_get_line_yrange (view, out_end, &y, &height);
  return GRAPHENE_RECT_INIT (visible.x, y, visible.width, height);
}

static void
tint (const LineOverlay *overlay, GtkSnapshot *snapshot, guint line, GdkRGBA colour)
{
  GtkTextIter end;
  graphene_rect_t band = get_band (overlay, line, &end);

  gtk_snapshot_append_color (snapshot, &colour, &band);
}

static PangoLayout *
lay_out (const LineOverlay *overlay, const char *text, PangoStyle style)
{
  g_autofree char *printable = text_make_printable (text, -1);
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (overlay->view), printable);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_family_new ("Sans"));
  pango_attr_list_insert (attributes, pango_attr_scale_new (0.85));
  pango_attr_list_insert (attributes, pango_attr_style_new (style));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  return layout;
}

static void
draw_text (GtkSnapshot *snapshot, PangoLayout *layout, float x, const graphene_rect_t *band,
           const GdkRGBA *colour)
{
  int height;

  pango_layout_get_pixel_size (layout, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (x, band->origin.y + (int) (band->size.height - height) / 2));
  gtk_snapshot_append_layout (snapshot, layout, colour);
  gtk_snapshot_restore (snapshot);
}

/* Returns the room that the button took from ROOM's start. */
static float
draw_button (LineOverlay *overlay, GtkSnapshot *snapshot, const GPtrArray *fixes,
             const graphene_rect_t *room)
{
  const DiagnosticFix *fix = fixes->pdata[0];
  g_autofree char *label = details_make_sentence (fixes->len == 1 ? fix->label : _ ("Fix…"));
  g_autoptr (PangoLayout) layout = lay_out (overlay, label, PANGO_STYLE_NORMAL);
  GdkRGBA background = psect_editor_view_get_colour (overlay->view, "accent_bg_color", 1);
  GdkRGBA foreground = psect_editor_view_get_colour (overlay->view, "accent_fg_color", 1);
  graphene_rect_t *button = vector_push (&overlay->buttons);
  GskRoundedRect shape;
  int width;

  pango_layout_set_width (layout, (room->size.width - 2 * BUTTON_PADDING) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &width, NULL);
  *button = *room;
  button->size.width = width + 2 * BUTTON_PADDING;
  gtk_snapshot_push_rounded_clip (snapshot, gsk_rounded_rect_init_from_rect (&shape, button, 5));
  gtk_snapshot_append_color (snapshot, &background, button);
  gtk_snapshot_pop (snapshot);
  draw_text (snapshot, layout, room->origin.x + BUTTON_PADDING, room, &foreground);
  return button->size.width + BUTTON_PADDING;
}

static void
draw_problem (LineOverlay *overlay, GtkSnapshot *snapshot, guint line, const Diagnostic *problem)
{
  PsectBuildFacts *facts = psect_editor_view_get_build_facts (overlay->view);
  g_autoptr (GPtrArray) fixes = lang_list_fixes (psect_build_facts_get_index (facts), problem->pos);
  GdkRGBA colour = psect_editor_view_get_severity_colour (overlay->view, problem->severity);
  GtkTextIter end;
  graphene_rect_t room = get_band (overlay, line, &end);
  float right = room.origin.x + room.size.width;
  GdkRectangle text_end;

  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (overlay->view), &end, &text_end);
  room.origin.x = text_end.x + GAP;
  room.size.width = right - room.origin.x;
  if (fixes->len > 0 && room.size.width >= LEAST_MESSAGE_WIDTH)
    room.origin.x += draw_button (overlay, snapshot, fixes, &room);
  if (right - room.origin.x < LEAST_MESSAGE_WIDTH)
    return;

  g_autoptr (PangoLayout) layout = lay_out (overlay, problem->message, PANGO_STYLE_ITALIC);

  pango_layout_set_width (layout, (right - room.origin.x) * PANGO_SCALE);
  draw_text (snapshot, layout, room.origin.x, &room, &colour);
}

static void
draw_below (LineOverlay *overlay, GtkSnapshot *snapshot, guint number, const LangLine *line)
{
  PsectEditorView *view = overlay->view;
  AddressRange range = { line->address, line->cost.size };

  if (psect_run_facts_is_current (psect_editor_view_get_run_facts (view), number))
    tint (overlay, snapshot, number, psect_editor_view_get_colour (view, "warning_bg_color", 0.3));
  else if (address_range_intersect (range, overlay->selection).size > 0)
    tint (overlay, snapshot, number, psect_editor_view_get_colour (view, "accent_bg_color", 0.15));
}

void
line_overlay_draw (LineOverlay *overlay, GtkTextViewLayer layer, GtkSnapshot *snapshot, guint first,
                   guint last)
{
  PsectBuildFacts *facts = psect_editor_view_get_build_facts (overlay->view);

  overlay->buttons.len = 0;
  for (guint number = first; number <= last; number++)
    {
      const LangLine *line = psect_build_facts_get_line (facts, number);

      if (layer == GTK_TEXT_VIEW_LAYER_BELOW_TEXT)
        draw_below (overlay, snapshot, number, line);
      else if (line->problem)
        draw_problem (overlay, snapshot, number, line->problem);
      else if (line->flags & LANG_LINE_SKIPPED)
        tint (overlay, snapshot, number, overlay->veil);
    }
}

gboolean
line_overlay_has_button_at (const LineOverlay *overlay, int x, int y)
{
  vector_foreach (button, &overlay->buttons)
    if (graphene_rect_contains_point (button, &GRAPHENE_POINT_INIT (x, y + 0.5)))
      return TRUE;
  return FALSE;
}
