/* The fast loop keeps time in one word, so that one addition counts an instruction and its cycles
 * and shows, by turning negative, that the deadline has come. The high bits hold the cycles that
 * are left, less one; the low bits hold the instructions that are done. */
#pragma once

#include <glib.h>

#define FAST_CLOCK_SHIFT 24

/* The most cycles in one go, so that the instructions fit their bits. */
#define FAST_CLOCK_SPAN ((gint64) 1 << FAST_CLOCK_SHIFT)

static inline gint64
fast_clock_start (guint64 now, guint64 deadline)
{
  return (gint64) (deadline - now - 1) * FAST_CLOCK_SPAN;
}

static inline guint64
fast_clock_get_cycles (gint64 clock, guint64 deadline)
{
  return deadline - 1 - (clock >> FAST_CLOCK_SHIFT);
}

static inline guint
fast_clock_get_instructions (gint64 clock)
{
  return clock & (FAST_CLOCK_SPAN - 1);
}
