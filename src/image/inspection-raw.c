/* The table of an object file's own records or bytes. An item is a stretch of the file. */
#include <glib/gi18n.h>
#include <string.h>

#include "inspection-row.h"

#define BYTES_PER_ROW 8

static void
list_records (InspectionTable *table)
{
  const SourceFile *file = table->inspection->records;

  for (const char *line = file->text, *end; (end = strchr (line, '\n')); line = end + 1)
    *vector_push (&table->items) =
        (InspectionItem){ .index = line - file->text, .count = end - line };
}

static void
describe_record (InspectionRow *row, const Inspection *inspection, const InspectionItem *item)
{
  row_put_count (row, row->number + 1);
  row_put_characters (row, (const guint8 *) inspection->records->text + item->index, item->count);
}

static void
add_stretch (InspectionTable *table, guint32 start, guint32 end)
{
  for (; start < end; start += BYTES_PER_ROW)
    *vector_push (&table->items) =
        (InspectionItem){ .index = start, .count = MIN (BYTES_PER_ROW, end - start) };
}

/* Each item starts a row, so that it can be marked alone. Between items is the sections' frame. */
static void
list_bytes (InspectionTable *table)
{
  const GArray *origins = table->inspection->origins;
  guint32 done = 0;

  for (guint i = 0; i < origins->len; i++)
    {
      const ObjOrigin *origin = &g_array_index (origins, ObjOrigin, i);

      add_stretch (table, done, origin->start);
      done = origin->start + origin->length;
      add_stretch (table, origin->start, done);
    }
  add_stretch (table, done, g_bytes_get_size (table->inspection->contents));
}

static void
describe_bytes (InspectionRow *row, const Inspection *inspection, const InspectionItem *item)
{
  const guint8 *bytes =
      (const guint8 *) g_bytes_get_data (inspection->contents, NULL) + item->index;

  row_put_count (row, item->index);
  row_put_bytes (row, bytes, item->count);
  row_put_characters (row, bytes, item->count);
}

static const InspectionTableKind records_table = {
  .title = N_ ("Raw records"),
  .list = list_records,
  .describe = describe_record,
  .columns = { { N_ ("Line"), INSPECTION_COLUMN_COUNT }, { N_ ("Record"), INSPECTION_COLUMN_HEX } },
};

static const InspectionTableKind bytes_table = {
  .title = N_ ("Raw bytes"),
  .list = list_bytes,
  .describe = describe_bytes,
  .columns = { { N_ ("At"), INSPECTION_COLUMN_COUNT }, COLUMN_BYTES, COLUMN_TEXT },
};

InspectionTable *
inspection_table_new_raw (const Inspection *inspection)
{
  return inspection_table_new (inspection, inspection->records ? &records_table : &bytes_table);
}

gboolean
inspection_raw_row_is_in (const InspectionTable *raw, guint row, const ObjOrigin *origin)
{
  guint32 place = raw->kind == &records_table ? row : raw->items.items[row].index;

  return place - origin->start < origin->length;
}
