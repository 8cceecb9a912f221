#include "arena.h"

#include <string.h>

/* Blocks start small, since a link holds thousands of arenas, and grow with the total. */
#define SMALLEST_BLOCK 256
#define LARGEST_BLOCK (1024 * 1024)

void
arena_clear (Arena *arena)
{
  while (arena->blocks)
    {
      gpointer *block = arena->blocks;

      arena->blocks = *block;
      g_free (block);
    }
  *arena = (Arena){ 0 };
}

void
arena_grow (Arena *arena, gsize size)
{
  gsize usual = CLAMP (arena->total, SMALLEST_BLOCK, LARGEST_BLOCK);
  gsize room = MAX (size, usual);
  gpointer *block = g_malloc (sizeof *block + room);

  *block = arena->blocks;
  arena->blocks = block;
  arena->next = (char *) (block + 1);
  arena->room = room;
  arena->total += room;
  arena_forbid (arena->next, room);
}

char *
arena_strndup (Arena *arena, const char *text, gsize length)
{
  char *copy = arena_alloc (arena, length + 1);

  memcpy (copy, text, length);
  copy[length] = '\0';
  return copy;
}

char *
arena_strdup (Arena *arena, const char *text)
{
  return arena_strndup (arena, text, strlen (text));
}
