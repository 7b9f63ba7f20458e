#include "scene/tiles/edit.h"

typedef struct Piece {
  TbTileCollider shape;
  int slot; // TB_NONE if it needs a new entity
} Piece;

// The world is left alone until the whole edit is planned, so no entity is made only to be merged away.
typedef struct Plan {
  const TbTiling *tiling;
  TB_ARRAY(Piece) loose, placed;
  TbInts taken; // slots whose old pieces no longer count
  TbInts found;
} Plan;

static double size_of(const TbTileCollider *piece) {
  return (piece->last[0] - piece->first[0] + 1) * (piece->last[1] - piece->first[1] + 1);
}

// Cuts off what lies to each side of a column or a row, and leaves the rest in `piece`.
static void trim(Plan *plan, const TbStampKind *kind, TbTileCollider *piece, int axis, int place) {
  double size = plan->tiling->stamps->cell_size[axis];
  TbTileCollider before = *piece, after = *piece;
  before.last[axis] = place - 1;
  after.first[axis] = place + 1;
  before.high[axis] = place * size + kind->cut[axis];
  after.low[axis] = (place + 1) * size + kind->cut[axis];
  if (piece->first[axis] < place) {
    tb_array_push(&plan->loose, (Piece){before, TB_NONE});
    piece->low[axis] = before.high[axis];
  }
  if (piece->last[axis] > place) {
    tb_array_push(&plan->loose, (Piece){after, TB_NONE});
    piece->high[axis] = after.low[axis];
  }
  piece->first[axis] = piece->last[axis] = place;
}

// The largest part keeps the entity, so that most of what touches it goes on doing so.
static void cut_out(Plan *plan, int slot, TbCell cell) {
  TbTileCollider piece = *tb_tiling_piece(plan->tiling, slot);
  const TbStampKind *kind = tb_stamps_kind(plan->tiling->stamps, &piece);
  int largest = plan->loose.count;
  tb_array_push(&plan->taken, slot);
  if (!kind) return;
  trim(plan, kind, &piece, 1, cell.row);
  trim(plan, kind, &piece, 0, cell.column);
  for (int i = largest + 1; i < plan->loose.count; i++)
    if (size_of(&plan->loose.items[i].shape) > size_of(&plan->loose.items[largest].shape)) largest = i;
  if (largest < plan->loose.count) plan->loose.items[largest].slot = slot;
}

// The older entity stays, so that a hole that is filled again leaves things as they were.
static bool absorb(const Plan *plan, const TbStampKind *kind, Piece *piece, Piece other, int axis) {
  if (!tb_piece_join(kind, &piece->shape, &other.shape, axis)) return false;
  if (tb_tiling_serial(plan->tiling, other.slot) < tb_tiling_serial(plan->tiling, piece->slot))
    piece->slot = other.slot;
  return true;
}

// Whatever lines up with a piece meets the corner at one of its ends.
static bool absorb_old(Plan *plan, const TbStampKind *kind, Piece *piece, int axis, int end) {
  int corner[] = {(int)piece->shape.first[0], (int)piece->shape.first[1]};
  if (end) corner[axis] = (int)piece->shape.last[axis];
  TbRangeSearch search = {.range = {{corner[0], corner[1]}, {corner[0], corner[1]}}};
  search.range.first[axis] -= !end;
  search.range.last[axis] += end;
  search.size[!axis] = (int64_t)(piece->shape.last[!axis] - piece->shape.first[!axis]) + 1;
  tb_tiling_find(plan->tiling, search, &plan->found);
  tb_array_each (slot, &plan->found) {
    if (tb_ints_contain(&plan->taken, *slot) ||
        !absorb(plan, kind, piece, (Piece){*tb_tiling_piece(plan->tiling, *slot), *slot}, axis))
      continue;
    tb_array_push(&plan->taken, *slot);
    return true;
  }
  return false;
}

static bool absorb_placed(Plan *plan, const TbStampKind *kind, Piece *piece, int axis) {
  tb_array_each (other, &plan->placed) {
    if (!absorb(plan, kind, piece, *other, axis)) continue;
    *other = tb_array_pop(&plan->placed);
    return true;
  }
  return false;
}

static bool grow(Plan *plan, Piece *piece, int axis) {
  const TbStampKind *kind = tb_stamps_kind(plan->tiling->stamps, &piece->shape);
  return kind->joins[axis] &&
         (absorb_placed(plan, kind, piece, axis) || absorb_old(plan, kind, piece, axis, 0) ||
          absorb_old(plan, kind, piece, axis, 1));
}

static bool apply(Plan *plan) {
  bool is_whole = true;
  tb_array_each (piece, &plan->placed) {
    if (piece->slot == TB_NONE) {
      is_whole = is_whole && tb_tiling_create(plan->tiling, &piece->shape);
    } else {
      tb_tiling_reshape(plan->tiling, piece->slot, &piece->shape);
      tb_ints_remove(&plan->taken, piece->slot);
    }
  }
  tb_array_each (slot, &plan->taken) tb_tiling_retire(plan->tiling, *slot);
  return is_whole;
}

bool tb_tiling_edit(const TbTiling *tiling, TbCell cell) {
  Plan plan = {.tiling = tiling};
  TbRangeSearch search = {.range = {{cell.column, cell.row}, {cell.column, cell.row}}};
  tb_tiling_find(tiling, search, &plan.found);
  tb_array_each (slot, &plan.found) cut_out(&plan, *slot, cell);
  tb_array_each (piece, &tb_stamps_imprint(tiling->stamps, cell.gid)->pieces)
    tb_array_push(&plan.loose, (Piece){tb_piece_in_cell(tiling->stamps, *piece, cell), TB_NONE});
  tb_array_each (piece, &plan.loose) {
    while (grow(&plan, piece, 0) || grow(&plan, piece, 1)) {
    }
    tb_array_push(&plan.placed, *piece);
  }
  bool is_whole = apply(&plan);
  tb_array_free(&plan.loose);
  tb_array_free(&plan.placed);
  tb_array_free(&plan.taken);
  tb_array_free(&plan.found);
  return is_whole;
}
