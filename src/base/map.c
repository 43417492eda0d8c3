/* Both tables use open addressing with linear probing, and stay at most three quarters full. */
#include "base/map.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

/* Compilers make one load of this. */
static uint64_t read_half(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* Little-endian on every machine, as the hashes are stored. */
static uint64_t read_word(const unsigned char *bytes, size_t length) {
    uint64_t word = 0;
    if (length == sizeof word)
        return read_half(bytes) | read_half(bytes + 4) << 32;
    for (size_t i = 0; i < length; i++)
        word |= (uint64_t)bytes[i] << (8 * i);
    return word;
}

uint64_t hash_bytes(const void *bytes, size_t length) {
    const unsigned char *next = bytes;
    uint64_t hash = hash_combine(1, length);
    for (; length >= 8; length -= 8, next += 8)
        hash = hash_combine(hash, read_word(next, 8));
    return hash_combine(hash_combine(hash, read_word(next, length)), 0);
}

/* The entry that holds the key, or the unused one where it belongs. */
static MapEntry *find_entry(const Map *map, const char *key, size_t length, uint64_t hash) {
    for (size_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->length == length && !memcmp(entry->key, key, length)))
            return entry;
    }
}

void *map_get(const Map *map, const char *key, size_t length) {
    return map->count ? find_entry(map, key, length, hash_bytes(key, length))->value : NULL;
}

static int grow_map(Map *map) {
    Map grown = {NULL, map->count, map->capacity ? map->capacity * 2 : FIRST_CAPACITY};
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return IRDB_NOMEM;
    for (size_t i = 0; i < map->capacity; i++) {
        const MapEntry *entry = &map->entries[i];
        if (entry->key)
            *find_entry(&grown, entry->key, entry->length, entry->hash) = *entry;
    }
    free(map->entries);
    *map = grown;
    return IRDB_OK;
}

int map_put(Map *map, const char *key, size_t length, void *value) {
    if (map->count * 4 >= map->capacity * 3)
        TRY(grow_map(map));
    uint64_t hash = hash_bytes(key, length);
    MapEntry *entry = find_entry(map, key, length, hash);
    map->count += !entry->key;
    *entry = (MapEntry){key, length, hash, value};
    return IRDB_OK;
}

void map_remove(Map *map, const char *key, size_t length) {
    MapEntry *hole = map->count ? find_entry(map, key, length, hash_bytes(key, length)) : NULL;
    if (!hole || !hole->key)
        return;
    /* Later entries of the run move back into the hole, unless that is before their hash's slot. */
    size_t mask = map->capacity - 1;
    size_t vacant = (size_t)(hole - map->entries);
    for (size_t i = (vacant + 1) & mask; map->entries[i].key; i = (i + 1) & mask) {
        if (((i - map->entries[i].hash) & mask) >= ((i - vacant) & mask)) {
            map->entries[vacant] = map->entries[i];
            vacant = i;
        }
    }
    map->entries[vacant] = (MapEntry){0};
    map->count--;
}

void map_free(Map *map) {
    free(map->entries);
    *map = (Map){0};
}

static IdMapEntry *find_id_entry(const IdMap *map, int64_t key) {
    for (size_t i = hash_combine(0, (uint64_t)key);; i++) {
        IdMapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

void *idmap_get(const IdMap *map, int64_t key) {
    return map->count && key ? find_id_entry(map, key)->value.pointer : NULL;
}

int64_t idmap_get_id(const IdMap *map, int64_t key) {
    return map->count && key ? find_id_entry(map, key)->value.id : 0;
}

static int grow_idmap(IdMap *map) {
    IdMap grown = {NULL, map->count, map->capacity ? map->capacity * 2 : FIRST_CAPACITY};
    grown.entries = calloc(grown.capacity, sizeof *grown.entries);
    if (!grown.entries)
        return IRDB_NOMEM;
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].key)
            *find_id_entry(&grown, map->entries[i].key) = map->entries[i];
    }
    free(map->entries);
    *map = grown;
    return IRDB_OK;
}

static int put_entry(IdMap *map, IdMapEntry added) {
    if (!added.key)
        return IRDB_OK;
    if (map->count * 4 >= map->capacity * 3)
        TRY(grow_idmap(map));
    IdMapEntry *entry = find_id_entry(map, added.key);
    map->count += !entry->key;
    *entry = added;
    return IRDB_OK;
}

int idmap_put(IdMap *map, int64_t key, void *value) {
    return put_entry(map, (IdMapEntry){key, {.pointer = value}});
}

int idmap_put_id(IdMap *map, int64_t key, int64_t value) {
    return put_entry(map, (IdMapEntry){key, {.id = value}});
}

void idmap_clear(IdMap *map) {
    if (map->capacity > 8 * map->count + 256)
        idmap_free(map);
    else if (map->count)
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
    map->count = 0;
}

void idmap_free(IdMap *map) {
    free(map->entries);
    *map = (IdMap){0};
}
