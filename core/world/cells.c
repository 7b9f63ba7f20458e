#include "world/cells.h"

#include "base/hash.h"
#include "world/world.h"

enum { SHIFT = 4, SIDE = 1 << SHIFT };

typedef struct Chunk {
  int column, row; // in chunks
  int count;
  uint32_t *gids; // SIDE rows of SIDE
} Chunk;

typedef struct TbChunks {
  TB_POOLED(Chunk) all;
  TbMap by_place;
  TbCellRange extent;
  uint64_t digest;
  int diagonal_count;
  int *count_in_world;
} TbChunks;

typedef TB_ARRAY(Chunk) ChunkList;

static const TbAnnexType CHUNK_COUNT = {.size = sizeof(int), .is_state = true};
static const size_t GIDS_SIZE = sizeof(uint32_t) * SIDE * SIDE;

static uint64_t key_of(int column, int row) { return (uint64_t)(uint32_t)row << 32 | (uint32_t)column; }

static Chunk *find(const TbChunks *chunks, int column, int row) {
  int index = chunks ? tb_map_get(&chunks->by_place, key_of(column, row)) : TB_NONE;
  return index == TB_NONE ? NULL : &chunks->all.items[index];
}

static uint32_t *gid_in(const Chunk *chunk, int column, int row) {
  return &chunk->gids[(row & (SIDE - 1)) * SIDE + (column & (SIDE - 1))];
}

uint32_t tb_cells_get(const TbCells *cells, int column, int row) {
  const Chunk *chunk = find(cells->chunks, column >> SHIFT, row >> SHIFT);
  return chunk ? *gid_in(chunk, column, row) : 0;
}

// NULL if the world has no room.
static Chunk *add_chunk(TbWorld *world, TbCells *cells, TbCell cell) {
  int *count = tb_world_annex(world, &CHUNK_COUNT);
  if (*count == TB_MOST_CHUNKS) return NULL;
  ++*count;
  if (!cells->chunks) {
    cells->chunks = tb_pools_take(world->pools, sizeof(TbChunks));
    *cells->chunks = (TbChunks){.by_place.pools = world->pools,
                                .extent = {{cell.column, cell.row}, {cell.column, cell.row}},
                                .count_in_world = count};
  }
  TbChunks *chunks = cells->chunks;
  Chunk chunk = {cell.column >> SHIFT, cell.row >> SHIFT, .gids = tb_pools_take(world->pools, GIDS_SIZE)};
  tb_map_put(&chunks->by_place, key_of(chunk.column, chunk.row), chunks->all.count);
  tb_pooled_push(world->pools, &chunks->all, chunk);
  return &chunks->all.items[chunks->all.count - 1];
}

static void remove_chunk(TbChunks *chunks, Chunk *chunk) {
  --*chunks->count_in_world;
  tb_pools_give_back(chunks->by_place.pools, chunk->gids, GIDS_SIZE);
  tb_map_remove(&chunks->by_place, key_of(chunk->column, chunk->row));
  Chunk *last = &chunks->all.items[--chunks->all.count];
  if (chunk == last) return;
  *chunk = *last;
  tb_map_remove(&chunks->by_place, key_of(chunk->column, chunk->row));
  tb_map_put(&chunks->by_place, key_of(chunk->column, chunk->row), (int)(chunk - chunks->all.items));
}

void tb_cells_clear(TbCells *cells) {
  TbChunks *chunks = cells->chunks;
  if (!chunks) return;
  TbPools *pools = chunks->by_place.pools;
  *chunks->count_in_world -= chunks->all.count;
  tb_array_each (chunk, &chunks->all) tb_pools_give_back(pools, chunk->gids, GIDS_SIZE);
  tb_pooled_free(pools, &chunks->all);
  tb_map_free(&chunks->by_place);
  tb_pools_give_back(pools, chunks, sizeof *chunks);
  *cells = (TbCells){0};
}

static uint64_t digest_of(int column, int row, uint32_t gid) {
  return gid ? tb_hash_bits(tb_hash_bits(0, key_of(column, row)), gid) : 0;
}

static void extend(TbCellRange *range, int axis, int place) {
  if (place < range->first[axis]) range->first[axis] = place;
  if (place > range->last[axis]) range->last[axis] = place;
}

bool tb_cells_set(TbWorld *world, TbCells *cells, TbCell cell, TbText *why) {
  Chunk *chunk = find(cells->chunks, cell.column >> SHIFT, cell.row >> SHIFT);
  if (!chunk && !cell.gid) return true;
  if (!chunk) chunk = add_chunk(world, cells, cell);
  if (!chunk)
    return tb_text_refuse(why, "a world's tiles lie in at most %d squares of %d by %d cells; clear some",
                          TB_MOST_CHUNKS, SIDE, SIDE);
  TbChunks *chunks = cells->chunks;
  uint32_t *gid = gid_in(chunk, cell.column, cell.row);
  int gain = (cell.gid != 0) - (*gid != 0);
  chunks->digest += digest_of(cell.column, cell.row, cell.gid) - digest_of(cell.column, cell.row, *gid);
  chunks->diagonal_count +=
      (int)(cell.gid >> TB_GID_DIAGONAL_BIT & 1) - (int)(*gid >> TB_GID_DIAGONAL_BIT & 1);
  *gid = cell.gid;
  chunk->count += gain;
  cells->count += gain;
  if (gain > 0) {
    extend(&chunks->extent, 0, cell.column);
    extend(&chunks->extent, 1, cell.row);
  }
  if (chunk->count == 0) remove_chunk(chunks, chunk);
  if (cells->count == 0) tb_cells_clear(cells);
  return true;
}

uint64_t tb_cells_digest(const TbCells *cells) { return cells->chunks ? cells->chunks->digest : 0; }

TbCellRange tb_cells_extent(const TbCells *cells) { return cells->chunks->extent; }

bool tb_cells_have_diagonals(const TbCells *cells) {
  return cells->chunks && cells->chunks->diagonal_count > 0;
}

static int by_place(const void *first, const void *second) {
  const Chunk *a = first, *b = second;
  return a->row != b->row ? tb_compare(a->row, b->row) : tb_compare(a->column, b->column);
}

// By row and then by column. It looks at each place in the range or at each chunk, whichever are fewer.
static ChunkList list_chunks(const TbChunks *chunks, TbCellRange range) {
  int left = range.first[0] >> SHIFT, right = range.last[0] >> SHIFT;
  int top = range.first[1] >> SHIFT, bottom = range.last[1] >> SHIFT;
  ChunkList list = {0};
  if ((right - left + 1.0) * (bottom - top + 1.0) < chunks->all.count) {
    for (int row = top; row <= bottom; row++) {
      for (int column = left; column <= right; column++) {
        const Chunk *chunk = find(chunks, column, row);
        if (chunk) tb_array_push(&list, *chunk);
      }
    }
    return list;
  }
  tb_array_each (chunk, &chunks->all) {
    if (chunk->column >= left && chunk->column <= right && chunk->row >= top && chunk->row <= bottom)
      tb_array_push(&list, *chunk);
  }
  tb_array_sort(&list, by_place);
  return list;
}

static bool is_within(TbCellRange range, int axis, int place) {
  return place >= range.first[axis] && place <= range.last[axis];
}

static bool visit_row(const Chunk *chunk, int row, TbCellRange range, TbCellVisitor *visit, void *context) {
  for (int column = chunk->column * SIDE; column < (chunk->column + 1) * SIDE; column++) {
    uint32_t gid = *gid_in(chunk, column, row);
    if (gid && is_within(range, 0, column) && !visit(context, (TbCell){column, row, gid})) return false;
  }
  return true;
}

bool tb_cells_visit(const TbCells *cells, TbCellRange range, TbCellVisitor *visit, void *context) {
  if (!cells->chunks) return true;
  ChunkList list = list_chunks(cells->chunks, range);
  bool goes_on = true;
  for (int first = 0, end = 0; first < list.count; first = end) {
    int band = list.items[first].row;
    while (end < list.count && list.items[end].row == band) end++;
    for (int row = band * SIDE; row < (band + 1) * SIDE; row++) {
      for (int i = first; i < end && goes_on && is_within(range, 1, row); i++)
        goes_on = visit_row(&list.items[i], row, range, visit, context);
    }
  }
  tb_array_free(&list);
  return goes_on;
}
