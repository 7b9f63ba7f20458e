// Owns items on the C heap, and finds each by its name.
#pragma once

#include "base/map.h"
#include "base/memory.h"

// All zero is empty.
typedef struct TbRegistry {
  TB_ARRAY(void *) all;
  TbMap by_name;
} TbRegistry;

// NULL if there is none.
static inline void *tb_registry_find(const TbRegistry *registry, const char *name) {
  int index = tb_map_get_name(&registry->by_name, name);
  return index == TB_NONE ? NULL : registry->all.items[index];
}

// The name must be new, and is borrowed for as long as the item lives.
static inline void tb_registry_add(TbRegistry *registry, const char *name, void *item) {
  tb_map_put_name(&registry->by_name, name, registry->all.count);
  tb_array_push(&registry->all, item);
}

// `release` frees what an item holds. The item itself is freed here.
static inline void tb_registry_free(TbRegistry *registry, void (*release)(void *item)) {
  tb_array_each (item, &registry->all) {
    release(*item);
    free(*item);
  }
  tb_array_free(&registry->all);
  tb_map_free(&registry->by_name);
}
