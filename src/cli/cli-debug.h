/* A debugging session, whose lines come from a script or from a prompt. */
#pragma once

#include "cli/cli.h"

/* Returns the next line, to be freed with free(), or NULL after the last. */
typedef char *(*CliLineReader) (void);

int cli_debug (const Cli *cli, CliLineReader read_line, gboolean is_interactive);

/* The same with line editing. Loading that library would slow every command, so `psect` has a
 * twin with it linked in, and its own form of this function only starts the twin. */
int cli_debug_on_terminal (const Cli *cli);
