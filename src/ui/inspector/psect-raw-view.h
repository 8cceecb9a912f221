/* An object file's own records or bytes, with those of one item marked.
 *
 * Signal "origins-selected" (GArray *origins): the user chose a row; these ObjOrigins hold it. */
#pragma once

#include <adwaita.h>

#include "image/inspection-table.h"

#define PSECT_TYPE_RAW_VIEW (psect_raw_view_get_type ())
G_DECLARE_FINAL_TYPE (PsectRawView, psect_raw_view, PSECT, RAW_VIEW, AdwBin)

void psect_raw_view_set_object (PsectRawView *self, const Inspection *inspection);

/* Marks the rows that ITEM came from and, unless one of them is selected, selects the first. With
 * NULL it marks none. */
void psect_raw_view_mark (PsectRawView *self, const InspectionItem *item);
