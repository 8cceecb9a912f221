/* What is laid over the memory map's items: rulers, heat, the registers and the selection. */
#pragma once

#include "ui/map/map-scene.h"

void map_paint_rulers (const MapScene *scene, MapBrush *brush);
void map_paint_heat (const MapScene *scene, MapBrush *brush);
void map_paint_registers (const MapScene *scene, MapBrush *brush);
void map_paint_selection (const MapScene *scene, MapBrush *brush);
