/* The disassembler. */
#pragma once

#include "image/program.h"

/* Source that states its CPU and dialect, and assembles to PROGRAM's bytes and entry point. Labels
 * come from its symbols where it has them. PROGRAM must have a CPU. Free the result. */
GString *disassembly_format (const Program *program);
