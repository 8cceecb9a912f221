/* The key to the memory map's styles. */
#include "map-legend.h"

#include "map-words.h"

#define SWATCH_WIDTH 20
#define SWATCH_HEIGHT 11
#define SPACING 5

/* Paints the entries, wrapping at the edge of BOX, and gives the height that they took. */
static double
flow_entries (const MapModel *model, MapBrush *brush, MapBox box, gboolean has_sizes)
{
  double x = 0, y = 0;

  for (MapStyle style = 0; style < MAP_STYLE_COUNT; style++)
    {
      if (!model->totals[style])
        continue;

      g_autofree char *size = map_format_size (model->totals[style]);
      g_autofree char *text = g_strjoin ("  ", map_style_get_name (style),
                                         has_sizes && style <= MAP_STYLE_FREE ? size : NULL, NULL);
      double width = SWATCH_WIDTH + SPACING + map_brush_set_text (brush, MAP_FONT_SMALL, text);

      /* The machine's own parts are named where they are drawn, so they earn no row here. */
      if (x + width > box.width && style > MAP_STYLE_FREE)
        continue;
      if (x > 0 && x + width > box.width)
        {
          x = 0;
          y += MAP_LEGEND_LINE_HEIGHT;
        }
      if (y + MAP_LEGEND_LINE_HEIGHT > box.height)
        break;

      MapBox swatch = { box.x + x, box.y + y + 4, SWATCH_WIDTH, SWATCH_HEIGHT };

      map_brush_swatch (brush, swatch, style);
      map_brush_glaze (brush, brush->ink, 0.85);
      map_brush_write (brush, swatch.x + SWATCH_WIDTH + SPACING, swatch.y + SWATCH_HEIGHT / 2.0);
      x += width + 3 * SPACING;
    }
  return y + MAP_LEGEND_LINE_HEIGHT;
}

double
map_legend_measure (const MapModel *model, double width)
{
  cairo_surface_t *nowhere = cairo_image_surface_create (CAIRO_FORMAT_A8, 0, 0);
  cairo_t *cr = cairo_create (nowhere);
  MapBrush brush;
  double height;

  map_brush_init (&brush, cr, FALSE);
  height = flow_entries (model, &brush, (MapBox){ .width = width, .height = G_MAXINT }, TRUE);
  map_brush_clear (&brush);
  cairo_destroy (cr);
  cairo_surface_destroy (nowhere);
  return height;
}

void
map_legend_paint (const MapModel *model, MapBrush *brush, MapBox box)
{
  double spare = box.height - map_legend_measure (model, box.width);

  box.y += MAX (spare, 0);
  flow_entries (model, brush, box, spare >= 0);
}
