#include "text.h"

#include <string.h>

#define LONGEST_COMPARED 64

char *
text_make_printable (const char *text, gssize length)
{
  g_autofree char *valid = g_utf8_make_valid (text, length);
  GString *result = g_string_new (NULL);

  for (const char *p = valid; *p; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      g_string_append_unichar (result, g_unichar_iscntrl (c) && c != '\t' ? 0xFFFD : c);
    }
  return g_string_free (result, FALSE);
}

json_t *
text_to_json (const char *text)
{
  if (!text)
    return json_null ();

  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return json_string_nocheck (valid);
}

static int
compare_strings (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

void
text_sort (GPtrArray *strings)
{
  g_ptr_array_sort (strings, compare_strings);
}

static gboolean
same_letter (char a, char b)
{
  return (a | (g_ascii_isupper (a) ? 0x20 : 0)) == (b | (g_ascii_isupper (b) ? 0x20 : 0));
}

/* Counts insertions, deletions, changes and swaps of neighbours, giving up beyond LIMIT. */
static guint
edit_distance (const char *a, gsize a_length, const char *b, gsize b_length, guint limit)
{
  guint rows[3][LONGEST_COMPARED + 1] = { 0 };

  for (gsize j = 0; j <= b_length; j++)
    rows[0][j] = j;
  for (gsize i = 1; i <= a_length; i++)
    {
      guint *row = rows[i % 3], *above = rows[(i + 2) % 3], *second = rows[(i + 1) % 3];
      guint least = row[0] = i;

      for (gsize j = 1; j <= b_length; j++)
        {
          guint change = above[j - 1] + !same_letter (a[i - 1], b[j - 1]);
          guint gap = MIN (above[j], row[j - 1]) + 1;

          row[j] = MIN (change, gap);
          if (i > 1 && j > 1 && same_letter (a[i - 1], b[j - 2])
              && same_letter (a[i - 2], b[j - 1]))
            row[j] = MIN (row[j], second[j - 2] + 1);
          least = MIN (least, row[j]);
        }
      if (least > limit)
        return least;
    }
  return rows[a_length % 3][b_length];
}

void
text_nearest_init (TextNearest *nearest, const char *word, gssize length)
{
  gsize size = length < 0 ? strlen (word) : (gsize) length;

  *nearest = (TextNearest){ .word = word, .length = size, .best_distance = size < 6 ? 1 : 2 };
}

void
text_nearest_offer (TextNearest *nearest, const char *candidate, gssize length)
{
  gsize size = length < 0 ? strlen (candidate) : (gsize) length;

  if (size > LONGEST_COMPARED || ABS ((gssize) (size - nearest->length)) > nearest->best_distance)
    return;

  guint distance =
      edit_distance (nearest->word, nearest->length, candidate, size, nearest->best_distance);

  if (distance < MAX (size, nearest->length)
      && distance + (nearest->best != NULL) <= nearest->best_distance)
    {
      nearest->best = candidate;
      nearest->best_length = size;
      nearest->best_distance = distance;
    }
}
