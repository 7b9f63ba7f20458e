// The collision shapes of tiles, and the pieces that they merge into.
#pragma once

#include "base/map.h"
#include "tumble/tilemap.h"

// Edges this near are one, in units.
#define TB_TILE_SLACK 1e-6

// What stamps that may merge have in common. A box joins others along an axis if it is no longer than a cell,
// so that what they merge into can be cut between any two cells again.
typedef struct TbStampKind {
  double digest;
  TbValue *definition;
  bool is_box;
  bool joins[2];
  double cut[2]; // how far from the lines of the grid it is cut
  double cost;
} TbStampKind;

// The stamps of one gid, as the pieces that they make in the cell at 0, 0.
typedef struct TbImprint {
  TB_ARRAY(TbTileCollider) pieces;
  uint64_t digest; // 0 if there are none
} TbImprint;

struct TbStamps {
  double cell_size[2];
  TB_ARRAY(TbStampKind) kinds;
  TB_ARRAY(TbImprint) imprints;
  TbMap kind_by_digest, imprint_by_gid;
};

// It is empty for a gid that was never added.
const TbImprint *tb_stamps_imprint(const TbStamps *stamps, uint32_t gid);
// NULL if none of its stamps is of the piece's kind.
const TbStampKind *tb_stamps_kind(const TbStamps *stamps, const TbTileCollider *piece);
// Moves a piece of an imprint to a cell.
TbTileCollider tb_piece_in_cell(const TbStamps *stamps, TbTileCollider piece, TbCell cell);
// Stretches `piece` over `other`, if the two are alike and make one rectangle along the axis.
bool tb_piece_join(const TbStampKind *kind, TbTileCollider *piece, const TbTileCollider *other, int axis);

// A layer's `solid_digest` is the sum of this over its cells, in the bits that a scene can hold.
#define TB_TILE_DIGEST_MASK 0xffffffffffffU
uint64_t tb_stamps_digest(const TbStamps *stamps, TbCell cell);
