/* The engine's GError domain. Mistakes in a user's program are diagnostics instead. */
#pragma once

#include <glib.h>

#define PSECT_ERROR (psect_error_quark ())

typedef enum
{
  PSECT_ERROR_INVALID, /* the input is wrong */
  PSECT_ERROR_LIMIT,   /* the input is past a stated limit */
  PSECT_ERROR_REFUSED, /* the request cannot be met in this state */
} PsectError;

GQuark psect_error_quark (void);

/* Sets ERROR and returns FALSE, so that a failure is one statement. */
gboolean error_set (GError **error, PsectError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
