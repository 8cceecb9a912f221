/* Turns addresses into fractions of the map's width, and back. A small program would be a sliver of
 * the 64 KiB, so a folded scale gives what is used more room than its size alone would get. */
#pragma once

#include "ui/map/map-model.h"

typedef struct _MapScale MapScale;

MapScale *map_scale_new (const MapModel *model, gboolean is_folded);
void map_scale_free (MapScale *scale);

/* Fractions run from 0 to 1. Each function clamps what it is given. */
double map_scale_to_fraction (const MapScale *scale, double address);
double map_scale_to_address (const MapScale *scale, double fraction);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MapScale, map_scale_free)
