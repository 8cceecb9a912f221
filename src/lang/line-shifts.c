/* Follows lines through edits, in both directions. */
#include "line-shifts.h"

guint
line_shift_follow (LineShift shift, guint line)
{
  return line >= shift.first ? line + shift.delta : MIN (line, shift.first + shift.delta);
}

guint
line_shifts_trace (const LineShifts *shifts, guint line)
{
  for (guint i = shifts->len; i-- > 0;)
    {
      LineShift shift = shifts->items[i];

      if (line >= shift.first + shift.delta)
        line -= shift.delta;
      else if (line >= shift.first)
        return 0;
    }
  return line;
}
