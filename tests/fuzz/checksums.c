/* Mends the checksums of a mutated file, so that the fuzzer gets past them. */
#include "base/number.h"
#include "obj/preobj.h"
#include "target-kinds.h"

/* In a line that starts with MARK, the bytes after the first SKIPPED characters add up to TOTAL. */
static void
mend_records (char *text, gsize length, const char *mark, guint skipped, guint8 total)
{
  for (char *line = text, *end; (end = memchr (line, '\n', text + length - line)); line = end + 1)
    if (end - line >= skipped + 2 && memcmp (line, mark, strlen (mark)) == 0)
      {
        guint8 sum = total;
        char digits[3];

        for (const char *next = line + skipped; next < end - 2; next += 2)
          sum -= number_read_hex (next, 2);
        g_snprintf (digits, sizeof digits, "%02X", sum);
        memcpy (end - 2, digits, 2);
      }
}

static void
mend_sections (guint8 *data, gsize length)
{
  gsize start = strlen (PREOBJ_MAGIC) + 2;

  while (start + PREOBJ_TAG_LENGTH + 4 <= length)
    {
      gsize body = start + PREOBJ_TAG_LENGTH + 4;
      guint32 size;

      memcpy (&size, data + body - 4, 4);
      start = body + GUINT32_FROM_LE (size) + 4;
      if (start <= length)
        memcpy (data + start - 4,
                &(guint32){ GUINT32_TO_LE (preobj_checksum (data + body, start - 4 - body)) }, 4);
    }
}

/* A block is $55 $3C, its type, its count and its data, then the sum of those last three. */
static void
mend_tape (guint8 *data, gsize length)
{
  for (gsize at = 0; at + 4 < length; at++)
    if (data[at] == 0x55 && data[at + 1] == 0x3C && at + 4 + data[at + 3] < length)
      {
        gsize end = at + 4 + data[at + 3];

        data[end] = 0;
        for (at += 2; at < end; at++)
          data[end] += data[at];
      }
}

void
fuzz_mend_checksums (guint8 *data, gsize length, const char *format)
{
  if (g_str_equal (format, "rel"))
    mend_records ((char *) data, length, "S2", 2, 0xFF);
  else if (g_str_equal (format, "s19"))
    mend_records ((char *) data, length, "S", 2, 0xFF);
  else if (g_str_equal (format, "ihex"))
    mend_records ((char *) data, length, ":", 1, 0);
  else if (g_str_equal (format, "preobj"))
    mend_sections (data, length);
  else if (g_str_equal (format, "cas"))
    mend_tape (data, length);
}
