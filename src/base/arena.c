#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CHUNK_SIZE = 4096, LARGEST_CHUNK_SIZE = 1 << 20, ALIGNMENT = 8 };

struct ArenaChunk {
    ArenaChunk *older;
    size_t size;
    char bytes[];
};

/* Starts a chunk with room for `size` bytes. Chunks double, up to a limit. */
static bool add_chunk(Arena *arena, size_t size) {
    size_t usual = arena->chunks ? arena->chunks->size * 2 : FIRST_CHUNK_SIZE;
    if (usual > LARGEST_CHUNK_SIZE)
        usual = LARGEST_CHUNK_SIZE;
    if (size < usual)
        size = usual;
    ArenaChunk *chunk = malloc(sizeof *chunk + size);
    if (!chunk)
        return false;
    chunk->older = arena->chunks;
    chunk->size = size;
    *arena = (Arena){chunk, chunk->bytes, chunk->bytes + size};
    return true;
}

static char *take(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2)
        return NULL;
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if ((!arena->next || size > (size_t)(arena->end - arena->next)) && !add_chunk(arena, size))
        return NULL;
    char *memory = arena->next;
    arena->next += size;
    return memory;
}

void *arena_alloc(Arena *arena, size_t size) {
    char *memory = take(arena, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    char *copy = take(arena, size);
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

char *arena_text(Arena *arena, const char *bytes, size_t length) {
    char *copy = take(arena, length + 1);
    if (!copy)
        return NULL;
    if (length)
        memcpy(copy, bytes, length);
    copy[length] = '\0';
    return copy;
}

char *arena_string(Arena *arena, const char *string) {
    return arena_text(arena, string, strlen(string));
}

bool arena_keep(Arena *arena, const char **string) {
    return !*string || (*string = arena_string(arena, *string)) != NULL;
}

char *arena_printf(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : take(arena, (size_t)length + 1);
    if (!text)
        return NULL;
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

size_t arena_size(const Arena *arena) {
    size_t size = 0;
    for (const ArenaChunk *chunk = arena->chunks; chunk; chunk = chunk->older)
        size += chunk->size;
    return size;
}

void arena_reset(Arena *arena) {
    ArenaChunk *kept = arena->chunks;
    if (!kept || kept->size > LARGEST_CHUNK_SIZE) {
        arena_free(arena);
        return;
    }
    free_chunks(kept->older);
    kept->older = NULL;
    arena->next = kept->bytes;
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunks);
    *arena = (Arena){0};
}
