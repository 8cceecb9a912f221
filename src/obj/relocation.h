/* The one place where a relocation becomes bytes, for the assembler, the linker and the loader. */
#pragma once

#include "obj/module.h"

static inline guint
obj_relocation_get_size (const ObjRelocation *relocation)
{
  return relocation->field == OBJ_FIELD_WORD ? 2 : 1;
}

/* The value of the field at ADDRESS when its target is at TARGET, before it is cut to width.
 * Addresses wrap, so a distance is this value as a gint16. */
guint16 obj_relocation_compute (const ObjRelocation *relocation, guint16 target, guint16 address);

/* Stores that value in FIELD, and says whether it fits. */
gboolean obj_relocation_apply (const ObjRelocation *relocation, CpuKind cpu, guint16 target,
                               guint16 address, guint8 *field);

/* Stores what FIELD holds until it is linked: the addend, cut to width. */
void obj_relocation_store_addend (const ObjRelocation *relocation, CpuKind cpu, guint8 *field);

/* The byte or word that FIELD holds now. */
guint16 obj_relocation_fetch (const ObjRelocation *relocation, CpuKind cpu, const guint8 *field);

/* "relative" for an internal symbol, "absolute" or "pc-relative" for an external one, or
 * "partition". */
const char *obj_relocation_get_kind_name (const ObjRelocation *relocation);

/* The name of the psect, external or partition that it points at. MODULE owns the result. */
const char *obj_relocation_get_target_name (const ObjRelocation *relocation,
                                            const ObjModule *module);

/* "word", "byte", "low", "high" or "direct" */
const char *obj_field_name (ObjField field);
