/* Zeroed memory that is freed all at once. */
#ifndef BILLOW_AST_ARENA_H
#define BILLOW_AST_ARENA_H

#include <glib.h>
#include <obstack.h>
#include <string.h>

typedef struct obstack Arena;

static inline void *arena_allocate_chunk(long size) {
  return g_malloc((gsize)size);
}

static inline void arena_open(Arena *arena) {
  obstack_specify_allocation(arena, 64 * 1024, sizeof(void *), arena_allocate_chunk, g_free);
}

static inline void arena_close(Arena *arena) {
  obstack_free(arena, NULL);
}

static inline void *arena_allocate(Arena *arena, size_t size) {
  return memset(obstack_alloc(arena, size), 0, size);
}

#define ARENA_NEW(arena, T, count) ((T *)arena_allocate(arena, (count) * sizeof(T)))

#endif
