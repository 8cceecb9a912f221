/* The calls that are under way. */
#pragma once

#include "debug/place.h"

typedef struct
{
  Place place;         /* the present instruction, or the call that is waiting */
  const char *routine; /* the name of the routine that holds it, or NULL */
  gboolean has_return; /* all but the outermost */
  gboolean is_interrupt;
  guint16 return_slot;    /* where on the stack this routine's return address is */
  guint16 return_address; /* as it was pushed */
} Frame;

/* Every Frame, innermost first. Past CPU_CALLS_LIMIT the outer ones are forgotten. Unref the
 * result. */
GArray *debugger_list_frames (const Debugger *debugger);

/* Whether a call that is under way put its return address at SLOT, and where that now points. */
gboolean debugger_find_return (const Debugger *debugger, guint16 slot, Place *out_place);
