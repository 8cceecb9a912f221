/* Stops long work from another thread. GCancellable would make the commands load GIO. */
#pragma once

#include <glib.h>

typedef struct
{
  gint requested;
} Cancel;

static inline void
cancel_request (Cancel *cancel)
{
  g_atomic_int_set (&cancel->requested, TRUE);
}

/* CANCEL may be NULL. */
static inline gboolean
cancel_is_requested (const Cancel *cancel)
{
  return cancel && g_atomic_int_get (&cancel->requested);
}
