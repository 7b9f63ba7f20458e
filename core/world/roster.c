#include "world/roster.h"

#include <string.h>

// The first entry at or after `serial`.
static int search(const TbRoster *roster, uint64_t serial) {
  int low = 0, high = roster->entries.count;
  if (high > 0 && roster->entries.items[high - 1].serial < serial) return high;
  while (low < high) {
    int middle = (low + high) / 2;
    if (roster->entries.items[middle].serial < serial)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

void tb_roster_add(TbPools *pools, TbRoster *roster, uint64_t serial, TbEntity entity) {
  int at = search(roster, serial), later = roster->entries.count - at;
  if (later == 0 || roster->entries.items[at].serial != serial) {
    tb_pooled_reserve(pools, &roster->entries, roster->entries.count + 1);
    roster->entries.count++;
    TbRosterEntry *place = &roster->entries.items[at];
    memmove(place + 1, place, (size_t)later * sizeof *place);
  }
  roster->entries.items[at] = (TbRosterEntry){serial, entity};
  roster->size++;
}

void tb_roster_remove(TbRoster *roster, uint64_t serial) {
  roster->entries.items[search(roster, serial)].entity = TB_NO_ENTITY;
  if (2 * --roster->size >= roster->entries.count) return;
  int kept = 0;
  tb_array_each (entry, &roster->entries) {
    if (entry->entity) roster->entries.items[kept++] = *entry;
  }
  roster->entries.count = kept;
}

void tb_roster_list(const TbRoster *roster, TbEntityList *list) {
  list->count = 0;
  tb_array_each (entry, &roster->entries) {
    if (entry->entity) tb_array_push(list, entry->entity);
  }
}
