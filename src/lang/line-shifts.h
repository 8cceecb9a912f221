/* How edits have moved a file's lines, so that what a build or a run said stays with them. */
#pragma once

#include "base/vector.h"

/* The lines from FIRST on have moved by DELTA; if that is negative, over lines that are gone. */
typedef struct
{
  guint first;
  int delta;
} LineShift;

/* Oldest first. */
typedef VECTOR (LineShift) LineShifts;

/* Where LINE is after SHIFT. A line that is gone gives the one that took its place. */
guint line_shift_follow (LineShift shift, guint line);

/* Where LINE was before all the SHIFTS, or 0 if it is new. */
guint line_shifts_trace (const LineShifts *shifts, guint line);
