/* The descriptions that users add: finding them in folders, and choosing those that count. */
#ifndef CATALOG_ADDED_H
#define CATALOG_ADDED_H

#include "model/tree.h"

/* The text of one description or overlay. */
typedef struct Description {
    const char *dialect;
    const char *path; /* where it came from */
    const char *text; /* followed by a NUL */
    size_t length;
} Description;

/* Where a Context finds added descriptions. Zeroed, it finds none. */
typedef struct DescriptionStore {
    /* Appends those of the dialect that are kept with the IR, with their texts in `arena`. If there
     * are any, the folders are not looked at. */
    int (*list_kept)(void *keeper, const char *dialect, Arena *arena, Buffer *descriptions);
    void *keeper;
    /* With colons between them. */
    const char *folders;
} DescriptionStore;

/* $IRDB_DIALECTS, or else the default folder, or else "". NULL when memory runs out. */
const char *default_dialect_folders(Arena *arena);

/* It holds for the dialects that the Context has not met yet. The folders are copied. */
int catalog_set_store(Context *context, DescriptionStore store);
DescriptionStore catalog_store_of(const Context *context);

/* Whether a file in the folders is named after the dialect, or with NULL after any. */
int catalog_has_file(Context *context, const char *dialect, bool *has_file);

/* Appends a Description for each file in the folders that counts for the dialect, in the order in
 * which they are laid. The texts live as long as the Context. */
int catalog_list_installed(Context *context, const char *dialect, Buffer *descriptions);

/* An entry of a description that does not compile. */
typedef struct Refusal {
    const char *dialect;
    const char *kind; /* "op", "enum", "type" and so on */
    const char *name; /* with no prefix */
    const char *key;  /* of the entry's line that is at fault; NULL if the fault is elsewhere */
    int entry_line;   /* where the entry begins in its text */
    const irdb_diagnostic *why;
} Refusal;

typedef int RefusalHandler(void *context, const Refusal *refusal);

/* Compiles every entry of some whole descriptions, as if they were installed ahead of `folders`
 * with no user's overlay, and tells of each that is refused. One that needs a refused entry is
 * refused too. It fails only for a text that can't be split into entries, or if `refused` does. */
int catalog_try_descriptions(Diagnostics *diagnostics, const char *folders,
                             const Description *descriptions, size_t count, RefusalHandler *refused,
                             void *refused_context);

/* Whether a whole description of the dialect is built in, so that an added one needs `replaces`. */
bool catalog_has_built_in(const char *dialect);

#endif
