/* A map from names to pointers. Unlike GHashTable it looks up a slice of a line in place, which
 * is most of what an assembler and a linker do. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *name;
  gpointer value;
  guint32 length;
  guint32 hash;
} NameEntry;

/* A zeroed NameTable is empty and minds letter case. It owns neither names nor values. */
typedef struct
{
  NameEntry *entries; /* `capacity` of them; unused ones have no name */
  guint32 capacity;
  guint32 count;
  gboolean ignore_case;
} NameTable;

void name_table_clear (NameTable *table);

/* The value, or NULL. */
gpointer name_table_lookup (const NameTable *table, const char *name, gsize length);

/* Finds NAME or adds it with a NULL value. The entry lasts until the next addition. A new entry
 * points at NAME; if that will not last, point it at a copy. */
NameEntry *name_table_add (NameTable *table, const char *name, gsize length);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (NameTable, name_table_clear)
