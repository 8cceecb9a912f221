/* How a CPU with no PC-relative addressing runs anywhere: an instruction whose operand depends on
 * the origin becomes a site, which calls a runtime at a fixed address and holds an offset. */
#pragma once

#include "isa/isa.h"

#define PIC_MAX_SITE_SIZE 6
#define PIC_DEFAULT_RUNTIME 57900

struct _IsaPic
{
  const char *runtime_source; /* under the data folder; it takes its origin from PIC_RUNTIME */
  guint runtime_size;

  /* Writes the site for the three-byte instruction OPCODE and returns its size. Its last two bytes
   * are left for the offset: the operand, less the address of the first of those two. */
  guint (*encode) (guint8 opcode, guint16 runtime, guint8 *out_site);

  /* Once the offset is in place, points the site at a quicker routine if there is one. Its size and
   * meaning stay the same, so a site whose offset only the linker knows can do without. */
  void (*tune) (guint8 *site, guint16 runtime);

  /* If the PIC_MAX_SITE_SIZE BYTES from ADDRESS begin with a site, gives the instruction that it
   * stands for, with the real operand, the site's size and the cycles that the site takes. */
  gboolean (*decode) (const guint8 *bytes, guint16 address, guint16 runtime,
                      IsaInstruction *out_instruction);
};
