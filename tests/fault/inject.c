/* Deciding which call fails, and the allocators. The linker's --wrap sends irdb's calls here. */
#include "fault.h"

#include "base/arena.h"

#include <execinfo.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>

Injection *injection;
long live_blocks;

/* The names are the linker's. NOLINTBEGIN(bugprone-reserved-identifier) */
extern const char __executable_start[], etext[];

/* Leaves out the frames in shared libraries, so that all of SQLite's allocations for one call from
 * irdb have one path. The addresses are as addr2line takes them. */
static void trace_path(void) {
    void *frames[4 * DEEPEST_PATH];
    int count = backtrace(frames, (int)COUNT(frames));
    injection->depth = 0;
    for (int i = 0; i < count && injection->depth < DEEPEST_PATH; i++) {
        uintptr_t address = (uintptr_t)frames[i] - 1;
        if (address >= (uintptr_t)__executable_start && address < (uintptr_t)etext)
            injection->path[injection->depth++] = address - (uintptr_t)__executable_start;
    }
}

bool strikes(unsigned call) {
    if (!injection || !injection->fault || !(injection->fault->calls & call))
        return false;
    long point = injection->points++;
    if (injection->target == COUNT_POINTS)
        injection->census[__builtin_ctz(call)]++;
    if (injection->target == RECORD_PATHS && point < MOST_POINTS) {
        uint64_t hash = 0;
        trace_path();
        hash_output(&hash, (const char *)injection->path,
                    (size_t)injection->depth * sizeof *injection->path);
        injection->paths[point] = (uint32_t)(hash >> 32);
    }
    if (point == injection->target)
        trace_path();
    return injection->target >= 0 &&
           (injection->fault->persists ? point >= injection->target : point == injection->target);
}

static void *counted(void *block) {
    live_blocks += block != NULL;
    return block;
}

#define WRAPPED(type, name, parameters)                                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters;                                                                 \
    type __wrap_##name parameters

WRAPPED(void *, malloc, (size_t size)) {
    return strikes(ON_MALLOC) ? NULL : counted(__real_malloc(size));
}

WRAPPED(void *, calloc, (size_t count, size_t size)) {
    return strikes(ON_MALLOC) ? NULL : counted(__real_calloc(count, size));
}

WRAPPED(void *, realloc, (void *block, size_t size)) {
    if (!block)
        return __wrap_malloc(size);
    return strikes(ON_MALLOC) ? NULL : __real_realloc(block, size);
}

WRAPPED(void, free, (void *block)) {
    live_blocks -= block != NULL;
    __real_free(block);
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

static sqlite3_mem_methods system_allocator;

static void *sqlite_allocate(int size) {
    return strikes(ON_SQLITE) ? NULL : counted(system_allocator.xMalloc(size));
}

static void *sqlite_resize(void *block, int size) {
    return strikes(ON_SQLITE) ? NULL : system_allocator.xRealloc(block, size);
}

static void sqlite_release(void *block) {
    live_blocks--;
    system_allocator.xFree(block);
}

bool install_allocator(void) {
    if (sqlite3_config(SQLITE_CONFIG_GETMALLOC, &system_allocator) != SQLITE_OK)
        return false;
    sqlite3_mem_methods methods = system_allocator;
    methods.xMalloc = sqlite_allocate;
    methods.xRealloc = sqlite_resize;
    methods.xFree = sqlite_release;
    void *frame;
    backtrace(&frame, 1); /* loads the unwinder once, rather than in each trial */
    /* Lookaside would serve the small allocations, and hide them. */
    return sqlite3_config(SQLITE_CONFIG_MALLOC, &methods) == SQLITE_OK &&
           sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0) == SQLITE_OK &&
           sqlite3_config(SQLITE_CONFIG_LOOKASIDE, 0, 0) == SQLITE_OK;
}
