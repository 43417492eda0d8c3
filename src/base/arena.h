/* Memory that is freed all at once. A zeroed Arena is empty and ready. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/common.h"

typedef struct ArenaChunk ArenaChunk;

typedef struct Arena {
    ArenaChunk *chunks; /* newest first */
    char *next, *end;   /* the unused part of the newest chunk */
} Arena;

/* Each of these returns NULL when memory runs out. */
void *arena_alloc(Arena *arena, size_t size); /* zeroed, and aligned to 8 bytes */
void *arena_copy(Arena *arena, const void *bytes, size_t size);
char *arena_text(Arena *arena, const char *bytes, size_t length); /* adds the NUL */
char *arena_string(Arena *arena, const char *string);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

#define ARENA_NEW(arena, type) ((type *)arena_alloc(arena, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))

/* Points *string at a copy of itself, unless it is NULL. False when memory runs out. */
bool arena_keep(Arena *arena, const char **string);

/* The bytes that it has taken from the heap. */
size_t arena_size(const Arena *arena);

/* Forgets every allocation, but keeps one chunk for the next ones. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#endif
