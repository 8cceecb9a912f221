/* Sorting and searching vectors by a 16-bit address. */
#pragma once

#include <glib.h>

void address_sort_items (gpointer items, guint count, gsize item_size, gsize key_offset);
guint address_search_items (gconstpointer items, guint count, gsize item_size, gsize key_offset,
                            guint16 address);

#define ADDRESS_KEY(vector, member)                                                                \
  (vector)->items, (vector)->len, sizeof *(vector)->items,                                         \
      offsetof (__typeof__ (*(vector)->items), member)

/* Sorts by the guint16 MEMBER in linear time, keeping equals as they are. */
#define address_sort(vector, member) address_sort_items (ADDRESS_KEY (vector, member))

/* How many items of a sorted vector have MEMBER at or below ADDRESS. */
#define address_search(vector, member, address)                                                    \
  address_search_items (ADDRESS_KEY (vector, member), address)
