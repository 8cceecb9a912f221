#include "error.h"

GQuark
psect_error_quark (void)
{
  return g_quark_from_static_string ("psect-error");
}

gboolean
error_set (GError **error, PsectError code, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (PSECT_ERROR, code, format, args));
  va_end (args);
  return FALSE;
}
