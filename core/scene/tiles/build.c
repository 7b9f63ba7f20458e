#include "scene/tiles/build.h"

#include "base/hash.h"
#include "world/cells.h"
#include "world/hierarchy.h"

// Of a box that may yet merge into another, in the terms of a stamp's cost.
#define RUN_COST 4

typedef TB_ARRAY(TbTileCollider) Pieces;

// Boxes that merge along one axis, each into the last that lies in line with it.
typedef struct Runs {
  Pieces pieces;
  TbMap last_by_line;
} Runs;

typedef struct Build {
  const TbTiling *tiling;
  Pieces shapes; // other than boxes
  Runs runs[2];  // along rows, and down columns
  double allowance;
} Build;

static uint64_t line_of(const TbTileCollider *piece, int side) {
  uint64_t hash = tb_hash_number(tb_hash_number(0, piece->kind), piece->first[side]);
  return tb_hash_number(tb_hash_number(hash, piece->low[side]), piece->high[side]);
}

// False if it begins a run.
static bool add_to_run(Build *build, const TbTileCollider *piece, int axis) {
  const TbStampKind *kind = tb_stamps_kind(build->tiling->stamps, piece);
  Runs *runs = &build->runs[axis];
  uint64_t line = line_of(piece, !axis);
  int last = tb_map_get(&runs->last_by_line, line);
  if (last != TB_NONE && tb_piece_join(kind, &runs->pieces.items[last], piece, axis)) return true;
  if (last != TB_NONE) tb_map_remove(&runs->last_by_line, line);
  tb_map_put(&runs->last_by_line, line, runs->pieces.count);
  tb_array_push(&runs->pieces, *piece);
  return false;
}

static bool stamp_cell(void *context, TbCell cell) {
  Build *build = context;
  const TbStamps *stamps = build->tiling->stamps;
  tb_array_each (stamp, &tb_stamps_imprint(stamps, cell.gid)->pieces) {
    TbTileCollider piece = tb_piece_in_cell(stamps, *stamp, cell);
    const TbStampKind *kind = tb_stamps_kind(stamps, &piece);
    if (!tb_tiling_has_room(build->tiling, &piece)) return false;
    if (!kind->is_box) {
      tb_array_push(&build->shapes, piece);
      build->allowance -= kind->cost;
    } else if (!add_to_run(build, &piece, 0)) {
      build->allowance -= RUN_COST;
    }
  }
  return build->allowance >= 0;
}

// Leaves all the pieces in `shapes`.
static bool plan(Build *build) {
  if (!tb_cells_visit(&build->tiling->layer->cells, TB_ALL_CELLS, stamp_cell, build)) return false;
  tb_array_each (row, &build->runs[0].pieces) add_to_run(build, row, 1);
  tb_array_each (box, &build->runs[1].pieces) {
    tb_array_push(&build->shapes, *box);
    build->allowance -= tb_stamps_kind(build->tiling->stamps, box)->cost;
  }
  return build->allowance >= 0;
}

static uint64_t digest_of(const TbTileCollider *piece) { return tb_hash_bytes(0, piece, sizeof *piece); }

static bool apply(const TbTiling *tiling, const Pieces *pieces) {
  TbMap wanted = {0}; // the pieces that have no entity yet
  tb_array_each (piece, pieces) {
    if (tb_map_get(&wanted, digest_of(piece)) == TB_NONE) tb_map_put(&wanted, digest_of(piece), 0);
  }
  tb_each_child (child, tiling->world, tiling->slot) {
    const TbTileCollider *piece = tb_tiling_piece(tiling, child);
    if (piece && tb_map_get(&wanted, digest_of(piece)) != TB_NONE)
      tb_map_remove(&wanted, digest_of(piece));
    else if (piece)
      tb_tiling_retire(tiling, child);
  }
  bool is_whole = true;
  tb_array_each (piece, pieces) {
    if (tb_map_get(&wanted, digest_of(piece)) != TB_NONE)
      is_whole = is_whole && tb_tiling_create(tiling, piece);
  }
  tb_map_free(&wanted);
  return is_whole;
}

bool tb_tiling_build(const TbTiling *tiling, double *allowance) {
  Build build = {.tiling = tiling, .allowance = *allowance};
  bool is_built = plan(&build) && apply(tiling, &build.shapes);
  *allowance = build.allowance;
  tb_array_free(&build.shapes);
  for (int axis = 0; axis < 2; axis++) {
    tb_array_free(&build.runs[axis].pieces);
    tb_map_free(&build.runs[axis].last_by_line);
  }
  return is_built;
}
