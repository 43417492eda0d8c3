#include "db/index/keys.h"

#include "db/storage/background_write.h"

#include <stdlib.h>

enum {
    SHORTEST_MERGE = 16,     /* fewer keys are sorted by insertion */
    LARGEST_WRITE = 1 << 16, /* that every VFS takes */
    WINDOW_SIZE = 1 << 13,   /* of each run, while they are merged */
    KEYS_IN_VISIT = 256,
    LONGEST_PACKED_KEY = 10 * KEY_WIDTH
};

/* Where a run is in the file. */
typedef struct Run {
    int64_t start, end;
} Run;

/* ---- Sorting ---- */

static int compare_texts(const Arg *left, const Arg *right) {
    int order = memcmp(left->as.text, right->as.text,
                       left->length < right->length ? left->length : right->length);
    return order ? order : (left->length > right->length) - (left->length < right->length);
}

/* `texts` is NULL if the first column is a number. */
static inline bool precedes(const Arg *texts, const Key *left, const Key *right) {
    const int64_t *a = left->columns;
    const int64_t *b = right->columns;
    if (a[0] != b[0])
        return texts ? compare_texts(&texts[a[0]], &texts[b[0]]) < 0 : a[0] < b[0];
    return a[1] != b[1] ? a[1] < b[1] : a[2] < b[2];
}

static void sort_by_insertion(const Arg *texts, Key *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Key key = keys[i];
        size_t place = i;
        for (; place > 0 && precedes(texts, &key, &keys[place - 1]); place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
    }
}

/* A merge sort that moves only the keys where the two halves overlap. `spare` holds one half. */
static void sort(const Arg *texts, Key *keys, size_t count, Key *spare) {
    if (count < SHORTEST_MERGE) {
        sort_by_insertion(texts, keys, count);
        return;
    }
    Key *right = keys + count / 2;
    const Key *end = keys + count;
    sort(texts, keys, count / 2, spare);
    sort(texts, right, (size_t)(end - right), spare);
    Key *out = right;
    while (out > keys && precedes(texts, right, out - 1))
        out--;
    const Key *spare_end = spare + (right - out);
    memcpy(spare, out, (size_t)(right - out) * sizeof *out);
    while (spare < spare_end)
        *out++ = right < end && precedes(texts, right, spare) ? *right++ : *spare++;
}

/* ---- The file. A column is packed as its difference from the key before, seven bits a byte, with
 * the sign in the lowest bit. ---- */

static unsigned char *pack(unsigned char *out, const Key *key, const Key *before) {
    for (int i = 0; i < KEY_WIDTH; i++) {
        uint64_t difference = (uint64_t)key->columns[i] - (uint64_t)before->columns[i];
        uint64_t bits = difference << 1 ^ (0 - (difference >> 63));
        for (; bits >= 0x80; bits >>= 7)
            *out++ = (unsigned char)(bits | 0x80);
        *out++ = (unsigned char)bits;
    }
    return out;
}

/* `key` comes in as the key before. */
static const unsigned char *unpack(const unsigned char *in, Key *key) {
    for (int i = 0; i < KEY_WIDTH; i++) {
        uint64_t bits = *in & 0x7F;
        for (int shift = 7; *in++ & 0x80 && shift < 64; shift += 7)
            bits |= (uint64_t)(*in & 0x7F) << shift;
        key->columns[i] = (int64_t)((uint64_t)key->columns[i] + (bits >> 1 ^ (0 - (bits & 1))));
    }
    return in;
}

static int check(const KeyFile *file, int code) {
    if (code == SQLITE_OK)
        return IRDB_OK;
    if (code == SQLITE_NOMEM || code == SQLITE_IOERR_NOMEM)
        return IRDB_NOMEM;
    TRY(background_await(file->db));
    return FAIL_WITH(IRDB_IO, file->db->diagnostics, NOWHERE,
                     "cannot sort an index of '%s' in a temporary file: %s", file->db->path,
                     sqlite3_errstr(code));
}

static int open_file(KeyFile *file) {
    sqlite3_vfs *vfs = sqlite3_vfs_find(NULL);
    int flags = SQLITE_OPEN_TEMP_JOURNAL | SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE |
                SQLITE_OPEN_EXCLUSIVE | SQLITE_OPEN_DELETEONCLOSE;
    file->file = vfs ? calloc(1, (size_t)vfs->szOsFile) : NULL;
    return file->file ? check(file, vfs->xOpen(vfs, NULL, file->file, flags, &flags)) : IRDB_NOMEM;
}

static int write_keys(KeyFile *file, const Key *keys, size_t count) {
    unsigned char *start = (unsigned char *)file->spare.data;
    const Key *before = &(Key){{0}};
    for (const Key *end = keys + count; keys < end;) {
        unsigned char *out = start;
        for (; keys < end && out <= start + LARGEST_WRITE - LONGEST_PACKED_KEY; before = keys++)
            out = pack(out, keys, before);
        TRY(check(file,
                  file->file->pMethods->xWrite(file->file, start, (int)(out - start), file->size)));
        file->size += out - start;
    }
    return IRDB_OK;
}

int keys_add(Keys *keys, Key *run, size_t count) {
    KeyFile *file = keys->file;
    int64_t start = file->size;
    if (count == 0)
        return IRDB_OK;
    if (!file->file)
        TRY(open_file(file));
    if (!buffer_reserve(&file->spare, count / 2 * sizeof *run + LARGEST_WRITE))
        return IRDB_NOMEM;
    sort(BUFFER_ITEMS(&keys->texts, Arg), run, count, BUFFER_ITEMS(&file->spare, Key));
    TRY(write_keys(file, run, count));
    BUFFER_PUSH(&keys->runs, Run, start, file->size);
    return buffer_status(&keys->runs);
}

/* ---- Merging ---- */

typedef struct Reader {
    Key key; /* the least of the run that has not been visited */
    Run unread;
    size_t next, length; /* in the window */
    unsigned char window[WINDOW_SIZE + LONGEST_PACKED_KEY];
} Reader;

static int refill(const KeyFile *file, Reader *reader) {
    size_t kept = reader->length - reader->next;
    int64_t wanted = reader->unread.end - reader->unread.start;
    int length = (int)(wanted < WINDOW_SIZE ? wanted : WINDOW_SIZE);
    memmove(reader->window, reader->window + reader->next, kept);
    reader->next = 0;
    reader->length = kept + (size_t)length;
    reader->unread.start += length;
    return check(file, file->file->pMethods->xRead(file->file, reader->window + kept, length,
                                                   reader->unread.start - length));
}

static inline int advance(const KeyFile *file, Reader *reader, bool *has_key) {
    if (reader->next + LONGEST_PACKED_KEY > reader->length &&
        reader->unread.start < reader->unread.end)
        TRY(refill(file, reader));
    *has_key = reader->next < reader->length;
    if (*has_key)
        reader->next =
            (size_t)(unpack(reader->window + reader->next, &reader->key) - reader->window);
    return IRDB_OK;
}

static inline void sift_down(const Arg *texts, Reader **heap, size_t count, size_t place) {
    Reader *reader = heap[place];
    for (size_t child; (child = 2 * place + 1) < count; place = child) {
        child += child + 1 < count && precedes(texts, &heap[child + 1]->key, &heap[child]->key);
        if (!precedes(texts, &heap[child]->key, &reader->key))
            break;
        heap[place] = heap[child];
    }
    heap[place] = reader;
}

static int merge(const Keys *keys, Reader *readers, Reader **heap, KeyVisitor *visit,
                 void *context) {
    const Arg *texts = BUFFER_ITEMS(&keys->texts, Arg);
    size_t count = BUFFER_COUNT(&keys->runs, Run);
    bool has_key;
    for (size_t i = count; i-- > 0;) {
        heap[i] = &readers[i];
        readers[i].unread = BUFFER_ITEMS(&keys->runs, Run)[i];
        TRY(advance(keys->file, &readers[i], &has_key));
        sift_down(texts, heap, count, i);
    }
    while (count > 0) {
        Key merged[KEYS_IN_VISIT];
        size_t taken = 0;
        while (count > 0 && taken < KEYS_IN_VISIT) {
            merged[taken++] = heap[0]->key;
            TRY(advance(keys->file, heap[0], &has_key));
            if (!has_key)
                heap[0] = heap[--count];
            sift_down(texts, heap, count, 0);
        }
        TRY(visit(context, merged, taken));
    }
    return IRDB_OK;
}

int keys_visit(const Keys *keys, KeyVisitor *visit, void *context) {
    size_t count = BUFFER_COUNT(&keys->runs, Run);
    if (count == 0)
        return IRDB_OK;
    Reader *readers = calloc(count, sizeof *readers);
    Reader **heap = calloc(count, sizeof *heap);
    int status = readers && heap ? merge(keys, readers, heap, visit, context) : IRDB_NOMEM;
    free(readers);
    free(heap);
    return status;
}

void keys_free(Keys *keys) {
    buffer_free(&keys->texts);
    buffer_free(&keys->runs);
}

void key_file_close(KeyFile *file) {
    if (file->file && file->file->pMethods)
        file->file->pMethods->xClose(file->file);
    free(file->file);
    file->file = NULL;
    buffer_free(&file->spare);
}
