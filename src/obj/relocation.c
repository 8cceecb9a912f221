#include "relocation.h"

#include "isa/isa.h"

static void
store (const ObjRelocation *relocation, CpuKind cpu, guint16 value, guint8 *field)
{
  if (relocation->field == OBJ_FIELD_WORD)
    isa_split_word (isa_get (cpu), value, field);
  else
    field[0] = relocation->field == OBJ_FIELD_HIGH ? value >> 8 : value;
}

static gboolean
fits (const ObjRelocation *relocation, guint16 value)
{
  if (relocation->field == OBJ_FIELD_DIRECT)
    return value >> 8 == relocation->page;
  if (relocation->field == OBJ_FIELD_BYTE)
    return (gint16) value >= G_MININT8
           && (gint16) value <= (relocation->is_pc_relative ? G_MAXINT8 : G_MAXUINT8);
  return TRUE;
}

guint16
obj_relocation_compute (const ObjRelocation *relocation, guint16 target, guint16 address)
{
  guint16 value = target + (guint32) relocation->addend;

  if (relocation->is_pc_relative)
    value -= address + obj_relocation_get_size (relocation);
  return value;
}

gboolean
obj_relocation_apply (const ObjRelocation *relocation, CpuKind cpu, guint16 target, guint16 address,
                      guint8 *field)
{
  guint16 value = obj_relocation_compute (relocation, target, address);

  store (relocation, cpu, value, field);
  return fits (relocation, value);
}

void
obj_relocation_store_addend (const ObjRelocation *relocation, CpuKind cpu, guint8 *field)
{
  store (relocation, cpu, relocation->addend, field);
}

guint16
obj_relocation_fetch (const ObjRelocation *relocation, CpuKind cpu, const guint8 *field)
{
  if (relocation->field != OBJ_FIELD_WORD)
    return field[0];
  return isa_join_word (isa_get (cpu), field[0], field[1]);
}

const char *
obj_relocation_get_kind_name (const ObjRelocation *relocation)
{
  if (relocation->target_kind == OBJ_TARGET_EXTERNAL)
    return relocation->is_pc_relative ? "pc-relative" : "absolute";
  return relocation->target_kind == OBJ_TARGET_PARTITION ? "partition" : "relative";
}

const char *
obj_relocation_get_target_name (const ObjRelocation *relocation, const ObjModule *module)
{
  if (relocation->target_kind == OBJ_TARGET_EXTERNAL)
    return module->externals.items[relocation->target].name;
  if (relocation->target_kind == OBJ_TARGET_PARTITION)
    return module->partitions.items[relocation->target].name;
  return obj_psect_name (relocation->target);
}

const char *
obj_field_name (ObjField field)
{
  static const char *const names[] = { "word", "byte", "low", "high", "direct" };

  return names[field];
}
