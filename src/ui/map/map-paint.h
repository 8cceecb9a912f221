/* Paints the memory map, in a time that depends on its width and not on the program's size. */
#pragma once

#include "ui/map/map-scene.h"

/* SCENE has been arranged. */
void map_paint (const MapScene *scene, cairo_t *cr);

/* Writes it with a title, at a size that suits a page: as SVG if PATH ends in ".svg", else PNG. */
gboolean map_export (const MapScene *scene, const char *path, GError **error);
