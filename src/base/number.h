/* Numbers as options, settings and the debugger take them, and bytes as hex. */
#pragma once

#include <glib.h>

/* Reads 31, 0x1F, $1F or 1Fh, with nothing after it, from 0 to MAXIMUM. */
gboolean number_parse (const char *text, guint64 maximum, guint64 *out_value, GError **error);

/* The value of exactly DIGITS (at most 7) hex digits, or -1. Never reads past a NUL. */
static inline int
number_read_hex (const char *text, guint digits)
{
  int value = 0;

  for (guint i = 0; i < digits; i++)
    {
      if (!g_ascii_isxdigit (text[i]))
        return -1;
      value = value << 4 | ((text[i] & 0xF) + (text[i] >> 6) * 9);
    }
  return value;
}

/* Appends the low DIGITS digits of VALUE in capitals, much faster than printf does. */
static inline void
number_append_hex (GString *text, guint32 value, guint digits)
{
  while (digits--)
    g_string_append_c (text, "0123456789ABCDEF"[value >> 4 * digits & 0xF]);
}
