/* What the text of a dump shows without being parsed. The texts are those of dump_text(). */
#ifndef BRIDGE_DUMPS_OUTLINE_H
#define BRIDGE_DUMPS_OUTLINE_H

#include "bridge/dumps/lines.h"

/* An op directly in the dumped one. The hashes see through aliases and indentation. */
typedef struct Piece {
    size_t begin, end;
    Line name, symbol;
    uint64_t hash;
} Piece;

/* Zeroed, it is empty. */
typedef struct DumpOutline {
    uint64_t whole; /* the hash of the dumped op, as if it were a piece */
    uint64_t frame; /* that of its first and last lines */
    Buffer pieces;  /* of Piece; none unless each can be read without the others */
    IdMap aliases;
} DumpOutline;

int dump_outline_read(const Buffer *text, DumpOutline *outline);
void dump_outline_free(DumpOutline *outline);

/* The hashes of the names of a dump's ops, and of the symbols that they define. */
typedef struct Vocabulary {
    IdMap ops, symbols;
} Vocabulary;

int vocabulary_read(const Buffer *text, Vocabulary *vocabulary);
void vocabulary_free(Vocabulary *vocabulary);

#endif
