/* Memory for many small things that die together. */
#pragma once

#include <glib.h>

/* A zeroed Arena is empty and ready for use. */
typedef struct
{
  char *next;
  gsize room;
  gsize total;
  gpointer blocks;
} Arena;

/* Frees everything that was allocated, and leaves the arena empty. */
void arena_clear (Arena *arena);
void arena_grow (Arena *arena, gsize size);

/* The memory is not zeroed. */
static inline gpointer
arena_alloc (Arena *arena, gsize size)
{
  size = (size + 7) & ~(gsize) 7;
  if (G_UNLIKELY (size >= arena->room))
    arena_grow (arena, size);
  arena->next += size;
  arena->room -= size;
  return arena->next - size;
}

#define arena_new0(arena, Type)                                                                    \
  ((Type *) memset (arena_alloc ((arena), sizeof (Type)), 0, sizeof (Type)))

/* Copies exactly LENGTH bytes and adds a NUL. */
char *arena_strndup (Arena *arena, const char *text, gsize length);
char *arena_strdup (Arena *arena, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arena, arena_clear)
