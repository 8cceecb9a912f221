/* The key to the memory map's styles, with the size of each. */
#pragma once

#include "ui/map/map-brush.h"

/* The height that it needs in WIDTH. */
double map_legend_measure (const MapModel *model, double width);
void map_legend_paint (const MapModel *model, MapBrush *brush, MapBox box);
