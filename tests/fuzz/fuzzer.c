/* libFuzzer's way in. PSECT_FUZZ_TARGET names the parser. With PSECT_FUZZ_SEEDS instead, it makes
 * a folder there for each target, with a seed in it. */
#include <stdlib.h>

#include "base/file.h"
#include "targets.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, size_t length);

static void
write_seeds (const char *parent)
{
  g_auto (GStrv) names = fuzz_list_targets ();

  for (char **name = names; *name; name++)
    {
      g_autofree char *folder = g_build_filename (parent, *name, NULL);
      g_autofree char *path = g_build_filename (folder, "seed", NULL);
      g_autoptr (GBytes) seed = fuzz_make_seed (*name);

      g_assert_true (file_make_folder (folder, NULL));
      g_assert_true (
          file_replace (path, g_bytes_get_data (seed, NULL), g_bytes_get_size (seed), NULL));
    }
}

/* GLib's own fatal messages raise a signal on which libFuzzer does not keep the input. */
static void
abort_on_message (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  g_log_default_handler (domain, level, message, data);
  abort ();
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_log_set_default_handler (abort_on_message, NULL);
  if (g_getenv ("PSECT_FUZZ_SEEDS"))
    {
      write_seeds (g_getenv ("PSECT_FUZZ_SEEDS"));
      exit (0);
    }
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t length)
{
  fuzz_run_target (g_getenv ("PSECT_FUZZ_TARGET"), data, length);
  return 0;
}
