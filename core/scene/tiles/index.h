// Finds rectangles of cells, at a cost that does not depend on how many there are or how large.
//
// It is a hierarchical hash grid, whose levels go by width and by height apart, as a floor is long and thin.
// A rectangle lies in the finest buckets that are as large as it, and so in four at most.
#pragma once

#include "base/map.h"
#include "base/memory.h"
#include "tumble/tilemap.h"

typedef struct TbRangeEntry {
  TbCellRange range;
  int item, group;
} TbRangeEntry;

typedef TB_POOLED(TbRangeEntry) TbRangeEntries;

// All zero but for `bucket_by_place.pools` is an empty one.
typedef struct TbRangeIndex {
  TB_SLOTS(TbRangeEntries) buckets;
  TbMap bucket_by_place;
  TbRangeEntries by_item; // `group` is TB_NONE for one that is absent
  uint64_t levels;        // a bit for each pair that has been used
} TbRangeIndex;

// Adds or moves an item, which is an index into some array of the caller's.
void tb_range_index_put(TbRangeIndex *index, TbRangeEntry entry);
// Does nothing if it is not there.
void tb_range_index_remove(TbRangeIndex *index, int item);

// A range of a few cells, and what is known of the rectangles that are wanted there.
typedef struct TbRangeSearch {
  TbCellRange range;
  int64_t size[2]; // in cells, or 0 for any
} TbRangeSearch;

// Appends those of a group that overlap the range. One may come twice, or have another size.
void tb_range_index_find(const TbRangeIndex *index, int group, TbRangeSearch search, TbInts *items);
