#include "name-table.h"

#include <string.h>

void
name_table_clear (NameTable *table)
{
  g_clear_pointer (&table->entries, g_free);
  table->capacity = table->count = 0;
}

/* FNV-1a. Setting bit 5 folds letter case. */
static inline guint32
hash_name (const NameTable *table, const char *name, gsize length)
{
  guint8 fold = table->ignore_case ? 0x20 : 0;
  guint32 hash = 2166136261U;

  for (gsize i = 0; i < length; i++)
    hash = (hash ^ ((guint8) name[i] | fold)) * 16777619U;
  return hash ^ hash >> 15;
}

static inline NameEntry *
find_slot (const NameTable *table, const char *name, gsize length, guint32 hash)
{
  for (guint32 i = hash;; i++)
    {
      NameEntry *entry = &table->entries[i & (table->capacity - 1)];

      if (!entry->name)
        return entry;
      if (entry->hash == hash && entry->length == length
          && (memcmp (entry->name, name, length) == 0
              || (table->ignore_case && g_ascii_strncasecmp (entry->name, name, length) == 0)))
        return entry;
    }
}

static void
grow (NameTable *table)
{
  g_autofree NameEntry *old = table->entries;
  guint32 old_capacity = table->capacity;

  table->capacity = MAX (16, old_capacity * 2);
  table->entries = g_new0 (NameEntry, table->capacity);
  for (guint32 i = 0; i < old_capacity; i++)
    if (old[i].name)
      *find_slot (table, old[i].name, old[i].length, old[i].hash) = old[i];
}

gpointer
name_table_lookup (const NameTable *table, const char *name, gsize length)
{
  if (table->count == 0)
    return NULL;
  return find_slot (table, name, length, hash_name (table, name, length))->value;
}

NameEntry *
name_table_add (NameTable *table, const char *name, gsize length)
{
  if (table->count >= table->capacity / 4 * 3)
    grow (table);

  guint32 hash = hash_name (table, name, length);
  NameEntry *entry = find_slot (table, name, length, hash);

  if (!entry->name)
    {
      *entry = (NameEntry){ .name = name, .length = length, .hash = hash };
      table->count++;
    }
  return entry;
}
