// Hash maps to slots. They cannot be iterated, so their order never reaches the simulation.
#pragma once

#include "base/pools.h"

#include <stdint.h>

typedef struct TbMapEntry {
  union {
    uint64_t number;
    const char *name;
  } key;
  uint32_t hash;
  int slot; // TB_NONE in an empty entry
} TbMapEntry;

// All zero is an empty map. Its keys are all numbers or all names.
typedef struct TbMap {
  TbMapEntry *entries;
  int count, capacity;
  TbPools *pools; // or NULL for the C heap
} TbMap;

// Look-ups give TB_NONE for a key that is absent. A key must be absent to be put, and present to be removed.
int tb_map_get(const TbMap *map, uint64_t key);
// Asks for the memory that a look-up will need.
void tb_map_prefetch(const TbMap *map, uint64_t key);
void tb_map_put(TbMap *map, uint64_t key, int slot);
void tb_map_remove(TbMap *map, uint64_t key);

// The map borrows a name until it is removed.
int tb_map_get_name(const TbMap *map, const char *name);
void tb_map_put_name(TbMap *map, const char *name, int slot);
void tb_map_remove_name(TbMap *map, const char *name);

void tb_map_free(TbMap *map);
