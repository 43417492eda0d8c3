/* Putting back the files that a trial has changed under the run that it was forked from. */
#include "fault.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_TEMPORARY_FILES = 8 };

/* A second link keeps each file, since a new one of the same name is not the one that is open. */
static const struct {
    const char *path, *spare;
} NAMES[] = {{DATABASE, "../" DATABASE}, {JOURNAL, "../" JOURNAL}};

static struct {
    Image named[COUNT(NAMES)], temporary[MOST_TEMPORARY_FILES];
    int descriptors[MOST_TEMPORARY_FILES];
    size_t temporary_count;
} * saved;

static void must(bool condition) {
    if (condition)
        return;
    perror("faults: cannot copy a file");
    abort();
}

static void read_from(Image *image, int file) {
    ssize_t size = pread(file, image->bytes, sizeof image->bytes, 0);
    must(size >= 0 && size < LARGEST_FILE);
    image->size = (size_t)size;
}

static void write_to(const Image *image, int file) {
    must(pwrite(file, image->bytes, image->size, 0) == (ssize_t)image->size &&
         !ftruncate(file, (off_t)image->size));
}

void image_read(Image *image, const char *path) {
    int file = open(path, O_RDONLY);
    read_from(image, file);
    close(file);
}

void image_write(const Image *image, const char *path) {
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    write_to(image, file);
    close(file);
}

void files_save(void) {
    if (!saved)
        saved = shared_memory(sizeof *saved);
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        if (!link(NAMES[i].path, NAMES[i].spare))
            image_read(&saved->named[i], NAMES[i].path);
    }
    saved->temporary_count = 0;
    for (int file = STDERR_FILENO + 1; file < MOST_DESCRIPTORS; file++) {
        struct stat about;
        if (fstat(file, &about) != 0 || !S_ISREG(about.st_mode) || about.st_nlink)
            continue;
        must(saved->temporary_count < MOST_TEMPORARY_FILES);
        saved->descriptors[saved->temporary_count] = file;
        read_from(&saved->temporary[saved->temporary_count++], file);
    }
}

void files_restore(void) {
    for (size_t i = 0; i < COUNT(NAMES); i++) {
        unlink(NAMES[i].path);
        if (!rename(NAMES[i].spare, NAMES[i].path))
            image_write(&saved->named[i], NAMES[i].path);
    }
    for (size_t i = 0; i < saved->temporary_count; i++)
        write_to(&saved->temporary[i], saved->descriptors[i]);
}
