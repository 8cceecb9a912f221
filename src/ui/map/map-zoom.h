/* Chooses the part of the address space that a scene enlarges. SCENE has a model and a scale. */
#pragma once

#include "ui/map/map-scene.h"

/* Enlarges by FACTOR, keeping ADDRESS where it is. */
void map_zoom_around (MapScene *scene, double address, double factor);

/* Enlarges by FACTOR around the selection, or else the middle; 0 shows everything. */
void map_zoom_by (MapScene *scene, double factor);

/* Has ITEM fill the width. */
void map_zoom_to (MapScene *scene, const MapItem *item);

/* Puts the left edge a number of WIDTHS to the right of the fraction FROM. */
void map_zoom_pan (MapScene *scene, double from, double widths);

/* Pans, if need be, so that the addresses from START up to END are in view. */
void map_zoom_reveal (MapScene *scene, guint32 start, guint32 end);

/* Takes SCALE in place of the scene's own, which may be NULL. The same addresses stay in view. */
void map_zoom_set_scale (MapScene *scene, MapScale *scale);
