/* Standard input as a machine's console. */
#pragma once

#include "machine/machine.h"

typedef struct
{
  Machine *machine;
  gboolean is_terminal;
  gboolean has_ended;
  guint64 bytes_read;
} CliConsole;

/* On a terminal each key then goes straight to the program, unechoed, until the console is closed
 * or a signal ends the command. */
CliConsole cli_console_open (Machine *machine);
void cli_console_close (CliConsole *console);

/* Gives the machine what has been typed. If the program IS_WAITING, so does this. */
void cli_console_feed (CliConsole *console, gboolean is_waiting);

/* Whether the machine still has all of its input, so that the run can be replayed. */
gboolean cli_console_can_replay (const CliConsole *console);
