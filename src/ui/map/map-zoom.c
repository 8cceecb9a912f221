/* Zooms and pans the memory map. */
#include "map-zoom.h"

#define FEWEST_BYTES 8
#define LEAST_SPAN 1e-9

/* On each side of an item that fills the width, as a share of its own. */
#define ITEM_MARGIN 0.04

static double
get_span (const MapScene *scene)
{
  return scene->to - scene->from;
}

static void
set_window (MapScene *scene, double from, double span)
{
  span = CLAMP (span, LEAST_SPAN, 1);
  scene->from = CLAMP (from, 0, 1 - span);
  scene->to = scene->from + span;
}

void
map_zoom_around (MapScene *scene, double address, double factor)
{
  double anchor = map_scale_to_fraction (scene->scale, address);

  factor = MIN (factor, MAX (map_scene_count_bytes (scene) / FEWEST_BYTES, 1));
  set_window (scene, anchor - (anchor - scene->from) / factor, get_span (scene) / factor);
}

void
map_zoom_by (MapScene *scene, double factor)
{
  if (factor <= 0)
    set_window (scene, 0, 1);
  else if (scene->selection_end > scene->selection_start)
    {
      map_zoom_reveal (scene, scene->selection_start, scene->selection_end);
      map_zoom_around (scene, (scene->selection_start + scene->selection_end) / 2.0, factor);
    }
  else
    map_zoom_around (scene, map_scale_to_address (scene->scale, (scene->from + scene->to) / 2),
                     factor);
}

void
map_zoom_to (MapScene *scene, const MapItem *item)
{
  double middle = (item->start + item->end) / 2.0;
  double half = MAX (item->end - item->start, FEWEST_BYTES) / 2.0;
  double from = map_scale_to_fraction (scene->scale, middle - half);
  double span = map_scale_to_fraction (scene->scale, middle + half) - from;

  set_window (scene, from - span * ITEM_MARGIN, span * (1 + 2 * ITEM_MARGIN));
}

void
map_zoom_pan (MapScene *scene, double from, double widths)
{
  set_window (scene, from + widths * get_span (scene), get_span (scene));
}

void
map_zoom_reveal (MapScene *scene, guint32 start, guint32 end)
{
  double from = map_scale_to_fraction (scene->scale, start);
  double to = map_scale_to_fraction (scene->scale, end), span = get_span (scene);

  /* Of what is too wide to fit, any part will do. */
  if (to - from < span ? from < scene->from || to > scene->to
                       : to <= scene->from || from >= scene->to)
    set_window (scene, from - MAX (span - (to - from), 0) / 2, span);
}

void
map_zoom_set_scale (MapScene *scene, MapScale *scale)
{
  g_autoptr (MapScale) old = scene->scale;

  scene->scale = scale;
  if (old && get_span (scene) < 1)
    {
      double from = map_scale_to_fraction (scale, map_scale_to_address (old, scene->from));
      double to = map_scale_to_fraction (scale, map_scale_to_address (old, scene->to));

      set_window (scene, from, to - from);
    }
}
