/* The two text formats: Motorola S-records and Intel HEX. Each line is a mark, then bytes in hex
 * that end in a checksum. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/number.h"
#include "image-format.h"

/* What the oldest monitors and programmers take. */
#define BYTES_PER_RECORD 16
#define LONGEST_RECORD (255 + 5)

/* What a record's bytes add up to with its checksum. */
#define S19_SUM 0xFF
#define IHEX_SUM 0x00

enum
{
  IHEX_DATA,
  IHEX_END,
  IHEX_SEGMENT,
  IHEX_SEGMENT_START,
  IHEX_UPPER_ADDRESS,
  IHEX_LINEAR_START,
};

typedef struct
{
  Program *program;
  guint8 bytes[LONGEST_RECORD];
  guint count;
  guint data_records;
  guint64 base; /* added to Intel HEX addresses */
  gboolean has_ended;
} Records;

/* Returns what is wrong with the line, or NULL. */
typedef const char *RecordFunc (Records *records, const char *text, gsize length);

static void
put_record (GString *out, const char *mark, guint32 head, guint head_size, const guint8 *data,
            guint count, guint8 total)
{
  g_string_append (out, mark);
  number_append_hex (out, head, 2 * head_size);
  for (; head > 0; head >>= 8)
    total -= head;
  for (guint i = 0; i < count; total -= data[i++])
    number_append_hex (out, data[i], 2);
  number_append_hex (out, total, 2);
  g_string_append_c (out, '\n');
}

static void
put_s19 (GString *out, const char *mark, guint16 address, const guint8 *data, guint count)
{
  put_record (out, mark, (count + 3) << 16 | address, 3, data, count, S19_SUM);
}

static void
put_ihex (GString *out, guint type, guint16 address, const guint8 *data, guint count)
{
  put_record (out, ":", count << 24 | address << 8 | type, 4, data, count, IHEX_SUM);
}

gboolean
image_write_s19 (const Program *program, GString *out, GError **error)
{
  put_s19 (out, "S0", 0, NULL, 0);
  vector_foreach (segment, &program->segments)
    for (guint32 at = segment->start, end = address_range_end (*segment); at < end;
         at += BYTES_PER_RECORD)
      put_s19 (out, "S1", at, program->bytes + at, MIN (BYTES_PER_RECORD, end - at));
  put_s19 (out, "S9", program->entry, NULL, 0);
  return TRUE;
}

/* Intel's 8-bit format keeps the entry point in the end record's address. */
gboolean
image_write_ihex (const Program *program, GString *out, GError **error)
{
  gboolean needs_entry = program->has_entry || program->entry != program_get_extent (program).start;

  vector_foreach (segment, &program->segments)
    for (guint32 at = segment->start, end = address_range_end (*segment); at < end;
         at += BYTES_PER_RECORD)
      put_ihex (out, IHEX_DATA, at, program->bytes + at, MIN (BYTES_PER_RECORD, end - at));
  put_ihex (out, IHEX_END, needs_entry && program->segments.len ? program->entry : 0, NULL, 0);
  return TRUE;
}

/* The first byte is a count, which leaves out UNCOUNTED of the record's bytes. */
static const char *
decode (Records *records, const char *text, gsize length, guint uncounted, guint8 total)
{
  guint8 sum = 0;

  for (gsize i = 0; i < length; i++)
    if (!g_ascii_isxdigit (text[i]))
      return _ ("the record has something other than a hex digit");
  if (length < 2 || length != 2 * (number_read_hex (text, 2) + uncounted))
    return _ ("the record’s byte count does not match its length");
  for (records->count = 0; records->count < length / 2; records->count++)
    sum += records->bytes[records->count] = number_read_hex (text + 2 * records->count, 2);
  return sum == total ? NULL : _ ("bad checksum: the record is damaged");
}

static guint32
get_number (const guint8 *bytes, guint size)
{
  guint32 value = 0;

  for (guint i = 0; i < size; i++)
    value = value << 8 | bytes[i];
  return value;
}

static const char *
add_data (Records *records, guint64 address, const guint8 *data, guint count)
{
  if (address + count > ADDRESS_SPACE)
    return _ ("the record’s bytes go past $FFFF, the end of memory");
  program_add_bytes (records->program, address, data, count);
  records->data_records++;
  return NULL;
}

static const char *
set_entry (Records *records, guint64 address)
{
  if (address >= ADDRESS_SPACE)
    return _ ("the entry point is past $FFFF, the end of memory");
  records->program->entry = address;
  records->program->has_entry = TRUE;
  return NULL;
}

static const char *
read_s19_record (Records *records, const char *text, gsize length)
{
  /* By record type; S4 is not defined. */
  static const guint8 address_sizes[10] = { 2, 2, 3, 4, 0, 2, 3, 4, 3, 2 };
  int type = length >= 2 && g_ascii_toupper (text[0]) == 'S' ? g_ascii_digit_value (text[1]) : -1;

  if (type < 0 || address_sizes[type] == 0)
    return _ ("this line is not an S-record");
  if (type == 9 && length == 2)
    return NULL; /* as MIKBUG ends a tape */

  const char *fault = decode (records, text + 2, length - 2, 1, S19_SUM);
  guint size = address_sizes[type];

  if (fault || records->count < size + 2)
    return fault ? fault : _ ("the record is too short to hold its address");

  guint32 address = get_number (records->bytes + 1, size);

  if (type >= 7)
    return set_entry (records, address);
  if (type >= 5 && address != records->data_records)
    return _ ("the count of data records is wrong, so some are missing");
  if (type >= 1 && type <= 3)
    return add_data (records, address, records->bytes + 1 + size, records->count - size - 2);
  records->data_records = 0;
  return NULL;
}

static const char *
read_ihex_record (Records *records, const char *text, gsize length)
{
  if (text[0] != ':')
    return _ ("this line is not an Intel HEX record");

  const char *fault = decode (records, text + 1, length - 1, 5, IHEX_SUM);

  if (fault)
    return fault;

  guint count = records->bytes[0], type = records->bytes[3];
  guint32 address = get_number (records->bytes + 1, 2);
  guint32 value = get_number (records->bytes + 4, MIN (count, 4));

  /* CP/M's assemblers end with an empty data record. */
  records->has_ended = type == IHEX_END || (type == IHEX_DATA && count == 0);
  if (records->has_ended)
    return address ? set_entry (records, address) : NULL;
  if (type == IHEX_DATA)
    return add_data (records, records->base + address, records->bytes + 4, count);
  if (type == IHEX_SEGMENT_START || type == IHEX_LINEAR_START)
    return set_entry (records,
                      type == IHEX_LINEAR_START ? value : (value >> 16 << 4) + (value & 0xFFFF));
  if (type != IHEX_SEGMENT && type != IHEX_UPPER_ADDRESS)
    return _ ("unknown record type");
  records->base = (guint64) value << (type == IHEX_SEGMENT ? 4 : 16);
  return NULL;
}

static gboolean
read_records (const ImageReader *reader, RecordFunc *read_record, gboolean needs_end)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SourceFile) file =
      source_file_new (reader->path, reader->data, reader->length, &error);
  Records records = { reader->program };
  SourcePos pos = { reader->path };
  const char *fault = NULL;
  gboolean is_empty = TRUE;

  if (!file)
    {
      diagnostics_add_failure (reader->diagnostics, reader->path, error);
      return FALSE;
    }
  for (char *line = file->text, *end; !fault && (end = strchr (line, '\n')); line = end + 1)
    {
      *end = '\0';
      pos.line++;
      if (*g_strstrip (line))
        {
          fault = read_record (&records, line, strlen (line));
          is_empty = FALSE;
        }
    }
  if (!fault && is_empty)
    fault = _ ("the file has no records");
  if (!fault && needs_end && !records.has_ended)
    fault = _ ("the file is cut short: it has no end record");
  if (fault)
    diagnostics_error (reader->diagnostics, pos, "%s", fault);
  return !fault;
}

/* Many tools write no end record unless there is an entry point. */
gboolean
image_read_s19 (const ImageReader *reader)
{
  return read_records (reader, read_s19_record, FALSE);
}

gboolean
image_read_ihex (const ImageReader *reader)
{
  return read_records (reader, read_ihex_record, TRUE);
}
