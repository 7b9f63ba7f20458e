// The static pieces, each grown by a clearance, so that a disc of that radius can be treated as a point.
#pragma once

#include "physics/state/state.h"

// A path may cut this far into a barrier, so that it can run along one's edge, and pass where two only touch.
#define TB_BARRIER_SLACK 1e-6

// A corner of an anticlockwise outline, and the edge that starts there.
typedef struct TbBarrierCorner {
  TbVec3 point, normal;
  int node; // in the roadmap, or TB_NONE
} TbBarrierCorner;

typedef struct TbBarrier {
  TbSpan corners;
  TbBounds bounds;
  TbPlacedPiece piece;
} TbBarrier;

// They are made as they are first met.
typedef struct TbBarriers {
  TbSpace *space;
  double clearance;
  uint32_t layers;
  TB_ARRAY(TbBarrier) all;
  TB_ARRAY(TbBarrierCorner) corners;
  TbMap by_piece;
} TbBarriers;

void tb_barriers_release(TbBarriers *barriers);
// Appends those that reach into `bounds`, in no order. It gives up and returns false past `most` of them.
bool tb_barriers_gather(TbBarriers *barriers, TbBounds bounds, int most, TbInts *found);

// Whether the line from a to b passes through its inside. If so, `span` gets the fractions where it does.
bool tb_barrier_clip(const TbBarriers *barriers, int index, TbVec3 a, TbVec3 b, double span[2]);
// Moves a point to the nearest one that is clear. False if it is in a collider, or no clear one is near.
bool tb_barriers_step_clear(TbBarriers *barriers, TbVec3 *point);

static inline TbBarrierCorner *tb_barrier_corner(const TbBarriers *barriers, int index, int place) {
  TbSpan corners = barriers->all.items[index].corners;
  return &barriers->corners.items[corners.first + (place + corners.count) % corners.count];
}

static inline bool tb_barrier_blocks(const TbBarriers *barriers, int index, TbVec3 a, TbVec3 b) {
  return tb_barrier_clip(barriers, index, a, b, (double[2]){0});
}

// Positive if c lies to the left of the way from a to b.
static inline double tb_turn_of(TbVec3 a, TbVec3 b, TbVec3 c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

// A total order, for ties, that does not depend on what was met first.
static inline int tb_points_compare(TbVec3 a, TbVec3 b) {
  return a.x != b.x ? tb_compare(a.x, b.x) : tb_compare(a.y, b.y);
}
