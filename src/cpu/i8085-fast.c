/* The 8085's fast loop. */
#include "fast-loop.h"

#include "i8085-instructions.h"

CpuFastExit
i8085_run_fast (Cpu *cpu, CpuLabels *out_labels)
{
  /* clang-format off */
  static const CpuHandler labels[256] = {
#define LABEL(fields, name, base) [(base) + (fields)] = &&name##_##fields,
#define MNEMONIC(name, base, mode, ...) I8085_EACH_##mode (LABEL, name, base)
#include "isa/i8085.def"
  };

  FAST_ENTER (labels);

#define HANDLER(fields, name, base)                                                                \
name##_##fields:                                                                                   \
  FAST_STEP (goto decline, next.pc++, run_##name (&next, (base) + (fields)));                           \
  FAST_DISPATCH ();
#define MNEMONIC(name, base, mode, ...) I8085_EACH_##mode (HANDLER, name, base)
#include "isa/i8085.def"

live:
  goto *labels[core.memory[core.pc]];

  FAST_LEAVE ();
  /* clang-format on */
}

CpuHandler
i8085_choose_handler (Cpu *cpu, guint16 address)
{
  return cpu_claim (cpu, address, 1) ? cpu->labels.own[cpu->memory[address]] : cpu->labels.live;
}
