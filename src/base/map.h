/* Hash tables. A zeroed Map or IdMap is empty and ready. */
#ifndef BASE_MAP_H
#define BASE_MAP_H

#include "base/common.h"

/* The database stores these hashes, so changing either function changes the file format. */
uint64_t hash_bytes(const void *bytes, size_t length);

static inline uint64_t hash_combine(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ (hash >> 29);
}

typedef struct MapEntry {
    const char *key; /* NULL in an unused entry */
    size_t length;
    uint64_t hash;
    void *value;
} MapEntry;

/* From byte strings to pointers. It borrows its keys. */
typedef struct Map {
    MapEntry *entries;
    size_t count, capacity;
} Map;

void *map_get(const Map *map, const char *key, size_t length); /* NULL if absent */
int map_put(Map *map, const char *key, size_t length, void *value);
void map_remove(Map *map, const char *key, size_t length);
void map_free(Map *map);

typedef struct IdMapEntry {
    int64_t key; /* 0 in an unused entry */
    union {
        void *pointer;
        int64_t id;
    } value;
} IdMapEntry;

/* From non-zero integers to pointers or to integers. */
typedef struct IdMap {
    IdMapEntry *entries;
    size_t count, capacity;
} IdMap;

/* An address as the key of an IdMap. */
static inline int64_t address_key(const void *address) {
    return (int64_t)(intptr_t)address;
}

void *idmap_get(const IdMap *map, int64_t key);      /* NULL if absent */
int64_t idmap_get_id(const IdMap *map, int64_t key); /* 0 if absent */
int idmap_put(IdMap *map, int64_t key, void *value);
int idmap_put_id(IdMap *map, int64_t key, int64_t value);
/* Empties the map, in time proportional to its entries, however large it once was. */
void idmap_clear(IdMap *map);
void idmap_free(IdMap *map);

#endif
