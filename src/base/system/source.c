/* For anonymous mappings, which are in POSIX.1-2024, and for madvise(): glibc's posix_madvise()
 * ignores the advice to drop pages. */
#define _DEFAULT_SOURCE 1 /* NOLINT(bugprone-reserved-identifier) */

#include "base/system/source.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_QUOTED_LINE = 1000, READ_SIZE = 1 << 16 };

static void begin(Source *source, Diagnostics *diagnostics, const char *name) {
    *source = (Source){.name = name, .text = "", .diagnostics = diagnostics, .quoted_line = 1};
    source->next = diagnostics->sources;
    diagnostics->sources = source;
}

static const char NOT_UTF8[] = "is UTF-16 or UTF-32, or is not text; save it as UTF-8";

/* Files that get passed by mistake, by how they begin. */
static const struct {
    const char *start, *what;
} MISTAKEN_FILES[] = {
    {"\x1F\x8B", "is compressed with gzip; unpack it, or pipe it in: zcat FILE | irdb ... -"},
    {"\xFD"
     "7zXZ",
     "is compressed with xz; unpack it, or pipe it in: xzcat FILE | irdb ... -"},
    {"\x28\xB5\x2F\xFD",
     "is compressed with zstd; unpack it, or pipe it in: zstdcat FILE | irdb ... -"},
    {"PK\x03\x04", "is a zip archive; unpack it"},
    {"SQLite format 3",
     "is a database, not text; 'irdb export DB' prints the IR of an irdb database"},
    {"BC\xC0\xDE", "is LLVM bitcode, not MLIR; 'mlir-translate --import-llvm' converts it"},
    {"\xFF\xFE", NOT_UTF8},
    {"\xFE\xFF", NOT_UTF8},
};

/* What is wrong with a file that is not text, or NULL. */
static const char *mistaken_file(const char *text, size_t length) {
    for (size_t i = 0; i < COUNT_OF(MISTAKEN_FILES); i++) {
        if (starts_with(text, MISTAKEN_FILES[i].start))
            return MISTAKEN_FILES[i].what;
    }
    return length >= 2 && (!text[0] || !text[1]) ? NOT_UTF8 : NULL;
}

static int accept_text(Source *source, const char *text, size_t length) {
    const char *mistake = mistaken_file(text, length);
    if (mistake)
        return FAIL(source->diagnostics, ((Place){source->name, 1, 1}), "the file %s", mistake);
    size_t mark = length >= 3 && !memcmp(text, "\xEF\xBB\xBF", 3) ? 3 : 0;
    source->text = text + mark;
    source->length = length - mark;
    return IRDB_OK;
}

/* Maps the file over zeroed pages that reach past its end, which supplies the NUL. */
static int map_file(Source *source, int file, size_t size) {
    void *zeros = mmap(NULL, size + 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zeros == MAP_FAILED)
        return fail_to_read(source->diagnostics, source->name, errno);
    source->mapping = zeros;
    source->mapping_size = size + 1;
    if (mmap(zeros, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, file, 0) == MAP_FAILED)
        return fail_to_read(source->diagnostics, source->name, errno);
    return accept_text(source, zeros, size);
}

static int read_stream(Source *source, int file) {
    char piece[READ_SIZE];
    ssize_t length = 0;
    while (!source->copy.failed && (length = read(file, piece, sizeof piece)) > 0)
        buffer_append(&source->copy, piece, (size_t)length);
    TRY(buffer_status(&source->copy));
    if (length < 0)
        return fail_to_read(source->diagnostics, source->name, errno);
    return accept_text(source, buffer_text(&source->copy), source->copy.length);
}

int source_open(Source *source, Diagnostics *diagnostics, const char *path) {
    bool is_stdin = !strcmp(path, "-");
    begin(source, diagnostics, is_stdin ? "<stdin>" : path);
    if (is_stdin)
        return read_stream(source, STDIN_FILENO);
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_to_read(source->diagnostics, source->name, errno);
    struct stat about;
    int status = !fstat(file, &about) && S_ISREG(about.st_mode) && about.st_size > 0
                     ? map_file(source, file, (size_t)about.st_size)
                     : read_stream(source, file);
    close(file);
    return status;
}

int source_from_text(Source *source, Diagnostics *diagnostics, const char *name, const char *text,
                     size_t length) {
    begin(source, diagnostics, name);
    buffer_append(&source->copy, text, length);
    TRY(buffer_status(&source->copy));
    return accept_text(source, buffer_text(&source->copy), length);
}

void source_close(Source *source) {
    if (!source->diagnostics)
        return;
    Source **link = &source->diagnostics->sources;
    while (*link != source)
        link = &(*link)->next;
    *link = source->next;
    if (source->mapping)
        munmap(source->mapping, source->mapping_size);
    buffer_free(&source->copy);
    *source = (Source){0};
}

void source_release(const Source *source, size_t offset) {
    if (source->mapping)
        madvise(source->mapping, offset - offset % (size_t)sysconf(_SC_PAGESIZE), MADV_DONTNEED);
}

/* Moves `quoted_offset` to the start of `line`. */
static bool seek_line(Source *source, int line) {
    if (line < source->quoted_line) {
        source->quoted_line = 1;
        source->quoted_offset = 0;
    }
    for (; source->quoted_line < line; source->quoted_line++) {
        const char *end = memchr(source->text + source->quoted_offset, '\n',
                                 source->length - source->quoted_offset);
        if (!end)
            return false;
        source->quoted_offset = (size_t)(end + 1 - source->text);
    }
    return true;
}

void source_quote(Diagnostics *diagnostics, Place place, Buffer *out) {
    Source *source = place.file && place.line > 0 ? diagnostics->sources : NULL;
    while (source && strcmp(source->name, place.file) != 0)
        source = source->next;
    if (!source || !seek_line(source, place.line))
        return;
    const char *line = source->text + source->quoted_offset;
    size_t length = strcspn(line, "\r\n");
    if (length > 0 && length <= LONGEST_QUOTED_LINE)
        buffer_append(out, line, length);
}
