/* Text that came from users and goes back to them. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* Valid UTF-8 with no control character but tab, so that a name cannot drive a terminal or break
 * a label. LENGTH may be -1. Free the result. */
char *text_make_printable (const char *text, gssize length);

/* A JSON string of any bytes, or null for NULL. */
json_t *text_to_json (const char *text);

/* Sorts strings by their bytes. */
void text_sort (GPtrArray *strings);

/* Finds the candidate that WORD is most likely a misspelling of. */
typedef struct
{
  const char *word;
  gsize length;
  const char *best; /* NULL while nothing is near enough; points at the candidate */
  gsize best_length;
  guint best_distance;
} TextNearest;

/* Either length may be -1. */
void text_nearest_init (TextNearest *nearest, const char *word, gssize length);
void text_nearest_offer (TextNearest *nearest, const char *candidate, gssize length);
