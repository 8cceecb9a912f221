/* Turns a file's bytes into an editor's text, and back. */
#include "text-form.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/source.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

void
text_form_clear (TextForm *form)
{
  g_clear_pointer (&form->padding, g_bytes_unref);
  *form = (TextForm){ 0 };
}

/* The line end that starts at AT. */
static const char *
line_end_at (const char *at)
{
  return *at == '\n' ? "\n" : at[1] == '\n' ? "\r\n" : "\r";
}

static const char *
find_only_line_end (const char *text)
{
  const char *found = NULL;

  for (const char *at = text; (at = strpbrk (at, "\r\n")); at += strlen (found))
    {
      if (found && !g_str_equal (found, line_end_at (at)))
        return NULL;
      found = line_end_at (at);
    }
  return found ? found : "\n";
}

static void
append_with_line_ends (GString *out, const char *text, gsize length, const char *line_end)
{
  const char *end = text + length;

  if (line_end && (*line_end != '\n' || memchr (text, '\r', length)))
    for (const char *at; (at = strpbrk (text, "\r\n")); text = at + strlen (line_end_at (at)))
      g_string_append (g_string_append_len (out, text, at - text), line_end);
  g_string_append_len (out, text, end - text);
}

char *
text_form_decode (TextForm *form, const char *path, GBytes *contents, GError **error)
{
  gsize size = g_bytes_get_size (contents);
  const char *data = size > 0 ? g_bytes_get_data (contents, NULL) : "";
  g_autoptr (SourceFile) as_assembled = source_file_new (path, data, size, error);

  if (!as_assembled)
    return NULL;

  gsize start = size >= 3 && memcmp (data, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
  gsize length = source_measure_text (data + start, size - start);

  text_form_clear (form);
  form->has_byte_order_mark = start > 0;
  form->is_latin1 = !g_utf8_validate_len (data + start, length, NULL);
  if (start + length < size)
    form->padding = g_bytes_new (data + start + length, size - start - length);

  g_autofree char *text = form->is_latin1 ? g_convert (data + start, length, "UTF-8", "ISO-8859-1",
                                                       NULL, &length, error)
                                          : g_strndup (data + start, length);

  if (!text)
    return NULL;

  GString *unified = g_string_sized_new (length);

  form->line_end = find_only_line_end (text);
  append_with_line_ends (unified, text, length, form->line_end ? "\n" : NULL);
  return g_string_free (unified, FALSE);
}

GBytes *
text_form_encode (const TextForm *form, const char *text, gsize length, GError **error)
{
  g_autofree char *converted = NULL;

  if (form->is_latin1)
    {
      gsize stop = 0;

      converted = g_convert (text, length, "ISO-8859-1", "UTF-8", &stop, &length, NULL);
      if (!converted)
        {
          error_set (error, PSECT_ERROR_INVALID, _ ("the file is in Latin-1, which has no “%.*s”"),
                     (int) (g_utf8_next_char (text + stop) - (text + stop)), text + stop);
          return NULL;
        }
      text = converted;
    }

  GString *out = g_string_new (form->has_byte_order_mark ? BYTE_ORDER_MARK : "");

  append_with_line_ends (out, text, length, form->line_end);
  if (form->padding)
    {
      const char *padding = g_bytes_get_data (form->padding, NULL);
      gsize size = g_bytes_get_size (form->padding);
      gsize text_end = out->len;

      /* Leftovers after the end-of-file mark count as padding only at the start of a line. */
      g_string_append_len (out, padding, size);
      if (source_measure_text (out->str, out->len) > text_end)
        g_string_insert (out, text_end, form->line_end ? form->line_end : "\n");
    }
  return g_string_free_to_bytes (out);
}
