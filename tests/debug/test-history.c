/* The store of snapshots. */
#include "debug/history.h"
#include "support/support.h"

#define SIZE 20001
#define COUNT 3000

/* Memory at MOMENT: its first part keeps changing, and the rest changes rarely. */
static void
fill (guint8 *bytes, Moment moment)
{
  memset (bytes, (int) (moment % 251), 5000);
  memset (bytes + 5000, (int) (moment / 1000), SIZE - 5000);
}

static void
test_thinning (void)
{
  g_autofree guint8 *bytes = g_malloc (SIZE);
  g_autofree guint8 *expected = g_malloc (SIZE);
  History history = { .limit = 1000000 };

  history_add_region (&history, bytes, SIZE);
  for (Moment moment = 0; moment < COUNT; moment++)
    {
      fill (bytes, moment);
      history_take (&history, moment, moment);
      g_assert_cmpuint (history.used, <=, history.limit);
    }

  /* The start stays, and the way to any moment is short beside its distance from the present. */
  g_assert_cmpuint (history.snapshots.items[0].moment, ==, 0);
  for (Moment moment = 0; moment < COUNT; moment++)
    {
      const Snapshot *snapshot = history_find_moment (&history, moment);

      g_assert_cmpuint (moment - snapshot->moment, <=, (COUNT - moment) / 4);
      history_restore (&history, snapshot);
      fill (expected, snapshot->moment);
      g_assert_cmpmem (bytes, SIZE, expected, SIZE);
    }

  history_truncate (&history, 0);
  g_assert_cmpuint (history.snapshots.len, ==, 1);
  history_clear (&history);
  g_assert_cmpuint (history.used, ==, 0);
}

int
main (int argc, char **argv)
{
  support_init (&argc, &argv);
  g_test_add_func ("/history/thinning", test_thinning);
  return g_test_run ();
}
