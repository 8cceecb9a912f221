#include "program.h"

#include <glib/gi18n.h>
#include <string.h>

#include "address-sort.h"
#include "base/name-table.h"
#include "obj/relocation.h"

/* Symbols by name in any letter case. It is built on first use, since most builds never ask. */
typedef struct
{
  NameTable first;            /* name → the first ProgramSymbol so named */
  const ProgramSymbol **next; /* for each symbol, the next one so named */
} NameIndex;

Program *
program_new (const char *name, CpuKind cpu)
{
  Program *program = g_atomic_rc_box_new0 (Program);

  program->name = arena_strdup (&program->strings, name);
  program->cpu = cpu;
  return program;
}

Program *
program_ref (Program *program)
{
  return g_atomic_rc_box_acquire (program);
}

static void
name_index_free (gpointer data)
{
  NameIndex *index = data;

  name_table_clear (&index->first);
  g_free (index->next);
  g_free (index);
}

static void
program_clear (gpointer data)
{
  Program *program = data;

  vector_foreach (module, &program->modules)
    g_clear_pointer (&module->object, obj_module_unref);
  vector_clear (&program->segments);
  vector_clear (&program->overlaps);
  vector_clear (&program->modules);
  vector_clear (&program->blocks);
  vector_clear (&program->symbols);
  vector_clear (&program->lines);
  vector_clear (&program->relocations);
  vector_clear (&program->partitions);
  vector_clear (&program->tests);
  vector_clear (&program->expectations);
  arena_clear (&program->strings);
  g_clear_pointer (&program->name_index, name_index_free);
}

void
program_unref (Program *program)
{
  g_atomic_rc_box_release_full (program, program_clear);
}

void
program_add_bytes (Program *program, guint16 address, const guint8 *data, guint32 length)
{
  if (length == 0)
    return;
  memcpy (program->bytes + address, data, length);
  *vector_push (&program->segments) = (AddressRange){ address, length };
}

static void
join_segments (Program *program)
{
  AddressRange *last = program->segments.items;

  vector_foreach (segment, &program->segments)
    if (segment->start <= address_range_end (*last))
      last->size = MAX (last->size, address_range_end (*segment) - last->start);
    else
      *++last = *segment;
  if (program->segments.len > 0)
    program->segments.len = last + 1 - program->segments.items;
}

/* The block around ADDRESS, or failing any blocks the segment; empty if there is none. */
static AddressRange
find_surroundings (const Program *program, guint16 address)
{
  if (program->blocks.len > 0)
    {
      const ProgramBlock *block = program_find_block (program, address);

      return block ? block->range : (AddressRange){ 0 };
    }
  if (program->segments.len == 0)
    return (AddressRange){ 0, ADDRESS_SPACE };
  if (!program_has_byte (program, address))
    return (AddressRange){ 0 };
  return program->segments.items[address_search (&program->segments, start, address) - 1];
}

static void
measure_labels (Program *program)
{
  AddressRange around = { 0 };
  guint32 here = ADDRESS_SPACE, next = ADDRESS_SPACE;

  for (guint i = program->symbols.len; i-- > 0;)
    {
      ProgramSymbol *symbol = &program->symbols.items[i];

      if (symbol->kind != OBJ_SYMBOL_LABEL)
        continue;
      if (symbol->address < here)
        {
          next = here;
          here = symbol->address;
          if (!address_range_holds (around, here))
            around = find_surroundings (program, here);
        }

      /* Where only the symbols are known, nothing says how far the last one reaches. */
      gboolean is_endless = next == ADDRESS_SPACE && !program->blocks.len && !program->segments.len;

      if (symbol->size == 0 && around.size > 0 && !is_endless)
        symbol->size = MIN (next, address_range_end (around)) - here;
    }
}

void
program_finish (Program *program)
{
  address_sort (&program->segments, start);
  address_sort (&program->blocks, range.start);
  address_sort (&program->symbols, address);
  address_sort (&program->lines, address);
  join_segments (program);
  measure_labels (program);
  vector_foreach (line, &program->lines)
    program->longest_line = MAX (program->longest_line, line->line->size);
  g_clear_pointer (&program->name_index, name_index_free);
}

/* The label that FIELD points at, if it has one; else its external, partition or psect. */
static const char *
name_target (const ObjModule *object, const ObjRelocation *field)
{
  if (field->target_kind == OBJ_TARGET_PSECT)
    vector_foreach (symbol, &object->symbols)
      if (symbol->psect == field->target && symbol->offset == field->addend)
        return symbol->name;
  return obj_relocation_get_target_name (field, object);
}

gboolean
program_apply_relocation (Program *program, const ProgramRelocation *relocation,
                          Diagnostics *diagnostics)
{
  const ObjRelocation *field = relocation->relocation;
  const ObjModule *object = program->modules.items[relocation->module].object;

  if (G_LIKELY (obj_relocation_apply (field, object->cpu, relocation->target, relocation->address,
                                      program->bytes + relocation->address)))
    return TRUE;
  if (diagnostics_is_full (diagnostics))
    return FALSE;

  const char *name = name_target (object, field);
  guint16 value = obj_relocation_compute (field, relocation->target, relocation->address);
  SourcePos pos = obj_module_locate (object, field->pos);
  Diagnostic *error;

  if (field->is_pc_relative)
    error =
        diagnostics_error (diagnostics, pos,
                           _ ("“%s” is %d bytes away, out of the range of a short branch or 8-bit "
                              "offset (-128 to 127); use the long form"),
                           name, (gint16) value);
  else if (field->field == OBJ_FIELD_DIRECT)
    error =
        diagnostics_error (diagnostics, pos,
                           _ ("the address $%04X, from “%s”, is outside direct page $%02X; use an "
                              "extended address, or place the psect in that page"),
                           value, name, field->page);
  else
    error = diagnostics_error (
        diagnostics, pos, _ ("the value $%04X, from “%s”, does not fit in a byte"), value, name);
  if (pos.line == 0)
    diagnostic_add_note (error, pos, _ ("the field is at offset $%04X in the module’s .%s"),
                         field->offset, obj_psect_name (field->psect));
  return FALSE;
}

AddressRange
program_get_extent (const Program *program)
{
  if (program->segments.len == 0)
    return (AddressRange){ 0 };

  guint16 start = program->segments.items[0].start;
  guint32 end = address_range_end (program->segments.items[program->segments.len - 1]);

  return (AddressRange){ start, end - start };
}

gboolean
program_has_byte (const Program *program, guint16 address)
{
  guint count = address_search (&program->segments, start, address);

  return count > 0 && address_range_holds (program->segments.items[count - 1], address);
}

/* Space that is only reserved, as for a structure's offsets, may lie under bytes. The bytes win,
 * here and among blocks. */
const ProgramLine *
program_find_line (const Program *program, guint16 address)
{
  const ProgramLine *reserved = NULL;

  for (guint i = address_search (&program->lines, address, address); i-- > 0;)
    {
      const ProgramLine *line = &program->lines.items[i];
      guint32 distance = address - line->address;

      if (distance >= program->longest_line)
        break;
      if (distance >= line->line->size)
        continue;
      if (line->line->kind != OBJ_LINE_RESERVED || !program_has_byte (program, address))
        return line;
      reserved = reserved ? reserved : line;
    }
  return reserved;
}

const ProgramBlock *
program_find_block (const Program *program, guint16 address)
{
  const ProgramBlock *reserved = NULL;

  for (guint i = address_search (&program->blocks, range.start, address); i-- > 0;)
    {
      const ProgramBlock *block = &program->blocks.items[i];

      if (!address_range_holds (block->range, address))
        continue;
      if (block->has_bytes || !program_has_byte (program, address))
        return block;
      reserved = reserved ? reserved : block;
    }
  return reserved;
}

const ProgramSymbol *
program_find_label (const Program *program, guint16 address)
{
  AddressRange around = find_surroundings (program, address);
  const ProgramSymbol *best = NULL;

  for (guint i = address_search (&program->symbols, address, address); i-- > 0;)
    {
      const ProgramSymbol *symbol = &program->symbols.items[i];

      if (!address_range_holds (around, symbol->address)
          || (best && symbol->address < best->address))
        break;
      /* Of several at one address, a global; else the last, since the others often mark the end
       * of what came before. */
      if (symbol->kind == OBJ_SYMBOL_LABEL && (!best || symbol->is_global > best->is_global))
        best = symbol;
    }
  return best;
}

static gboolean
line_comes_from (const Program *program, const ProgramLine *line, const char *path, guint number)
{
  const ObjModule *object = program->modules.items[line->module].object;
  SourcePos pos = line->line->pos;

  for (guint32 call = line->line->call; pos.line != number || pos.path != path;)
    {
      if (call == 0)
        return FALSE;
      pos = object->calls.items[call - 1].pos;
      call = object->calls.items[call - 1].caller;
    }
  return TRUE;
}

GPtrArray *
program_list_lines_from (const Program *program, const char *path, guint line)
{
  GPtrArray *found = g_ptr_array_new ();

  vector_foreach (each, &program->lines)
    if (line_comes_from (program, each, path, line))
      g_ptr_array_add (found, each);
  return found;
}

static const NameIndex *
get_name_index (const Program *program)
{
  gpointer *location = (gpointer *) &program->name_index;

  if (g_once_init_enter (location))
    {
      NameIndex *index = g_new0 (NameIndex, 1);

      index->first.ignore_case = TRUE;
      index->next = g_new (const ProgramSymbol *, program->symbols.len);
      for (guint i = program->symbols.len; i-- > 0;)
        {
          ProgramSymbol *symbol = &program->symbols.items[i];
          NameEntry *entry = name_table_add (&index->first, symbol->name, strlen (symbol->name));

          index->next[i] = entry->value;
          entry->value = symbol;
        }
      g_once_init_leave (location, index);
    }
  return *location;
}

const ProgramSymbol *
program_lookup_symbol (const Program *program, const char *name, int module)
{
  const NameIndex *index = get_name_index (program);
  const ProgramSymbol *best = NULL;
  int best_rank = -1;

  for (const ProgramSymbol *symbol = name_table_lookup (&index->first, name, strlen (name)); symbol;
       symbol = index->next[symbol - program->symbols.items])
    {
      int rank = 4 * g_str_equal (symbol->name, name)
                 + 2 * (module >= 0 && symbol->module == module) + symbol->is_global;

      if (rank > best_rank)
        {
          best = symbol;
          best_rank = rank;
        }
    }
  return best;
}

const ProgramSymbol *
program_find_target (const Program *program, const ProgramRelocation *relocation)
{
  const ObjRelocation *field = relocation->relocation;
  const ObjModule *object = program->modules.items[relocation->module].object;
  const ProgramSymbol *symbol = NULL;

  if (field->target_kind == OBJ_TARGET_EXTERNAL)
    symbol = program_lookup_symbol (program, obj_relocation_get_target_name (field, object),
                                    relocation->target_module);
  else if (field->target_kind == OBJ_TARGET_PSECT)
    symbol = program_find_label (program, relocation->target + field->addend);
  return symbol && symbol->module == relocation->target_module
                 && symbol->psect == relocation->target_psect
             ? symbol
             : NULL;
}

guint16
program_get_base (const Program *program, guint module, Psect psect)
{
  return program->modules.items[module].bases[psect];
}
