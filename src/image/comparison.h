/* What grew and what moved between two maps. */
#pragma once

#include "image/program.h"

typedef enum
{
  DIFFERENCE_PSECT,
  DIFFERENCE_MODULE,
  DIFFERENCE_SYMBOL,
} DifferenceKind;

/* Its strings belong to the programs. */
typedef struct
{
  DifferenceKind kind;
  const char *name;
  const char *module; /* of a symbol; may be NULL */
  SourcePos pos;
  gboolean is_before; /* whether the first program has it */
  gboolean is_after;
  AddressRange before; /* for a module, its entry point and the size of all its blocks */
  AddressRange after;
} Difference;

/* A Difference for each psect, module and symbol that came, went, moved or changed its size. Unref
 * the result. */
GArray *program_compare (const Program *before, const Program *after);
