// Open addressing with linear probing, at most half full.
#include "base/map.h"

#include "base/hash.h"
#include "base/memory.h"

static int home(const TbMap *map, uint32_t hash) { return (int)(hash & (uint32_t)(map->capacity - 1)); }

static TbMapEntry of_number(uint64_t number, int slot) {
  return (TbMapEntry){{.number = number}, (uint32_t)tb_hash_scramble(number), slot};
}

static TbMapEntry of_name(const char *name, int slot) {
  return (TbMapEntry){{.name = name}, (uint32_t)tb_hash_text(0, name), slot};
}

// The entry that holds the key, or the empty one where it would go.
static inline TbMapEntry *probe(const TbMap *map, TbMapEntry wanted, bool by_name) {
  for (int i = home(map, wanted.hash);; i = (i + 1) & (map->capacity - 1)) {
    TbMapEntry *entry = &map->entries[i];
    if (entry->slot == TB_NONE) return entry;
    if (entry->hash != wanted.hash) continue;
    if (by_name ? strcmp(entry->key.name, wanted.key.name) == 0 : entry->key.number == wanted.key.number)
      return entry;
  }
}

static void grow(TbMap *map) {
  TbMap old = *map;
  map->capacity = old.capacity ? 2 * old.capacity : 16;
  map->entries = tb_pools_take(map->pools, (size_t)map->capacity * sizeof *map->entries);
  for (int i = 0; i < map->capacity; i++) map->entries[i].slot = TB_NONE;
  for (int i = 0; i < old.capacity; i++) {
    TbMapEntry entry = old.entries[i];
    if (entry.slot != TB_NONE) *probe(map, entry, false) = entry;
  }
  tb_pools_give_back(map->pools, old.entries, (size_t)old.capacity * sizeof *old.entries);
}

static void put(TbMap *map, TbMapEntry entry) {
  if (2 * ++map->count > map->capacity) grow(map);
  *probe(map, entry, false) = entry;
}

// Later entries of the run move back into the gap, so that no tombstones build up.
static void erase(TbMap *map, const TbMapEntry *entry) {
  int mask = map->capacity - 1, gap = (int)(entry - map->entries);
  for (int i = (gap + 1) & mask; map->entries[i].slot != TB_NONE; i = (i + 1) & mask) {
    int displacement = (i - home(map, map->entries[i].hash)) & mask;
    if (displacement < ((i - gap) & mask)) continue;
    map->entries[gap] = map->entries[i];
    gap = i;
  }
  map->entries[gap].slot = TB_NONE;
  map->count--;
}

int tb_map_get(const TbMap *map, uint64_t key) {
  return map->count ? probe(map, of_number(key, 0), false)->slot : TB_NONE;
}

void tb_map_prefetch(const TbMap *map, uint64_t key) {
  if (map->count) __builtin_prefetch(&map->entries[home(map, of_number(key, 0).hash)]);
}

void tb_map_put(TbMap *map, uint64_t key, int slot) { put(map, of_number(key, slot)); }

void tb_map_remove(TbMap *map, uint64_t key) { erase(map, probe(map, of_number(key, 0), false)); }

int tb_map_get_name(const TbMap *map, const char *name) {
  return map->count ? probe(map, of_name(name, 0), true)->slot : TB_NONE;
}

void tb_map_put_name(TbMap *map, const char *name, int slot) { put(map, of_name(name, slot)); }

void tb_map_remove_name(TbMap *map, const char *name) { erase(map, probe(map, of_name(name, 0), true)); }

void tb_map_free(TbMap *map) {
  tb_pools_give_back(map->pools, map->entries, (size_t)map->capacity * sizeof *map->entries);
  *map = (TbMap){.pools = map->pools};
}
