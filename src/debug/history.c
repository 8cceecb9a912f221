/* Snapshots that share their unchanged pages. */
#include "history.h"

#define PAGE_BYTES 2048

struct _HistoryPage
{
  gsize references;
  guint8 bytes[PAGE_BYTES];
};

static const guint8 zeros[PAGE_BYTES];

static const guint8 *
page_get_bytes (const HistoryPage *page)
{
  return page ? page->bytes : zeros;
}

static guint
count_pages (gsize size)
{
  return (size + PAGE_BYTES - 1) / PAGE_BYTES;
}

/* What a snapshot takes even if it shares every page. */
static gsize
get_overhead (const History *history)
{
  return history->page_count * sizeof (HistoryPage *) + 2 * sizeof (Snapshot);
}

static void
release_snapshot (History *history, Snapshot *snapshot)
{
  for (guint i = 0; i < history->page_count; i++)
    if (snapshot->pages[i] && --snapshot->pages[i]->references == 0)
      {
        g_free (snapshot->pages[i]);
        history->used -= sizeof (HistoryPage);
      }
  g_free (snapshot->pages);
  history->used -= get_overhead (history);
}

void
history_add_region (History *history, gpointer bytes, gsize size)
{
  g_assert (history->region_count < HISTORY_REGION_LIMIT && history->snapshots.len == 0);
  history->regions[history->region_count++] = (HistoryRegion){ bytes, size };
  history->page_count += count_pages (size);
}

void
history_clear (History *history)
{
  vector_foreach (snapshot, &history->snapshots)
    release_snapshot (history, snapshot);
  vector_clear (&history->snapshots);
}

/* Drops each snapshot that leaves a gap smaller than RATIO times its distance from NOW. The cost
 * of reaching a moment then grows with how far away it is. */
static void
sweep (History *history, Moment now, double ratio)
{
  Snapshot *items = history->snapshots.items;
  guint kept = 1;

  for (guint i = 1; i < history->snapshots.len; i++)
    {
      Moment distance = MAX (items[i].moment, now) - MIN (items[i].moment, now);
      Moment next = items[MIN (i + 1, history->snapshots.len - 1)].moment;

      if ((double) (next - items[kept - 1].moment) < ratio * (double) distance)
        release_snapshot (history, &items[i]);
      else
        items[kept++] = items[i];
    }
  history->snapshots.len = kept;
}

/* Frees an eighth more than it must, so that sweeps are rare. */
static void
thin (History *history, Moment now)
{
  gsize goal = history->limit - history->limit / 8;

  for (int power = 0; power < 48 && history->used > goal; power++)
    sweep (history, now, (double) ((guint64) 1 << power) / 65536);
}

static HistoryPage *
copy_page (History *history, HistoryPage *earlier, const guint8 *bytes, gsize size)
{
  HistoryPage *page = earlier;

  if (memcmp (page_get_bytes (earlier), bytes, size) != 0)
    {
      page = g_new (HistoryPage, 1);
      page->references = 0;
      memcpy (page->bytes, bytes, size);
      history->used += sizeof (HistoryPage);
    }
  if (page)
    page->references++;
  return page;
}

void
history_take (History *history, Moment moment, guint64 steps)
{
  const Snapshot *before = history->snapshots.len ? history_find_moment (history, moment) : NULL;
  guint index = before ? before - history->snapshots.items + 1 : 0;
  HistoryPage **pages = g_new (HistoryPage *, history->page_count);
  guint n = 0;

  for (guint i = 0; i < history->region_count; i++)
    {
      const HistoryRegion *region = &history->regions[i];

      for (gsize at = 0; at < region->size; at += PAGE_BYTES, n++)
        pages[n] = copy_page (history, before ? before->pages[n] : NULL, region->bytes + at,
                              MIN (PAGE_BYTES, region->size - at));
    }

  (void) vector_push (&history->snapshots);
  memmove (&history->snapshots.items[index + 1], &history->snapshots.items[index],
           (history->snapshots.len - 1 - index) * sizeof (Snapshot));
  history->snapshots.items[index] = (Snapshot){ moment, steps, pages };
  history->used += get_overhead (history);
  if (history->used > history->limit)
    thin (history, moment);
}

void
history_restore (const History *history, const Snapshot *snapshot)
{
  HistoryPage **page = snapshot->pages;

  for (guint i = 0; i < history->region_count; i++)
    {
      const HistoryRegion *region = &history->regions[i];

      for (gsize at = 0; at < region->size; at += PAGE_BYTES, page++)
        {
          gsize size = MIN (PAGE_BYTES, region->size - at);

          /* Memory that is only read is never given pages of its own by the system. */
          if (*page || memcmp (region->bytes + at, zeros, size) != 0)
            memcpy (region->bytes + at, page_get_bytes (*page), size);
        }
    }
}

void
history_peek (const History *history, const Snapshot *snapshot, gconstpointer place, gpointer out,
              gsize size)
{
  HistoryPage **pages = snapshot->pages;

  for (guint i = 0; i < history->region_count; i++)
    {
      gsize at = (guintptr) place - (guintptr) history->regions[i].bytes;

      if (at < history->regions[i].size)
        memcpy (out, page_get_bytes (pages[at / PAGE_BYTES]) + at % PAGE_BYTES, size);
      pages += count_pages (history->regions[i].size);
    }
}

static const Snapshot *
find (const History *history, Moment moment, guint64 steps)
{
  const Snapshot *items = history->snapshots.items;
  guint low = 0;
  guint high = history->snapshots.len;

  while (high - low > 1)
    {
      guint middle = (low + high) / 2;

      if (items[middle].moment <= moment && items[middle].steps < steps)
        low = middle;
      else
        high = middle;
    }
  return &items[low];
}

const Snapshot *
history_find_moment (const History *history, Moment moment)
{
  return find (history, moment, G_MAXUINT64);
}

const Snapshot *
history_find_steps (const History *history, guint64 steps)
{
  return find (history, MOMENT_NEVER, steps);
}

void
history_truncate (History *history, Moment moment)
{
  while (history->snapshots.len > 1
         && history->snapshots.items[history->snapshots.len - 1].moment > moment)
    release_snapshot (history, &history->snapshots.items[--history->snapshots.len]);
}
