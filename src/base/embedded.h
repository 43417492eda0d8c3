/* Files of the source tree that are built into the library: the schema, and the folders of sql/
 * in which a file is a unit of its own (a transform op, a rule, a query, a dialect). */
#ifndef BASE_EMBEDDED_H
#define BASE_EMBEDDED_H

typedef struct EmbeddedFile {
    const char *path; /* such as "sql/ir/verify/rules/dominance.sql" */
    const char *text;
} EmbeddedFile;

/* Sorted by path, and ended by an entry with none. */
extern const EmbeddedFile embedded_files[];

/* The next file after `previous` (NULL to start) whose path begins with `prefix`, or NULL. */
const EmbeddedFile *embedded_next(const char *prefix, const EmbeddedFile *previous);

#endif
