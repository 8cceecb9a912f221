#include "address-sort.h"

#include <string.h>

static inline guint16
get_key (const char *items, guint index, gsize item_size, gsize key_offset)
{
  guint16 key;

  memcpy (&key, items + index * item_size + key_offset, sizeof key);
  return key;
}

/* One pass of a radix sort, on the byte of the key at SHIFT. */
static void
distribute (char *to, const char *from, guint count, gsize item_size, gsize key_offset, guint shift)
{
  guint starts[257] = { 0 };

  for (guint i = 0; i < count; i++)
    starts[(get_key (from, i, item_size, key_offset) >> shift & 0xFF) + 1]++;
  for (guint i = 1; i < 256; i++)
    starts[i] += starts[i - 1];
  for (guint i = 0; i < count; i++)
    memcpy (to + starts[get_key (from, i, item_size, key_offset) >> shift & 0xFF]++ * item_size,
            from + i * item_size, item_size);
}

void
address_sort_items (gpointer items, guint count, gsize item_size, gsize key_offset)
{
  guint sorted = 1;

  while (sorted < count
         && get_key (items, sorted - 1, item_size, key_offset)
                <= get_key (items, sorted, item_size, key_offset))
    sorted++;
  if (sorted >= count)
    return;

  g_autofree char *spare = g_malloc_n (count, item_size);

  distribute (spare, items, count, item_size, key_offset, 0);
  distribute (items, spare, count, item_size, key_offset, 8);
}

guint
address_search_items (gconstpointer items, guint count, gsize item_size, gsize key_offset,
                      guint16 address)
{
  guint low = 0;

  while (low < count)
    {
      guint middle = low + (count - low) / 2;

      if (get_key (items, middle, item_size, key_offset) <= address)
        low = middle + 1;
      else
        count = middle;
    }
  return low;
}
