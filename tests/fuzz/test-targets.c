/* A short, seeded stand-in for libFuzzer, which also keeps the targets and their seeds working. */
#include "support/support.h"
#include "targets.h"

#define MUTANTS 150

static void
test_target (gconstpointer name)
{
  g_autoptr (GRand) rand = support_rand_new ();
  g_autoptr (GBytes) seed = fuzz_make_seed (name);
  gsize size = 0;
  const guint8 *bytes = g_bytes_get_data (seed, &size);

  g_assert_true (fuzz_run_target (name, bytes, size));
  for (guint i = 0; i < MUTANTS; i++)
    {
      gsize length = i % 3 ? size : (gsize) g_rand_int_range (rand, 1, size);
      g_autofree guint8 *mutant = g_memdup2 (bytes, length);

      for (int changes = g_rand_int_range (rand, 1, 6); changes > 0; changes--)
        mutant[g_rand_int_range (rand, 0, length)] = bytes[g_rand_int_range (rand, 0, size)];
      fuzz_run_target (name, mutant, length);
    }
}

int
main (int argc, char **argv)
{
  support_init (&argc, &argv);

  g_auto (GStrv) names = fuzz_list_targets ();

  for (char **name = names; *name; name++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", *name, NULL);

      g_test_add_data_func (path, *name, test_target);
    }
  return g_test_run ();
}
