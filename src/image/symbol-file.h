/* .sym and .map files. */
#pragma once

#include "base/diagnostics.h"
#include "image/program.h"

GBytes *sym_file_write (const Program *program);
GBytes *map_file_write (const Program *program);

/* A module's own symbols, at their offsets, as as09 lists them. */
GBytes *sym_file_write_module (const ObjModule *module);

/* Adds what a .sym or .map file says, ours or lwtools', to a program that is not yet shared. */
gboolean symbol_file_read (const char *path, Program *program, Diagnostics *diagnostics);
