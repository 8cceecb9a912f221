/* Hands a debugging session on a terminal to the program that has line editing. */
#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

#include "base/install.h"
#include "cli-debug.h"

int
cli_debug_on_terminal (const Cli *cli)
{
  g_autofree char *path = install_program_path ("psect-terminal");

  execv (path, cli->argv);
  return cli_fail (cli, CLI_EXIT_BAD_INPUT, _ ("cannot start %s: %s"), path, g_strerror (errno));
}
