/* The 6809's fast loop. An indexed instruction takes two handlers: one for its postbyte, which
 * works out the address, and then the one for its opcode. */
#include "fast-loop.h"

#include "m6809-instructions.h"

/* The table of labels holds the opcodes' handlers, then the postbytes' for each size of opcode. */
#define INDEX_LABEL(opcode_size, shape) (M6809_OPCODE_COUNT + ((opcode_size) -1) * 256 + (shape))

/* clang-format off */
#define EACH_DIRECT_SHAPE(X, size, high)                                                           \
  X (size, high##0) X (size, high##1) X (size, high##2) X (size, high##3) X (size, high##4)        \
  X (size, high##5) X (size, high##6) X (size, high##8) X (size, high##9) X (size, high##B)

/* The postbytes that have a handler of their own. The indirect ones share one. */
#define EACH_SHAPE(X, size)                                                                        \
  X (size, 0x00) X (size, 0x20) X (size, 0x40) X (size, 0x60) X (size, 0x8C) X (size, 0x8D)        \
  EACH_DIRECT_SHAPE (X, size, 0x8) EACH_DIRECT_SHAPE (X, size, 0xA)                                \
  EACH_DIRECT_SHAPE (X, size, 0xC) EACH_DIRECT_SHAPE (X, size, 0xE)
/* clang-format on */

/* No legal postbyte is like it, so it has the label of the handler that takes any. */
#define ANY_SHAPE 0xFF

CORE_INLINE guint
get_opcode_size (guint opcode)
{
  return opcode > 0xFF ? 2 : 1;
}

/* NULL for an illegal opcode. */
CORE_INLINE CpuHandler
look_up (const CpuHandler *labels, const guint8 *code)
{
  guint opcode = m6809_read_opcode (code);
  guint size = get_opcode_size (opcode);
  guint postbyte = code[size];

  if (!is_indexed[opcode])
    return labels[opcode];

  guint shape = postbyte & M6809_INDEX_LONG_FORM ? postbyte : postbyte & 0x60;
  CpuHandler handler = labels[INDEX_LABEL (size, shape)];
  return handler ? handler : labels[INDEX_LABEL (size, ANY_SHAPE)];
}

CORE_INLINE void
begin_index (Core *c, guint opcode_size, guint shape)
{
  c->cpu->split_pc = c->pc;
  c->cpu->split_clock = c->clock;
  c->pc += opcode_size;

  guint postbyte = core_fetch (c);
  compute_index (c, postbyte, shape == ANY_SHAPE ? postbyte : shape);
  c->clock -= c->cycles * FAST_CLOCK_SPAN;
}

/* Takes back begin_index(). */
CORE_INLINE void
undo_index (Core *c)
{
  c->pc = c->cpu->split_pc;
  c->clock = c->cpu->split_clock;

  guint postbyte = c->memory[c->pc + 1 + m6809_is_prefix (c->memory[c->pc])];
  step_index (c, postbyte, -get_index_step (postbyte));
}

CORE_INLINE void
begin_operation (Core *c, M6809Mode mode, guint opcode, guint cycles)
{
  c->cycles = cycles;
  if (mode != M6809_INDEXED)
    c->pc += get_opcode_size (opcode);
  else if (G_UNLIKELY (c->cpu->watches_flow))
    {
      Core before = *c;

      undo_index (&before);
      c->start = before.pc;
      c->start_clock = before.clock;
      c->start_sp = before.sp;
    }
}

CpuFastExit
m6809_run_fast (Cpu *cpu, CpuLabels *out_labels)
{
  /* clang-format off */
  static const CpuHandler labels[INDEX_LABEL (3, 0)] = {
#define FORM(name, mode, opcode, ...) [M6809_OPCODE_INDEX (opcode)] = &&name##_##mode,
#define MNEMONIC(name, flow, is_conditional, flags, summary, ...) __VA_ARGS__
#include "isa/m6809.def"
#define LABEL(size, shape) [INDEX_LABEL (size, shape)] = &&index_##size##_##shape,
    EACH_SHAPE (LABEL, 1) LABEL (1, ANY_SHAPE)
    EACH_SHAPE (LABEL, 2) LABEL (2, ANY_SHAPE)
  };

  FAST_ENTER (labels);

#define FORM(name, mode, opcode, least, most)                                                      \
name##_##mode:                                                                                     \
  FAST_STEP (if (M6809_##mode == M6809_INDEXED) goto undo; else goto decline,                      \
             begin_operation (&next, M6809_##mode, opcode, least),                                 \
             op_##name (&next, M6809_##mode));                                                     \
  FAST_DISPATCH ();
#define MNEMONIC(name, flow, is_conditional, flags, summary, ...) __VA_ARGS__
#include "isa/m6809.def"

#define INDEX_HANDLER(size, shape)                                                                 \
index_##size##_##shape:                                                                            \
  FAST_TRY (goto decline, begin_index (&next, size, shape));                                       \
  goto *labels[(size) == 1 ? core.memory[core.start]                                               \
                           : M6809_OPCODE_INDEX (0x1000) + ((core.memory[core.start] & 1) << 8)    \
                               + core.memory[core.start + 1]];
  EACH_SHAPE (INDEX_HANDLER, 1) INDEX_HANDLER (1, ANY_SHAPE)
  EACH_SHAPE (INDEX_HANDLER, 2) INDEX_HANDLER (2, ANY_SHAPE)

live:
  {
    CpuHandler handler = look_up (labels, core.memory + core.pc);

    if (!handler)
      goto decline;
    goto *handler;
  }

undo:
  undo_index (&core);
  goto decline;

  FAST_LEAVE ();
  /* clang-format on */
}

CpuHandler
m6809_choose_handler (Cpu *cpu, guint16 address)
{
  const guint8 *code = cpu->memory + address;
  guint opcode = m6809_read_opcode (code);
  CpuHandler handler = look_up (cpu->labels.own, code);

  /* A push must not be retried after it has overwritten its own postbyte. */
  gboolean has_postbyte = is_indexed[opcode] || opcode == 0x34 || opcode == 0x36;

  if (!handler || !cpu_claim (cpu, address, get_opcode_size (opcode) + has_postbyte))
    return cpu->labels.live;
  return handler;
}
