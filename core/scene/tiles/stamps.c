#include "scene/tiles/stamps.h"

#include "base/hash.h"
#include "base/json.h"
#include "base/maths/maths.h"
#include "world/schema/limits.h"

TbStamps *tb_stamps_create(double cell_width, double cell_height) {
  TbStamps *stamps = tb_alloc(sizeof *stamps);
  *stamps = (TbStamps){.cell_size = {cell_width, cell_height}};
  return stamps;
}

void tb_stamps_destroy(TbStamps *stamps) {
  tb_array_each (kind, &stamps->kinds) tb_value_free(kind->definition);
  tb_array_each (imprint, &stamps->imprints) tb_array_free(&imprint->pieces);
  tb_array_free(&stamps->kinds);
  tb_array_free(&stamps->imprints);
  tb_map_free(&stamps->kind_by_digest);
  tb_map_free(&stamps->imprint_by_gid);
  free(stamps);
}

// Returns its digest.
static double add_kind(TbStamps *stamps, const TbStamp *stamp) {
  TbStampKind kind = {.is_box = stamp->is_box, .cost = stamp->cost};
  uint64_t digest = tb_hash_bits(tb_json_hash(0, stamp->definition), stamp->is_box);
  for (int axis = 0; axis < 2; axis++) {
    double length = stamp->high[axis] - stamp->low[axis], cell = stamps->cell_size[axis];
    bool is_inside = stamp->low[axis] >= -TB_TILE_SLACK && stamp->high[axis] <= cell + TB_TILE_SLACK;
    kind.joins[axis] =
        length > TB_TILE_SLACK && length <= cell + TB_TILE_SLACK && (axis == 0 || stamp->stacks);
    kind.cut[axis] = kind.joins[axis] && !is_inside ? stamp->low[axis] : 0;
    digest = tb_hash_number(tb_hash_bits(digest, kind.joins[axis]), kind.cut[axis]);
  }
  digest &= TB_TILE_DIGEST_MASK;
  kind.digest = (double)digest;
  if (tb_map_get(&stamps->kind_by_digest, digest) == TB_NONE) {
    kind.definition = cJSON_Duplicate(stamp->definition, true);
    tb_map_put(&stamps->kind_by_digest, digest, stamps->kinds.count);
    tb_array_push(&stamps->kinds, kind);
  }
  return kind.digest;
}

void tb_stamps_add(TbStamps *stamps, uint32_t gid, const TbStamp *items, int count) {
  TbImprint imprint = {0};
  for (int i = 0; i < count; i++) {
    const TbStamp *stamp = &items[i];
    TbTileCollider piece = {.low = {stamp->low[0], stamp->low[1]},
                            .high = {stamp->high[0], stamp->high[1]},
                            .kind = add_kind(stamps, stamp)};
    tb_array_push(&imprint.pieces, piece);
    imprint.digest = tb_hash_number(imprint.digest, piece.kind);
    for (int axis = 0; axis < 2; axis++)
      imprint.digest = tb_hash_number(tb_hash_number(imprint.digest, piece.low[axis]), piece.high[axis]);
  }
  if (count > 0)
    imprint.digest =
        tb_hash_number(tb_hash_number(imprint.digest, stamps->cell_size[0]), stamps->cell_size[1]);
  tb_map_put(&stamps->imprint_by_gid, gid, stamps->imprints.count);
  tb_array_push(&stamps->imprints, imprint);
}

const TbImprint *tb_stamps_imprint(const TbStamps *stamps, uint32_t gid) {
  static const TbImprint NONE;
  int index = tb_map_get(&stamps->imprint_by_gid, gid);
  return index == TB_NONE ? &NONE : &stamps->imprints.items[index];
}

const TbStampKind *tb_stamps_kind(const TbStamps *stamps, const TbTileCollider *piece) {
  int index = tb_map_get(&stamps->kind_by_digest, (uint64_t)piece->kind);
  return index == TB_NONE ? NULL : &stamps->kinds.items[index];
}

uint64_t tb_stamps_digest(const TbStamps *stamps, TbCell cell) {
  uint64_t digest = tb_stamps_imprint(stamps, cell.gid)->digest;
  return digest ? tb_hash_bits(digest, (uint64_t)(uint32_t)cell.row << 32 | (uint32_t)cell.column) : 0;
}

TbTileCollider tb_piece_in_cell(const TbStamps *stamps, TbTileCollider piece, TbCell cell) {
  for (int axis = 0; axis < 2; axis++) {
    piece.first[axis] = piece.last[axis] = axis == 0 ? cell.column : cell.row;
    piece.low[axis] += piece.first[axis] * stamps->cell_size[axis];
    piece.high[axis] += piece.first[axis] * stamps->cell_size[axis];
  }
  return piece;
}

bool tb_piece_join(const TbStampKind *kind, TbTileCollider *piece, const TbTileCollider *other, int axis) {
  int side = !axis;
  bool is_in_line = piece->first[side] == other->first[side] && piece->last[side] == other->last[side] &&
                    fabs(piece->low[side] - other->low[side]) <= TB_TILE_SLACK &&
                    fabs(piece->high[side] - other->high[side]) <= TB_TILE_SLACK;
  bool meets = piece->low[axis] <= other->high[axis] + TB_TILE_SLACK &&
               other->low[axis] <= piece->high[axis] + TB_TILE_SLACK;
  double low = tb_min(piece->low[axis], other->low[axis]),
         high = tb_max(piece->high[axis], other->high[axis]);
  if (!kind->joins[axis] || piece->kind != other->kind || !is_in_line || !meets || high - low > TB_MAX_SIZE)
    return false;
  piece->low[axis] = low;
  piece->high[axis] = high;
  piece->first[axis] = tb_min(piece->first[axis], other->first[axis]);
  piece->last[axis] = tb_max(piece->last[axis], other->last[axis]);
  return true;
}
