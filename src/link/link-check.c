/* Finds what a link got wrong, such as two things in one place, or one where there is no memory. */
#include <glib/gi18n.h>

#include "image/address-sort.h"
#include "isa/isa.h"
#include "linker.h"
#include "obj/relocation.h"

/* Reporting an overlap searches a module's lines, so the rest are only marked on the map. */
#define OVERLAP_REPORT_LIMIT 100

/* Memory that one module uses in one psect. */
typedef struct
{
  AddressRange range;
  guint32 module;
  guint32 order; /* of emission */
  guint8 psect;
} Claim;

typedef VECTOR (Claim) Claims;

static SourcePos
locate_claim (const Linker *linker, const Claim *claim, guint16 address)
{
  return obj_module_locate_byte (linker_get_object (linker, claim->module), claim->psect,
                                 address
                                     - linker->placements.items[claim->module].bases[claim->psect]);
}

/* The same, when the claim's module emits ADDRESS more than once: the earliest line that does. */
static SourcePos
locate_first_emitter (const Linker *linker, const Claim *claim, guint16 address)
{
  const ObjModule *object = linker_get_object (linker, claim->module);
  guint32 offset = address - linker->placements.items[claim->module].bases[claim->psect];

  vector_foreach (line, &object->lines)
    if (line->psect == claim->psect && line->kind != OBJ_LINE_RESERVED
        && offset - line->offset < line->size)
      return obj_module_get_line_pos (object, line);
  return locate_claim (linker, claim, address);
}

static void
report_overlap (Linker *linker, const Claim *earlier, const Claim *later)
{
  AddressRange both = address_range_intersect (earlier->range, later->range);

  *vector_push (&linker->program->overlaps) = both;
  if (linker->program->overlaps.len > OVERLAP_REPORT_LIMIT)
    return;

  Diagnostic *error = diagnostics_error (
      linker->diagnostics, locate_claim (linker, later, both.start),
      ngettext ("overlap at $%04X for %u byte: .%s of “%s” is on top of .%s of “%s”",
                "overlap at $%04X for %u bytes: .%s of “%s” is on top of .%s of “%s”", both.size),
      both.start, both.size, obj_psect_name (later->psect),
      linker_get_object (linker, later->module)->name, obj_psect_name (earlier->psect),
      linker_get_object (linker, earlier->module)->name);

  diagnostic_add_note (error, locate_first_emitter (linker, earlier, both.start),
                       _ ("$%04X is also used here"), both.start);
}

/* Reports each claim that starts inside another. With ACROSS_PSECTS, only those of different
 * psects; without, only those of one. */
static void
find_overlaps (Linker *linker, Claims *claims, gboolean across_psects)
{
  const Claim *furthest[PSECT_COUNT] = { NULL };

  address_sort (claims, range.start);
  vector_foreach (claim, claims)
    {
      const Claim **own = &furthest[claim->psect];

      for (Psect psect = 0; psect < PSECT_COUNT; psect++)
        {
          const Claim *other = furthest[psect];

          if (other && claim->range.start < address_range_end (other->range)
              && (psect != claim->psect) == across_psects)
            report_overlap (linker, other->order < claim->order ? other : claim,
                            other->order < claim->order ? claim : other);
        }
      if (!*own || address_range_end (claim->range) > address_range_end ((*own)->range))
        *own = claim;
    }
}

static void
add_claim (Claims *claims, AddressRange range, guint module, Psect psect)
{
  Claim claim = { range, module, claims->len, psect };

  if (range.size > 0)
    *vector_push (claims) = claim;
}

static void
claim_chunks (const Linker *linker, Claims *claims, gboolean only_absolute)
{
  for (guint i = 0; i < linker->placements.len; i++)
    vector_foreach (chunk, &linker_get_object (linker, i)->chunks)
      if (chunk->psect == PSECT_ABS || !only_absolute)
        add_claim (claims,
                   linker_clip (linker->placements.items[i].bases[chunk->psect] + chunk->offset,
                                chunk->length),
                   i, chunk->psect);
}

/* The first address of RANGE at which the machine has no memory, or the end of RANGE. */
static guint32
find_gap (const LinkOptions *options, AddressRange range)
{
  guint32 address = range.start;

  for (guint i = 0; i < options->memory_count && address < address_range_end (range);)
    if (address_range_holds (options->memory[i++], address))
      {
        address = address_range_end (options->memory[i - 1]);
        i = 0;
      }
  return MIN (address, address_range_end (range));
}

static void
check_memory (Linker *linker, const Claims *claims)
{
  guint reported_psects = 0;

  vector_foreach (claim, claims)
    {
      guint32 gap = find_gap (linker->options, claim->range);

      if (gap == address_range_end (claim->range) || reported_psects & 1U << claim->psect
          || diagnostics_is_full (linker->diagnostics))
        continue;
      diagnostics_error (linker->diagnostics, locate_claim (linker, claim, gap),
                         _ ("$%04X, in .%s, is outside the memory of machine “%s”"), gap,
                         obj_psect_name (claim->psect), linker->options->machine_name);
      if (claim->psect != PSECT_ABS)
        reported_psects |= 1U << claim->psect;
    }
}

/* Absolute source reserves space to name things: variables that a later `org` fills, a device's
 * registers, or from 0 a structure's offsets. So such space may lie anywhere, and under other
 * absolute bytes. It clashes only with a psect that the linker put there, and then not from 0. */
void
linker_check (Linker *linker)
{
  Claims claims = { 0 };

  claim_chunks (linker, &claims, FALSE);
  find_overlaps (linker, &claims, FALSE);

  claims.len = 0;
  vector_foreach (block, &linker->program->blocks)
    if (block->psect != PSECT_ABS)
      add_claim (&claims, block->range, block->module, block->psect);
  claim_chunks (linker, &claims, TRUE);
  if (linker->options->memory_count > 0)
    check_memory (linker, &claims);
  vector_foreach (block, &linker->program->blocks)
    if (block->psect == PSECT_ABS && !block->has_bytes && block->range.start > 0)
      add_claim (&claims, block->range, block->module, block->psect);
  find_overlaps (linker, &claims, TRUE);
  vector_clear (&claims);
}

static gboolean
ends_converted_line (const ObjModule *object, const ObjRelocation *field)
{
  vector_foreach (line, &object->lines)
    if (line->kind == OBJ_LINE_RELOCATED && line->psect == field->psect
        && line->offset + line->size == field->offset + obj_relocation_get_size (field))
      return TRUE;
  return FALSE;
}

/* Whether OBJECT has a converted instruction among the bytes of PSECT from START to before END. */
static gboolean
has_converted_line (const ObjModule *object, Psect psect, gint32 start, gint32 end)
{
  vector_foreach (line, &object->lines)
    if (line->kind == OBJ_LINE_RELOCATED && line->psect == psect && line->offset < end
        && (gint32) (line->offset + line->size) > start)
      return TRUE;
  return FALSE;
}

/* The assembler converts every use of an external, since it cannot know what lies there. */
void
linker_check_converted_target (Linker *linker, const ProgramRelocation *entry)
{
  const ObjModule *object = linker_get_object (linker, entry->module);
  const ObjRelocation *field = entry->relocation;
  const Isa *isa = isa_get (object->cpu);

  if (!field->is_pc_relative || field->target_kind != OBJ_TARGET_EXTERNAL || !isa || !isa->pic)
    return;

  const ObjModule *other = linker_get_object (linker, entry->target_module);
  gboolean is_fixed = entry->target_psect == PSECT_ABS && !obj_module_has_bytes (other, PSECT_ABS);
  gint32 label = linker->placements.items[entry->module].externals[field->target]->offset;
  const char *name = obj_relocation_get_target_name (field, object);

  /* A site counts from the start of its field, and a relocation from the end. */
  gint32 reach = (gint16) (field->addend - obj_relocation_get_size (field));

  if ((!is_fixed && reach == 0) || !ends_converted_line (object, field))
    return;
  if (is_fixed)
    diagnostics_error (linker->diagnostics, field->pos,
                       _ ("“%s” is a fixed value, but --pic takes an external to move with the "
                          "program; define it here with “equ”"),
                       name);
  else if (has_converted_line (other, entry->target_psect, label + MIN (reach, 0),
                               label + MAX (reach, 0)))
    diagnostics_error (linker->diagnostics, field->pos,
                       _ ("this address counts from “%s” into or across an instruction that --pic "
                          "makes longer; give the place a global label of its own"),
                       name);
}
