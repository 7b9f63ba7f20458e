#include "scene/tiles/index.h"

#include "base/hash.h"

// The buckets of each level are 16 times as long as the last's, and those of the first 16 cells.
enum { LEVEL_BITS = 4, LEVEL_COUNT = 8 };

// Those that a range reaches, at one pair of levels.
typedef struct Buckets {
  int count;
  uint64_t keys[4];
} Buckets;

static int shift_of(int level) { return LEVEL_BITS * (level + 1); }

static int level_of(int64_t size) {
  int level = 0;
  while ((size - 1) >> shift_of(level)) level++;
  return level;
}

static int levels_of(TbCellRange range) {
  return level_of((int64_t)range.last[0] - range.first[0] + 1) * LEVEL_COUNT +
         level_of((int64_t)range.last[1] - range.first[1] + 1);
}

// Two buckets whose keys collide are one, which does no harm.
static Buckets buckets_of(int group, TbCellRange range, int levels) {
  int across = shift_of(levels / LEVEL_COUNT), down = shift_of(levels % LEVEL_COUNT);
  uint64_t grid = ((uint64_t)group * LEVEL_COUNT * LEVEL_COUNT + (uint64_t)levels) * TB_GOLDEN_RATIO;
  Buckets buckets = {0};
  for (int64_t y = (int64_t)range.first[1] >> down; y <= (int64_t)range.last[1] >> down; y++) {
    for (int64_t x = (int64_t)range.first[0] >> across; x <= (int64_t)range.last[0] >> across; x++)
      buckets.keys[buckets.count++] = grid + ((uint64_t)y << 32) + (uint64_t)x;
  }
  return buckets;
}

void tb_range_index_remove(TbRangeIndex *index, int item) {
  if (item >= index->by_item.count || index->by_item.items[item].group == TB_NONE) return;
  TbRangeEntry *old = &index->by_item.items[item];
  Buckets buckets = buckets_of(old->group, old->range, levels_of(old->range));
  old->group = TB_NONE;
  for (int i = 0; i < buckets.count; i++) {
    int slot = tb_map_get(&index->bucket_by_place, buckets.keys[i]);
    TbRangeEntries *bucket = &index->buckets.items[slot];
    TbRangeEntry *entry = bucket->items;
    while (entry->item != item) entry++;
    *entry = tb_array_pop(bucket);
    if (bucket->count > 0) continue;
    tb_pooled_free(index->bucket_by_place.pools, bucket);
    tb_slots_release(index->bucket_by_place.pools, &index->buckets, slot);
    tb_map_remove(&index->bucket_by_place, buckets.keys[i]);
  }
}

void tb_range_index_put(TbRangeIndex *index, TbRangeEntry entry) {
  TbPools *pools = index->bucket_by_place.pools;
  tb_range_index_remove(index, entry.item);
  while (index->by_item.count <= entry.item)
    tb_pooled_push(pools, &index->by_item, (TbRangeEntry){.group = TB_NONE});
  index->by_item.items[entry.item] = entry;
  int levels = levels_of(entry.range);
  index->levels |= (uint64_t)1 << levels;
  Buckets buckets = buckets_of(entry.group, entry.range, levels);
  for (int i = 0; i < buckets.count; i++) {
    int slot = tb_map_get(&index->bucket_by_place, buckets.keys[i]);
    if (slot == TB_NONE) {
      slot = tb_slots_take(pools, &index->buckets);
      index->buckets.items[slot] = (TbRangeEntries){0};
      tb_map_put(&index->bucket_by_place, buckets.keys[i], slot);
    }
    tb_pooled_push(pools, &index->buckets.items[slot], entry);
  }
}

static bool overlap(TbCellRange a, TbCellRange b) {
  return (a.first[0] <= b.last[0]) & (a.last[0] >= b.first[0]) & (a.first[1] <= b.last[1]) &
         (a.last[1] >= b.first[1]);
}

void tb_range_index_find(const TbRangeIndex *index, int group, TbRangeSearch search, TbInts *items) {
  // The bits of `levels` are a square, with a byte for each width.
  const uint64_t one_width = 0xff, one_height = 0x0101010101010101;
  TbCellRange range = search.range;
  uint64_t levels = index->levels;
  if (search.size[0]) levels &= one_width << LEVEL_COUNT * level_of(search.size[0]);
  if (search.size[1]) levels &= one_height << level_of(search.size[1]);
  for (; levels; levels &= levels - 1) {
    Buckets buckets = buckets_of(group, range, __builtin_ctzll(levels));
    for (int i = 0; i < buckets.count; i++) {
      int slot = tb_map_get(&index->bucket_by_place, buckets.keys[i]);
      if (slot == TB_NONE) continue;
      tb_array_each (entry, &index->buckets.items[slot]) {
        if (overlap(entry->range, range) && entry->group == group) tb_array_push(items, entry->item);
      }
    }
  }
}
