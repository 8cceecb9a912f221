/* Snapshots of some regions of memory, in order of time. Each shares the pages that have not
 * changed with the one before it, and old ones are thinned out to stay within a limit. */
#pragma once

#include "base/vector.h"
#include "debug/debugger.h"

#define HISTORY_REGION_LIMIT 3

typedef struct _HistoryPage HistoryPage;

typedef struct
{
  Moment moment;
  guint64 steps;
  HistoryPage **pages; /* of each region in turn; NULL stands for a page of zeros */
} Snapshot;

typedef struct
{
  guint8 *bytes;
  gsize size;
} HistoryRegion;

/* Zero it, set `limit` and add the regions. */
typedef struct
{
  gsize limit;
  gsize used;
  HistoryRegion regions[HISTORY_REGION_LIMIT];
  guint region_count;
  guint page_count;
  VECTOR (Snapshot) snapshots;
} History;

void history_add_region (History *history, gpointer bytes, gsize size);
void history_clear (History *history);

/* Copies the regions as they are now. Snapshots far from MOMENT may go; the first never does.
 * Pointers to snapshots do not last past this call. */
void history_take (History *history, Moment moment, guint64 steps);

void history_restore (const History *history, const Snapshot *snapshot);

/* Copies SIZE bytes, which must be aligned to their size, as they were at PLACE in a region. */
void history_peek (const History *history, const Snapshot *snapshot, gconstpointer place,
                   gpointer out, gsize size);

/* The last snapshot at or before MOMENT, and the last with fewer STEPS; else the first. */
const Snapshot *history_find_moment (const History *history, Moment moment);
const Snapshot *history_find_steps (const History *history, guint64 steps);

/* Drops every snapshot after MOMENT. */
void history_truncate (History *history, Moment moment);
