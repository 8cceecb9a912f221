/* Memory for many small things that die together. */
#pragma once

#include <glib.h>

/* Under ASan each thing has a forbidden gap after it, so that an overrun shows. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#define ARENA_GAP 8
#define arena_forbid __asan_poison_memory_region
#define arena_allow __asan_unpoison_memory_region
#else
#define ARENA_GAP 0
#define arena_forbid(start, size)
#define arena_allow(start, size)
#endif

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
  gsize taken = (size + ARENA_GAP + 7) & ~(gsize) 7;

  if (G_UNLIKELY (taken >= arena->room))
    arena_grow (arena, taken);
  arena_allow (arena->next, size);
  arena->next += taken;
  arena->room -= taken;
  return arena->next - taken;
}

#define arena_new0(arena, Type)                                                                    \
  ((Type *) memset (arena_alloc ((arena), sizeof (Type)), 0, sizeof (Type)))

/* Copies exactly LENGTH bytes and adds a NUL. */
char *arena_strndup (Arena *arena, const char *text, gsize length);
char *arena_strdup (Arena *arena, const char *text);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arena, arena_clear)
