#pragma once

/* Code outside the per-CPU files never tests this: it asks the CPU's table (isa.h). */
typedef enum
{
  CPU_UNSTATED,
  CPU_6809,
  CPU_8085,
  CPU_KIND_COUNT,
} CpuKind;
