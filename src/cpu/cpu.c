/* Shares a run between a CPU's fast loop and its careful one, and serves the marked addresses. */
#include "cpu-private.h"

#include "fast-clock.h"

/* A run this short is over before the fast loop has paid for setting it up. */
#define SHORT_RUN 4

static const CpuModel *
get_model (CpuKind kind)
{
  static const CpuModel *const models[CPU_KIND_COUNT] = {
    [CPU_6809] = &m6809_model,
    [CPU_8085] = &i8085_model,
  };

  return models[kind];
}

Cpu *
cpu_new (CpuKind kind, CpuState *state, const CpuBus *bus)
{
  Cpu *cpu = g_new0 (Cpu, 1);

  cpu->isa = isa_get (kind);
  cpu->model = get_model (kind);
  cpu->bus = *bus;
  cpu->state = state;
  memset (cpu->marks + CPU_ADDRESSES, 0xFF, CPU_HANDLER_REACH);
  *state = (CpuState){
    .slots[ISA_SLOT_FLAGS] = cpu->model->flags_at_reset,
    .masks = cpu->model->masks_at_reset,
    .enabled_at = G_MAXUINT64,
  };
  return cpu;
}

void
cpu_free (Cpu *cpu)
{
  g_free (cpu);
}

const Isa *
cpu_get_isa (const Cpu *cpu)
{
  return cpu->isa;
}

CpuState *
cpu_get_state (Cpu *cpu)
{
  return cpu->state;
}

void
cpu_set_memory (Cpu *cpu, guint8 *memory)
{
  cpu->memory = memory;
  cpu_memory_changed (cpu, 0, CPU_ADDRESSES);
}

void
cpu_set_observer (Cpu *cpu, const CpuObserver *observer)
{
  cpu->observer = observer ? *observer : (CpuObserver){ 0 };
  cpu->watches_flow =
      (cpu->observer.flow || cpu->observer.calls) && !cpu->observer.wants_only_hardware;
}

/* Stopping */

void
cpu_stop (Cpu *cpu, CpuStop stop)
{
  cpu->stop = MAX (cpu->stop, stop);
  cpu->deadline = 0;
}

void
cpu_end_run (Cpu *cpu)
{
  cpu_stop (cpu, CPU_STOP_ENDED);
}

void
cpu_abort (Cpu *cpu)
{
  cpu_stop (cpu, CPU_STOP_ABORTED);
}

/* Accesses */

guint8
cpu_fetch_from_bus (Cpu *cpu, guint16 address)
{
  return cpu->stop == CPU_STOP_ABORTED ? 0 : cpu->bus.read (cpu->bus.data, address);
}

guint8
cpu_read (Cpu *cpu, guint16 address)
{
  guint8 marks = cpu->marks[address];
  guint8 value =
      marks & CPU_MARK_BUS_READ ? cpu_fetch_from_bus (cpu, address) : cpu->memory[address];

  if (cpu->stop == CPU_STOP_ABORTED)
    return value;
  cpu_count_read (cpu, address);
  if (marks & CPU_MARK_READ && cpu->observer.read
      && cpu->observer.read (cpu->observer.data, address, value))
    cpu_stop (cpu, CPU_STOP_OBSERVER);
  return value;
}

static guint8
peek (Cpu *cpu, guint16 address)
{
  if (cpu->marks[address] & CPU_MARK_BUS_READ)
    return cpu->bus.peek (cpu->bus.data, address);
  return cpu->memory[address];
}

void
cpu_write (Cpu *cpu, guint16 address, guint8 value)
{
  guint8 marks = cpu->marks[address];
  gboolean is_observed = marks & CPU_MARK_WRITE && cpu->observer.write;
  guint8 old_value = is_observed ? peek (cpu, address) : 0;

  if (cpu->stop == CPU_STOP_ABORTED)
    return;
  if (marks & CPU_MARK_BUS_WRITE)
    cpu->bus.write (cpu->bus.data, address, value);
  else
    {
      if (marks & CPU_MARK_DECODED)
        cpu_note_rewrite (cpu, address);
      cpu->memory[address] = value;
    }
  if (cpu->stop == CPU_STOP_ABORTED)
    return;
  cpu_count_write (cpu, address);
  if (is_observed && cpu->observer.write (cpu->observer.data, address, old_value, value))
    cpu_stop (cpu, CPU_STOP_OBSERVER);
}

void
cpu_push (Cpu *cpu, guint16 word)
{
  guint16 *sp = &cpu->state->slots[ISA_SLOT_SP];
  guint8 bytes[2];

  isa_split_word (cpu->isa, word, bytes);
  cpu_write (cpu, --*sp, bytes[1]);
  cpu_write (cpu, --*sp, bytes[0]);
}

void
cpu_return (Cpu *cpu)
{
  cpu->model->return_to_caller (cpu);
}

void
cpu_jump_to_reset (Cpu *cpu)
{
  cpu->model->jump_to_reset (cpu);
}

void
cpu_report_flow (Cpu *cpu, const CpuFlow *flow)
{
  const CpuObserver *observer = &cpu->observer;

  if (observer->calls && cpu_calls_follow (observer->calls, flow))
    return;
  if (observer->flow && observer->flow (observer->data, flow))
    cpu_stop (cpu, CPU_STOP_OBSERVER);
}

/* Lines */

int
cpu_find_line (CpuKind kind, const char *name)
{
  const char *const *names = get_model (kind)->line_names;

  for (int i = 0; names[i]; i++)
    if (g_ascii_strcasecmp (names[i], name) == 0)
      return i;
  return -1;
}

void
cpu_set_line (Cpu *cpu, guint line, gboolean is_active)
{
  CpuState *state = cpu->state;
  guint8 bit = 1 << line;

  if (!(state->levels & bit) == !is_active)
    return;
  state->levels ^= bit;
  if (is_active)
    state->requests |= bit & cpu->model->interrupt_lines;
  else
    state->requests &= ~bit | cpu->model->latched_lines;
  cpu->deadline = 0;
}

gboolean
cpu_can_wake (const Cpu *cpu, guint line)
{
  return cpu->model->can_wake (cpu->state, line);
}

/* Running */

/* Returns TRUE if the instruction at the PC is still to be run. */
static gboolean
serve_execute_marks (Cpu *cpu)
{
  CpuState *state = cpu->state;
  guint16 pc = state->slots[ISA_SLOT_PC];
  guint64 began = state->cycles;

  if (cpu->marks[pc] & CPU_MARK_EXECUTE && cpu->observer.execute
      && cpu->observer.execute (cpu->observer.data, pc))
    cpu_stop (cpu, CPU_STOP_OBSERVER);
  else if (cpu->marks[pc] & CPU_MARK_BUS_EXECUTE)
    cpu->bus.execute (cpu->bus.data, pc);
  return cpu->stop == CPU_STOP_LIMIT && state->cycles == began && state->slots[ISA_SLOT_PC] == pc;
}

/* Returns TRUE if it has come to an instruction that needs the careful loop. */
static gboolean
run_fast (Cpu *cpu, guint64 until_cycle)
{
  CpuFastExit exit;

  if (!cpu->labels.undecoded)
    cpu_prepare_handlers (cpu);
  cpu->deadline = cpu->fast_deadline = MIN (until_cycle, cpu->state->cycles + FAST_CLOCK_SPAN);
  while ((exit = cpu->model->run_fast (cpu, NULL)) == CPU_FAST_UNDECODED)
    cpu_decode (cpu, cpu->state->slots[ISA_SLOT_PC]);
  return exit == CPU_FAST_DECLINED;
}

CpuStop
cpu_run (Cpu *cpu, guint64 until_cycle)
{
  CpuState *state = cpu->state;

  cpu->stop = CPU_STOP_LIMIT;
  while (cpu->stop == CPU_STOP_LIMIT && state->cycles < until_cycle)
    {
      guint64 deadline = until_cycle;

      if (G_UNLIKELY (state->requests || state->sleep))
        {
          if (cpu->model->interrupt (cpu))
            continue;
          if (state->sleep)
            return CPU_STOP_ASLEEP;
          if (state->enabled_at == state->cycles)
            deadline = state->cycles + 1;
        }

      if (!cpu->observer.counts && deadline - state->cycles > SHORT_RUN)
        {
          if (!run_fast (cpu, deadline))
            continue;
          deadline = 0;
        }
      cpu->deadline = deadline;
      if (!(cpu->marks[state->slots[ISA_SLOT_PC]] & CPU_MARKS_ON_EXECUTE)
          || serve_execute_marks (cpu))
        cpu->model->run_carefully (cpu);
    }

  /* An abort is over with the run, so that cpu_read() and cpu_write() work between runs. */
  CpuStop stop = cpu->stop;
  cpu->stop = CPU_STOP_LIMIT;
  return stop;
}
