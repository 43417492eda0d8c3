/* A heap that children share, and that their parent puts back after each. Copying all of it takes
 * a fraction of the time of the page faults by which fork() would copy the part that a child
 * writes, and closing a connection writes nearly everywhere. */
#include "fault.h"

#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HEAP_SIZE = 1 << 28, GRAIN = 16, SIZE_CLASSES = 256, IN_USE = 0x600DB10C, POISON = 0xDB };

/* Anything larger is mostly never written, and so is better left to fork(). */
enum { LARGEST_BLOCK = 1 << 19 };

typedef struct Block {
    struct Block *next; /* the next free one of its class */
    uint32_t size, mark;
} Block;

static char *heap, *copies;
static size_t used, copied; /* the copies are a stack, as a child may fork in turn */
static Block *free_blocks[SIZE_CLASSES];

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size);
void __real_free(void *block);
void __asan_init(void) __attribute__((weak));
/* NOLINTEND(bugprone-reserved-identifier) */

void *shared_memory(size_t size) {
    void *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        abort();
    return memory;
}

/* AddressSanitizer can watch only its own heap, so with it there is none here. */
void heap_create(void) {
    if (__asan_init)
        return;
    heap = shared_memory(HEAP_SIZE);
    copies = shared_memory(HEAP_SIZE);
}

/* Rounds `size` up to that of a class, of which there are eight for each doubling. */
static size_t classify(size_t *size) {
    size_t grains = (*size + GRAIN - 1) / GRAIN;
    size_t shift = 0;
    for (; grains > 16; shift++)
        grains = (grains + 1) / 2;
    *size = (grains << shift) * GRAIN;
    return 8 * shift + grains;
}

void *heap_allocate(size_t size) {
    if (!heap || size > LARGEST_BLOCK)
        return __real_malloc(size);
    size_t room = size;
    Block **list = &free_blocks[classify(&room)];
    Block *block = *list;
    if (block) {
        *list = block->next;
    } else {
        block = (Block *)(heap + used);
        used += sizeof *block + room;
    }
    if (used > HEAP_SIZE / 2)
        abort();
    *block = (Block){NULL, (uint32_t)size, IN_USE};
    return block + 1;
}

static bool is_in_heap(const void *block) {
    return heap && (uintptr_t)block - (uintptr_t)heap < HEAP_SIZE;
}

/* Aborts on a block that is free, or overrun by the one before it. */
static Block *header_of(void *bytes) {
    Block *block = (Block *)bytes - 1;
    if (block->next || block->mark != IN_USE)
        abort();
    return block;
}

size_t heap_size(void *block) {
    return is_in_heap(block) ? header_of(block)->size : malloc_usable_size(block);
}

void heap_release(void *block) {
    if (!is_in_heap(block)) {
        __real_free(block);
        return;
    }
    Block *header = header_of(block);
    size_t size = header->size;
    memset(block, POISON, size);
    Block **list = &free_blocks[classify(&size)];
    *header = (Block){.next = *list};
    *list = header;
}

int heap_fork(int *ending) {
    if (heap)
        memcpy(copies + copied, heap, used);
    pid_t child = fork();
    if (!child) {
        copied += used;
        return 0;
    }
    if (child < 0 || waitpid(child, ending, 0) != child)
        abort();
    if (heap)
        memcpy(heap, copies + copied, used);
    return child;
}
