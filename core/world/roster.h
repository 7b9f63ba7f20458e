// A set of entities that lists them in creation order, at a cost that does not grow with the world.
#pragma once

#include "base/pools.h"
#include "tumble/types.h"

typedef struct TbRosterEntry {
  uint64_t serial;
  TbEntity entity; // TB_NO_ENTITY once removed
} TbRosterEntry;

// All zero is an empty roster.
typedef struct TbRoster {
  TB_POOLED(TbRosterEntry) entries;
  int size;
} TbRoster;

void tb_roster_add(TbPools *pools, TbRoster *roster, uint64_t serial, TbEntity entity);
void tb_roster_remove(TbRoster *roster, uint64_t serial);
// Replaces the contents of `list`.
void tb_roster_list(const TbRoster *roster, TbEntityList *list);
