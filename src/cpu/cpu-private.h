/* What the run loop in cpu.c shares with each CPU's two loops. */
#pragma once

#include "cpu/cpu.h"

#define CPU_ADDRESSES 0x10000

/* Marks a byte from which one of the fast loop's handlers was chosen. */
#define CPU_MARK_DECODED (1 << 6)
#define CPU_MARKS_ON_READ (CPU_MARK_BUS_READ | CPU_MARK_READ)
#define CPU_MARKS_ON_WRITE (CPU_MARK_BUS_WRITE | CPU_MARK_WRITE | CPU_MARK_DECODED)
#define CPU_MARKS_ON_EXECUTE (CPU_MARK_BUS_EXECUTE | CPU_MARK_EXECUTE)

/* No handler depends on more bytes than this, from its own address on. */
#define CPU_HANDLER_REACH 8

/* A label in the fast loop. */
typedef const void *CpuHandler;

typedef enum
{
  CPU_FAST_DONE,      /* it got to its deadline, or a callback has ended it */
  CPU_FAST_UNDECODED, /* the next instruction has no handler yet */
  CPU_FAST_DECLINED,  /* the next instruction needs the careful loop */
} CpuFastExit;

/* The labels that every fast loop has, and those that are its own. */
typedef struct
{
  CpuHandler undecoded;
  CpuHandler decline;
  CpuHandler live; /* decodes afresh each time, for code that keeps being rewritten */
  const CpuHandler *own;
} CpuLabels;

typedef struct
{
  const char *const *line_names; /* NULL ends them */
  guint8 interrupt_lines;
  guint8 latched_lines; /* whose request outlasts the signal */
  guint8 masks_at_reset;
  guint16 flags_at_reset;

  /* Runs plain code, and never calls the observer. Given OUT_LABELS, it only fills them in. */
  CpuFastExit (*run_fast) (Cpu *cpu, CpuLabels *out_labels);

  /* The handler for the code at ADDRESS. It passes the bytes that it goes by to cpu_claim(). */
  CpuHandler (*choose_handler) (Cpu *cpu, guint16 address);

  /* Runs one instruction, then more until the deadline or an execute mark. */
  void (*run_carefully) (Cpu *cpu);

  /* Takes an interrupt or wakes up, if one is due. */
  gboolean (*interrupt) (Cpu *cpu);
  gboolean (*can_wake) (const CpuState *state, guint line);
  void (*return_to_caller) (Cpu *cpu);
  void (*jump_to_reset) (Cpu *cpu);
} CpuModel;

struct _Cpu
{
  CpuState *state;
  guint8 *memory;
  guint64 deadline;      /* of the loop that is running; setting it to 0 gets back to cpu_run() */
  guint64 fast_deadline; /* from which the fast loop's clock counts, so no callback changes it */
  CpuStop stop;
  gboolean watches_flow;
  CpuObserver observer;
  CpuBus bus;
  const Isa *isa;
  const CpuModel *model;
  CpuLabels labels; /* zeroed until the fast loop first runs */

  /* Where an instruction that takes two handlers began. */
  gsize split_pc;
  gint64 split_clock;

  volatile guint loop_target; /* volatile, or core_jump() would be optimized away */
  guint8 turns[256];          /* for a CPU to share out copies of a handler */

  guint8 is_page_decoded[CPU_ADDRESSES >> 8];
  guint8 rewrites[CPU_ADDRESSES]; /* how often the program has changed each decoded byte */

  /* Past the end, everything is marked: the fast loop leaves wrapping round to the careful one. */
  guint8 marks[CPU_ADDRESSES + CPU_HANDLER_REACH];
  CpuHandler handlers[CPU_ADDRESSES + 1];
};

static inline void
cpu_count_read (Cpu *cpu, guint16 address)
{
  if (cpu->observer.counts)
    cpu->observer.counts->reads[address]++;
}

static inline void
cpu_count_write (Cpu *cpu, guint16 address)
{
  if (cpu->observer.counts)
    cpu->observer.counts->writes[address]++;
}

extern const CpuModel m6809_model;
extern const CpuModel i8085_model;

CpuFastExit m6809_run_fast (Cpu *cpu, CpuLabels *out_labels);
CpuHandler m6809_choose_handler (Cpu *cpu, guint16 address);
CpuFastExit i8085_run_fast (Cpu *cpu, CpuLabels *out_labels);
CpuHandler i8085_choose_handler (Cpu *cpu, guint16 address);

/* cpu.c */

void cpu_stop (Cpu *cpu, CpuStop stop);
guint8 cpu_fetch_from_bus (Cpu *cpu, guint16 address);
void cpu_report_flow (Cpu *cpu, const CpuFlow *flow);

/* handlers.c */

void cpu_prepare_handlers (Cpu *cpu);
void cpu_decode (Cpu *cpu, guint16 address);

/* Whether the fast loop may run an instruction at ADDRESS. */
gboolean cpu_is_plain_code (const Cpu *cpu, guint address);

/* Has a change to these bytes drop the handlers near them. Refuses bytes that keep changing. */
gboolean cpu_claim (Cpu *cpu, guint address, guint size);

/* The program has changed a decoded byte. */
void cpu_note_rewrite (Cpu *cpu, guint16 address);
