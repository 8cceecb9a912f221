/* Modules made of random parts, for property tests. */
#pragma once

#include "obj/module.h"

/* Any module at all. */
ObjModule *random_module_new (GRand *rand);

/* Module INDEX of COUNT that link together anywhere from $0100 to $8000. */
ObjModule *random_module_new_linkable (GRand *rand, CpuKind cpu, guint index, guint count);
