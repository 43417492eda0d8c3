/* Two versions of an op, described so that their ops can be paired without hints. */
#ifndef IR_MERGE_PAIRING_H
#define IR_MERGE_PAIRING_H

#include "ir/merge/private.h"

typedef struct Profile Profile;

/* An operand of `user`, in the list of the op that defines it. */
typedef struct Use Use;
struct Use {
    Profile *user;
    int index;
    Use *next;
};

/* An op, with hashes of its features that spelling does not change. */
struct Profile {
    Op *op;
    Profile *parent, *previous, *next; /* the last two in its block */
    Profile *partner;                  /* the same op in the other version */
    Use *uses;
    uint64_t symbol;     /* its own name, which for a renamed symbol is the old one */
    uint64_t scope;      /* the symbols around it */
    uint64_t attributes; /* and result types */
    uint64_t inputs;     /* all that its operands are computed from */
    uint64_t contents;   /* all that is in its regions */
    uint64_t skeleton;   /* only the names of the ops in its regions */
    uint64_t location;   /* 0 if it is unknown */
    bool is_free;        /* it may still get a partner */

    Profile *next_alike; /* in a list of ops with one key */
    size_t alike_count;  /* of that list, from here on */
    Profile *origin;     /* of a new op, if it has just one */
};

typedef struct Version {
    Profile *profiles; /* in text order */
    size_t count, free_count;
    IdMap by_address;
} Version;

typedef struct Pairing {
    Revision *revision;
    IdMap *survivors;
    bool has_hints;
    Arena arena;
    Version before, after;
    IdMap text_hashes; /* by the address of a type, an attribute or a set of them */
} Pairing;

/* profile.c */

int profile_version(Pairing *pairing, Op *root, Version *version);
/* Works out each `scope` from the symbols as they now are. */
void profile_scopes(Version *version);
uint64_t hash_location(Pairing *pairing, Location location);
int pair_profiles(Pairing *pairing, Profile *old, Profile *profile);
/* Puts the profile first in the list that `lists` has for `key`. */
int list_under(IdMap *lists, uint64_t key, Profile *profile);

static inline Profile *profile_of(const Version *version, const Op *op) {
    return idmap_get(&version->by_address, address_key(op));
}

static inline bool may_pair_more(const Pairing *pairing) {
    return pairing->before.free_count && pairing->after.free_count;
}

static inline uint64_t mix(uint64_t hash, const void *interned) {
    return hash_combine(hash, (uint64_t)address_key(interned));
}

/* similar.c */

/* Whether a value of `before` is this one of `after`, as far as the pairs so far show. */
bool is_same_value(const Pairing *pairing, const Value *old, const Value *value);
/* Pairs the free ops that are most alike in their surroundings. */
int pair_by_surroundings(Pairing *pairing);

/* origins.c */

/* Adds hints for the ops that are still free. */
int hint_origins(Pairing *pairing);

#endif
