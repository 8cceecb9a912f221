/* Remembers the fast loop's handler for each address, for as long as the bytes and marks allow.
 * Operands are always read from memory, so patching one costs nothing. */
#include "cpu-private.h"

/* A byte that the program has changed this often is no longer worth decoding ahead. */
#define REWRITES_LIMIT 8

void
cpu_prepare_handlers (Cpu *cpu)
{
  cpu->model->run_fast (cpu, &cpu->labels);

  CpuHandler undecoded = cpu->labels.undecoded;
  for (guint i = 0; i < G_N_ELEMENTS (cpu->handlers); i++)
    cpu->handlers[i] = undecoded;
}

gboolean
cpu_is_plain_code (const Cpu *cpu, guint address)
{
  for (guint i = 0; i < ISA_MAX_INSTRUCTION_SIZE; i++)
    if (cpu->marks[address + i] & CPU_MARK_BUS_READ)
      return FALSE;
  return !(cpu->marks[address] & CPU_MARKS_ON_EXECUTE);
}

gboolean
cpu_claim (Cpu *cpu, guint address, guint size)
{
  for (guint i = address; i < address + size; i++)
    if (cpu->rewrites[i] >= REWRITES_LIMIT)
      return FALSE;
  for (guint i = address; i < address + size; i++)
    cpu->marks[i] |= CPU_MARK_DECODED;
  return TRUE;
}

void
cpu_decode (Cpu *cpu, guint16 address)
{
  cpu->is_page_decoded[address >> 8] = TRUE;
  cpu->handlers[address] = cpu_is_plain_code (cpu, address)
                               ? cpu->model->choose_handler (cpu, address)
                               : cpu->labels.decline;
}

/* Drops every handler that may depend on a byte from START up to END. */
static void
drop_handlers (Cpu *cpu, guint start, guint end)
{
  CpuHandler undecoded = cpu->labels.undecoded;

  for (guint address = start - MIN (start, CPU_HANDLER_REACH - 1); address < end;)
    {
      guint page_end = MIN ((address | 0xFF) + 1, end);

      if (cpu->is_page_decoded[address >> 8])
        for (guint i = address; i < page_end; i++)
          cpu->handlers[i] = undecoded;
      address = page_end;
    }
}

void
cpu_note_rewrite (Cpu *cpu, guint16 address)
{
  if (cpu->rewrites[address] < REWRITES_LIMIT)
    cpu->rewrites[address]++;
  cpu->marks[address] &= ~CPU_MARK_DECODED;
  drop_handlers (cpu, address, address + 1);
}

void
cpu_memory_changed (Cpu *cpu, guint16 start, guint32 size)
{
  if (size > 1 || cpu->marks[start] & CPU_MARK_DECODED)
    drop_handlers (cpu, start, MIN (start + size, CPU_ADDRESSES));
}

static void
change_marks (Cpu *cpu, guint start, guint32 size, guint8 marks, guint8 values)
{
  guint end = MIN (start + size, CPU_ADDRESSES);
  guint8 changed = 0;

  for (guint i = start; i < end; i++)
    {
      guint8 change = (cpu->marks[i] ^ values) & marks;

      cpu->marks[i] ^= change;
      changed |= change;
    }
  if (changed & (CPU_MARK_BUS_READ | CPU_MARKS_ON_EXECUTE))
    drop_handlers (cpu, start, end);
}

void
cpu_mark (Cpu *cpu, guint16 start, guint32 size, guint marks)
{
  change_marks (cpu, start, size, marks, marks);
}

void
cpu_unmark (Cpu *cpu, guint16 start, guint32 size, guint marks)
{
  change_marks (cpu, start, size, marks, 0);
}
