/* Standard input as a machine's console. */
#pragma once

#include "machine/machine.h"

typedef struct
{
  Machine *machine;
  gboolean is_terminal;
  gboolean has_ended;
} Console;

/* On a terminal each key then goes straight to the program, unechoed, until the console is closed
 * or a signal ends the command. */
Console console_open (Machine *machine);
void console_close (Console *console);

/* Gives the machine what has been typed. If the program IS_WAITING, so does this. */
void console_feed (Console *console, gboolean is_waiting);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Console, console_close)
