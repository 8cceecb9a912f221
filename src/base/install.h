/* Where Psect's own files are. They are found from the running program's path, so a copy works
 * under any prefix and in the build folder. */
#pragma once

#include <glib.h>

/* A path below the prefix's share/, such as "psect/machines". Free the result. */
char *install_share_path (const char *relative);

/* The path of another of Psect's programs. Free the result. */
char *install_program_path (const char *name);

/* Sets the locale and the message catalogue. Each main() calls it first. */
void install_init_locale (void);
