/* The listing: each line with its address, bytes and cycles, and errors where they belong. */
#pragma once

#include "asm/asm.h"
#include "image/program.h"

/* ASSEMBLY needs its statements. With a PROGRAM that holds its module, addresses and bytes are the
 * linked ones. */
void asm_listing_append (GString *out, const Assembly *assembly, const Program *program);
