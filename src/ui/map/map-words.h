/* The memory map's names and descriptions. Free each result that is not const. */
#pragma once

#include "ui/map/map-model.h"

const char *map_style_get_name (MapStyle style);
const char *map_lane_get_name (MapLane lane);

/* "300 bytes", "62.4 KiB" */
char *map_format_size (guint32 size);

/* What is written on ITEM: its name, or a line's text. */
char *map_item_get_label (const MapModel *model, const MapItem *item);

/* All about ITEM, in phrases that SEPARATOR joins. */
char *map_item_describe (const MapModel *model, const MapItem *item, const char *separator);
