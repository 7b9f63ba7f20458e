// Casts by conservative advancement, on top of GJK.
#include "physics/shapes/gjk.h"

enum { MOST_ITERATIONS = 64 };
// A cast ends within this of its goal.
#define CAST_TOLERANCE 1e-8
#define NOISY_GAP 1e-7

// Cores that only touch give no normal. A tiny step back or to one side does, unless they overlap.
static bool separate_touching(const TbPlacedPiece *mover, TbVec3 direction, const TbPlacedPiece *target,
                              TbGap *gap) {
  // In 2D any step along Z would part them.
  bool is_flat = direction.z == 0 &&
                 tb_piece_support(target, tb_axis(2)).z == tb_piece_support(target, tb_negate(tb_axis(2))).z;
  for (int i = 0; i < (is_flat ? 5 : 7); i++) {
    TbVec3 away = i == 0 ? tb_negate(direction) : tb_scale(tb_axis((i - 1) / 2), i % 2 ? 1 : -1);
    TbPlacedPiece moved = *mover;
    moved.pose.position = tb_add_scaled(mover->pose.position, away, 1e-7);
    TbSimplex simplex;
    if (tb_gjk_separate(&moved, target, &simplex, gap)) return true;
  }
  return false;
}

// Most casts are between two balls that miss, which is quick to see.
static bool balls_miss(const TbPlacedPiece *mover, TbVec3 direction, double length, double clearance,
                       const TbPlacedPiece *target) {
  if (mover->piece.kind != TB_SHAPE_BALL || target->piece.kind != TB_SHAPE_BALL) return false;
  TbVec3 offset = tb_sub(target->pose.position, mover->pose.position);
  double reach = mover->piece.radius + target->piece.radius + clearance + CAST_TOLERANCE;
  return tb_length_squared(tb_add_scaled(offset, direction,
                                         -tb_clamp(tb_dot(offset, direction), 0, length))) > reach * reach;
}

// The plane between the nearest points parts the pieces, so the mover can safely advance to it. On flat faces
// that ends in a step or two, and on curved ones it is Newton's method.
TbCastResult tb_gjk_cast_from(TbWarmStart *start, const TbPlacedPiece *mover, TbVec3 direction, double length,
                              double clearance, const TbPlacedPiece *target, TbImpact *impact) {
  if (balls_miss(mover, direction, length, clearance, target)) return TB_CAST_MISSES;
  TbPlacedPiece moved = *mover;
  TbImpact found = {0};
  double last_closing = 0;
  for (int i = 0; i < MOST_ITERATIONS; i++) {
    moved.pose.position = tb_add_scaled(mover->pose.position, direction, found.distance);
    TbSimplex simplex;
    TbGap gap;
    bool apart = tb_gjk_separate_from(start, &moved, target, &simplex, &gap);
    if (i == 0 && !apart) apart = separate_touching(&moved, direction, target, &gap);
    if (i == 0 && (!apart || gap.distance < -CAST_TOLERANCE)) return TB_CAST_STARTS_INSIDE;
    found.point = gap.point;
    if (!apart) break;
    double closing = tb_dot(direction, gap.normal), room = gap.distance - clearance;
    // A gap of next to nothing has a less certain normal than the one before it.
    if (i == 0 || gap.distance + tb_piece_padding(&mover->piece) + tb_piece_padding(&target->piece) > 1e-6)
      found.normal = tb_negate(gap.normal);
    if (i > 0 && room < CAST_TOLERANCE) break;
    // So near a curved surface, rounding can turn the normal away from a mover that is heading straight in.
    if (i > 0 && room < NOISY_GAP && closing < last_closing / 2 && last_closing > 0.1) break;
    last_closing = closing;
    if (closing < 1e-9) return TB_CAST_MISSES;
    if (room < CAST_TOLERANCE) break;
    found.distance += room / closing;
    if (found.distance > length) return TB_CAST_MISSES;
  }
  *impact = found;
  return TB_CAST_HITS;
}

TbCastResult tb_gjk_cast(const TbPlacedPiece *mover, TbVec3 direction, double length, double clearance,
                         const TbPlacedPiece *target, TbImpact *impact) {
  return tb_gjk_cast_from(&(TbWarmStart){0}, mover, direction, length, clearance, target, impact);
}
