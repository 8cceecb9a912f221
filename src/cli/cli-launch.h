/* What the commands that run a program share. */
#pragma once

#include "cli/cli.h"
#include "debug/timeline.h"
#include "project/launch.h"

/* Both print any errors, and then return NULL. */
Machine *cli_new_machine (const Cli *cli, const Build *build);
Debugger *cli_new_debugger (const Cli *cli, const Build *build, const DebugOptions *options);

void cli_print_finding (const Cli *cli, const Build *build, const Finding *finding);

/* Prints those whose keys are not in WARNED, and adds the keys. */
void cli_print_new_findings (const Cli *cli, const Build *build, const Debugger *debugger,
                             GHashTable *warned);

/* Prints the program's OUTPUT, as JSON if that is asked for, and empties it. */
void cli_print_output (const Cli *cli, GString *output);
