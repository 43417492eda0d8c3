/* Deciding which call fails, and the allocators. The linker's --wrap sends irdb's calls here. */
#include "fault.h"

#include "base/arena.h"

#include <dirent.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void (*on_point)(unsigned call);
const Fault *injected;
long live_blocks;

bool strikes(unsigned call) {
    if (injected)
        return injected->persists && (injected->calls & call);
    if (on_point)
        on_point(call);
    return injected != NULL;
}

static void *allocate(unsigned call, size_t size) {
    void *block = strikes(call) ? NULL : heap_allocate(size);
    live_blocks += block != NULL;
    return block;
}

static void release(void *block) {
    if (!block)
        return;
    live_blocks--;
    heap_release(block);
}

static void *resize(unsigned call, void *block, size_t size) {
    void *moved = allocate(call, size);
    if (moved && block) {
        memcpy(moved, block, size < heap_size(block) ? size : heap_size(block));
        release(block);
    }
    return moved;
}

/* The names are the linker's. NOLINTBEGIN(bugprone-reserved-identifier) */
#define WRAPPED(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

WRAPPED(void *, malloc, (size_t size)) {
    return allocate(ON_MALLOC, size);
}

WRAPPED(void *, calloc, (size_t count, size_t size)) {
    void *block = size && count > SIZE_MAX / size ? NULL : allocate(ON_MALLOC, count * size);
    return block ? memset(block, 0, count * size) : NULL;
}

WRAPPED(void *, realloc, (void *block, size_t size)) {
    return resize(ON_MALLOC, block, size);
}

WRAPPED(void, free, (void *block)) {
    release(block);
}

/* What it gives comes from the C library's own malloc(), and goes to the free() above. */
WRAPPED(int, scandir,
        (const char *folder, struct dirent ***entries, int (*filter)(const struct dirent *),
         int (*compare)(const struct dirent **, const struct dirent **))) {
    int count = __real_scandir(folder, entries, filter, compare);
    if (count >= 0)
        live_blocks += count + (*entries != NULL);
    return count;
}

WRAPPED(void *, arena_alloc, (Arena * arena, size_t size)) {
    return strikes(ON_ARENA) ? NULL : __real_arena_alloc(arena, size);
}

WRAPPED(void *, arena_copy, (Arena * arena, const void *bytes, size_t size)) {
    return strikes(ON_ARENA) ? NULL : __real_arena_copy(arena, bytes, size);
}

WRAPPED(char *, arena_text, (Arena * arena, const char *bytes, size_t length)) {
    return strikes(ON_ARENA) ? NULL : __real_arena_text(arena, bytes, length);
}

WRAPPED(char *, arena_string, (Arena * arena, const char *string)) {
    return strikes(ON_ARENA) ? NULL : __real_arena_string(arena, string);
}

char *__wrap_arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

char *__wrap_arena_printf(Arena *arena, const char *format, ...) {
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return NULL;
    char *copy = __wrap_arena_string(arena, text);
    __real_free(text);
    return copy;
}
/* NOLINTEND(bugprone-reserved-identifier) */

static void *sqlite_allocate(int size) {
    return allocate(ON_SQLITE, (size_t)size);
}

static void *sqlite_resize(void *block, int size) {
    return resize(ON_SQLITE, block, (size_t)size);
}

static int sqlite_size(void *block) {
    return (int)heap_size(block);
}

bool install_allocator(void) {
    sqlite3_mem_methods methods;
    if (sqlite3_config(SQLITE_CONFIG_GETMALLOC, &methods) != SQLITE_OK)
        return false;
    methods.xMalloc = sqlite_allocate;
    methods.xRealloc = sqlite_resize;
    methods.xSize = sqlite_size;
    methods.xFree = release;
    heap_create();
    /* Lookaside would serve the small allocations, and hide them. */
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) == SQLITE_OK &&
           sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0) == SQLITE_OK &&
           sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0) == SQLITE_OK;
}
