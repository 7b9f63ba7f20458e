// Distance, depth and time of impact between two convex pieces, from their support points alone.
#pragma once

#include "physics/shapes/piece.h"

// Where two pieces are nearest.
typedef struct TbGap {
  double distance; // negative where they overlap
  TbVec3 normal;   // from a to b
  TbVec3 point;    // on b
} TbGap;

// Points of a's core less points of b's. The cores meet if the hull of all such points holds the origin.
typedef struct TbCorner {
  TbVec3 point, on_b;
} TbCorner;

typedef struct TbSimplex {
  int count;
  TbCorner corners[4];
  double weights[4]; // of the point that is nearest the origin
} TbSimplex;

static inline TbCorner tb_corner_toward(const TbPlacedPiece *a, const TbPlacedPiece *b, TbVec3 direction) {
  TbVec3 on_b = tb_piece_support(b, tb_negate(direction));
  return (TbCorner){tb_sub(tb_piece_support(a, direction), on_b), on_b};
}

// False if the cores meet; then the gap has no normal, and `simplex` holds the origin. Works in 2D too.
bool tb_gjk_separate(const TbPlacedPiece *a, const TbPlacedPiece *b, TbSimplex *simplex, TbGap *gap);
// The same from a warm start, which it updates.
bool tb_gjk_separate_from(TbWarmStart *start, const TbPlacedPiece *a, const TbPlacedPiece *b,
                          TbSimplex *simplex, TbGap *gap);
// Looks for an axis, from a to b, along which they are over `margin` apart, and returns how far: most of
// their distance, and never more. Returns 0 if there is none. It stops much sooner than a search for the
// distance.
double tb_gjk_find_parting_axis(TbWarmStart *start, const TbPlacedPiece *a, const TbPlacedPiece *b,
                                double margin, TbVec3 *axis);
// 0 or less if they touch.
double tb_gjk_distance(const TbPlacedPiece *a, const TbPlacedPiece *b);
// The shortest way out, for 3D pieces whose cores meet.
TbGap tb_epa_penetration(const TbPlacedPiece *a, const TbPlacedPiece *b, TbSimplex simplex);

typedef struct TbImpact {
  double distance;
  TbVec3 normal; // out of what was hit
  TbVec3 point;
} TbImpact;

typedef enum TbCastResult { TB_CAST_MISSES, TB_CAST_HITS, TB_CAST_STARTS_INSIDE } TbCastResult;

// Moves `mover` along a unit direction until it is `clearance` from `target`. If it starts nearer than that,
// it hits at once unless it is leaving. Fills `impact` only for TB_CAST_HITS.
TbCastResult tb_gjk_cast(const TbPlacedPiece *mover, TbVec3 direction, double length, double clearance,
                         const TbPlacedPiece *target, TbImpact *impact);

TbCastResult tb_gjk_cast_from(TbWarmStart *start, const TbPlacedPiece *mover, TbVec3 direction, double length,
                              double clearance, const TbPlacedPiece *target, TbImpact *impact);

typedef struct TbRay {
  TbVec3 origin;
  TbVec3 direction; // of unit length
  double length;
} TbRay;

// The ray is in the piece's own axes.
static inline TbCastResult tb_ray_by_gjk(const TbPiece *piece, const TbRay *ray, TbImpact *impact) {
  TbPlacedPiece point = tb_piece_ball(ray->origin, 0);
  return tb_gjk_cast(&point, ray->direction, ray->length, 0, &(TbPlacedPiece){*piece, TB_ORIGIN}, impact);
}
