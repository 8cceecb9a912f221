#include "number.h"

#include <glib/gi18n.h>
#include <string.h>

#include "error.h"

gboolean
number_parse (const char *text, guint64 maximum, guint64 *out_value, GError **error)
{
  gsize length = strlen (text);
  gsize prefix = text[0] == '$' ? 1 : g_ascii_strncasecmp (text, "0x", 2) == 0 ? 2 : 0;
  gsize suffix = !prefix && length > 0 && g_ascii_tolower (text[length - 1]) == 'h';
  g_autofree char *digits = g_strndup (text + prefix, length - prefix - suffix);
  g_autoptr (GError) cause = NULL;

  if (g_ascii_string_to_unsigned (digits, prefix || suffix ? 16 : 10, 0, maximum, out_value,
                                  &cause))
    return TRUE;
  if (cause->code == G_NUMBER_PARSER_ERROR_OUT_OF_BOUNDS)
    return error_set (error, PSECT_ERROR_INVALID, _ ("%s is too large; the most is %llu ($%llX)"),
                      text, (unsigned long long) maximum, (unsigned long long) maximum);
  return error_set (error, PSECT_ERROR_INVALID,
                    _ ("“%s” is not a number; write it like 31, 0x1F, $1F or 1Fh"), text);
}
