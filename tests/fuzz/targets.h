/* Every parser that Psect has, each behind one call that takes any bytes at all. */
#pragma once

#include <glib.h>

/* Each dialect and image format by its own name, and the rest. Free with g_strfreev(). */
char **fuzz_list_targets (void);

/* Parses DATA and uses the result as a command would. Returns whether it was accepted. */
gboolean fuzz_run_target (const char *name, const guint8 *data, gsize length);

/* A small, sound input for the target. */
GBytes *fuzz_make_seed (const char *name);
