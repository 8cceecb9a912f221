/* Finds what ties a program to its address, by building it at others and comparing the bytes. */
#include <glib/gi18n.h>

#include "build-private.h"

/* One distance can miss an operand that keeps only some bits of an address; between them these
 * change every bit. */
static const guint16 distances[] = { 0x0101, 0x0055, 0x2AAA, 0x54FF, 0x8000 };

/* Whether everything that moves stays inside the address space. */
static gboolean
can_move (const Program *program, int distance)
{
  vector_foreach (block, &program->blocks)
    {
      int start = block->range.start + distance;

      if ((block->psect != PSECT_ABS || block->has_bytes)
          && (start < 0 || start + block->range.size > ADDRESS_SPACE))
        return FALSE;
    }
  return TRUE;
}

static gboolean
bytes_differ (const Program *first, guint16 address, const Program *second, guint16 other_address,
              guint32 size)
{
  for (guint32 i = 0; i < size; i++)
    if (first->bytes[(guint16) (address + i)] != second->bytes[(guint16) (other_address + i)])
      return TRUE;
  return FALSE;
}

/* TIED has a flag for each of the module's lines. */
static void
compare_lines (const Program *first, const Program *second, guint module, guint8 *tied)
{
  const ObjModule *here = first->modules.items[module].object;
  const ObjModule *there = second->modules.items[module].object;
  guint16 bases[PSECT_COUNT][2];

  for (Psect psect = 0; psect < PSECT_COUNT; psect++)
    {
      bases[psect][0] = program_get_base (first, module, psect);
      bases[psect][1] = program_get_base (second, module, psect);
    }
  for (guint i = 0; i < here->lines.len; i++)
    {
      const ObjLine *line = &here->lines.items[i];
      const ObjLine *other = i < there->lines.len ? &there->lines.items[i] : NULL;

      /* Once the two builds take different paths, their later lines no longer pair up. */
      if (!other || other->pos.line != line->pos.line || other->pos.path != line->pos.path)
        {
          tied[i] = TRUE;
          return;
        }
      if (line->kind != OBJ_LINE_RESERVED)
        tied[i] |= line->size != other->size
                   || bytes_differ (first, bases[line->psect][0] + line->offset, second,
                                    bases[other->psect][1] + other->offset, line->size);
    }
}

/* An object with no lines shows its ties in its relocation table. */
static void
report_bare_objects (Build *build)
{
  const Program *program = build->program;

  vector_foreach (field, &program->relocations)
    {
      const ObjModule *object = program->modules.items[field->module].object;
      gboolean target_moves = field->target_psect != PSECT_ABS;

      if (object->lines.len == 0 && field->relocation->target_kind != OBJ_TARGET_PARTITION
          && target_moves != (field->relocation->is_pc_relative != 0))
        diagnostics_error (build->diagnostics, (SourcePos){ object->path },
                           _ ("the field at $%04X depends on where the program is"),
                           field->address);
    }
}

/* Absolute bytes have no table, and in an object they cannot be assembled again. The copy loader
 * takes them on trust, as it does an image. */
static void
report_absolute_objects (Build *build)
{
  const ObjModule *reported = NULL;

  vector_foreach (block, &build->program->blocks)
    {
      const ObjModule *object = build->program->modules.items[block->module].object;

      if (block->psect != PSECT_ABS || !block->has_bytes || !obj_module_is_from_object (object)
          || object == reported)
        continue;
      reported = object;
      diagnostics_add (build->diagnostics,
                       build->flags & BUILD_CHECK_PIC ? SEVERITY_ERROR : SEVERITY_WARNING,
                       (SourcePos){ object->path },
                       _ ("only its source can show whether the absolute bytes at $%04X depend on "
                          "where they are"),
                       block->range.start);
    }
}

static void
report_lines (Build *build, const ObjModule *module, const guint8 *tied)
{
  SourcePos last = { 0 };

  for (guint i = 0; i < module->lines.len; i++)
    {
      const ObjLine *line = &module->lines.items[i];
      SourcePos pos = tied[i] ? obj_module_get_line_pos (module, line) : last;

      if (pos.path == last.path && pos.line == last.line)
        continue;
      last = pos;

      Diagnostic *diagnostic = diagnostics_error (
          build->diagnostics, pos, _ ("the bytes of this line depend on where the program is"));

      if (line->call)
        diagnostic_add_note (diagnostic, line->pos, _ ("they come from this line of the macro"));
    }
}

void
build_check_pic (Build *build, const Cancel *cancel)
{
  const Program *program = build->program;
  g_autoptr (GPtrArray) tied = g_ptr_array_new_with_free_func (g_free);
  guint tried = 0;

  vector_foreach (module, &program->modules)
    g_ptr_array_add (tied, g_malloc0 (module->object->lines.len));

  for (guint i = 0; i < G_N_ELEMENTS (distances) && !cancel_is_requested (cancel); i++)
    {
      int distance = can_move (program, distances[i]) ? distances[i] : -distances[i];

      if (!can_move (program, distance))
        continue;

      g_autoptr (Build) moved =
          build_new_variation (build, &(Variation){ NULL, distance, distance }, cancel);

      if (!moved->program || moved->program->modules.len != program->modules.len)
        continue;
      for (guint module = 0; module < tied->len; module++)
        compare_lines (program, moved->program, module, tied->pdata[module]);
      tried++;
    }

  if (!tried)
    build_fail (build, _ ("the program spans all of memory, so it cannot move"));
  for (guint module = 0; module < tied->len; module++)
    report_lines (build, program->modules.items[module].object, tied->pdata[module]);
  report_bare_objects (build);
  report_absolute_objects (build);
}
