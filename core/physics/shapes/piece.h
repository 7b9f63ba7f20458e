// A convex piece of a shape: what the providers and the core's own collision routines work on.
#pragma once

#include "base/maths/maths.h"
#include "tumble/inspect.h"

// Of a polygon. One with more is cut into several pieces, as Chipmunk's search has few iterations.
enum { TB_MAX_CORNERS = 24 };

typedef struct TbPiece {
  TbShapeKind kind; // box, ball, capsule, cylinder, cone or convex
  int count;        // of points
  double radius;
  TbVec3 half_size;     // of a box. y is the half height of a capsule, a cylinder or a cone
  const TbVec3 *points; // convex: a segment, an anticlockwise polygon, or the corners of a hull
  const TbSpan *faces;  // of a hull, in face_points
  const TbVec3 *face_points, *face_normals;
  int face_count;
} TbPiece;

typedef struct TbPlacedPiece {
  TbPiece piece;
  TbPose pose;
} TbPlacedPiece;

// Where the last search between two pieces ended, for the next to start from. All zero knows nothing. A stale
// one costs time, and does no harm.
typedef struct TbWarmStart {
  uint8_t count;
  uint8_t corners[3][2]; // of GJK's simplex: a corner of each piece
  uint32_t library;      // the provider's own
} TbWarmStart;

// A ball or a capsule is a point or a segment, its core, padded by this much. The rest are all core.
static inline double tb_piece_padding(const TbPiece *piece) {
  return piece->kind == TB_SHAPE_BALL || piece->kind == TB_SHAPE_CAPSULE ? piece->radius : 0;
}

// A segment or a triangle.
static inline bool tb_piece_is_simplex(const TbPiece *piece) {
  return piece->kind == TB_SHAPE_CONVEX && piece->count <= 3;
}

static inline TbPlacedPiece tb_piece_ball(TbVec3 center, double radius) {
  return (TbPlacedPiece){{.kind = TB_SHAPE_BALL, .radius = radius}, {center, TB_NO_ROTATION}};
}

// It chooses without a branch, as none could be predicted.
static inline int tb_farthest_point(const TbVec3 *points, int count, TbVec3 direction) {
  int best = 0;
  double reach = tb_dot(points[0], direction);
  for (int i = 1; i < count; i++) {
    double along = tb_dot(points[i], direction);
    int is_farther = -(along > reach);
    best = (i & is_farther) | (best & ~is_farther);
    reach = tb_max(along, reach);
  }
  return best;
}

// The point of the core that is farthest along a direction, in the piece's own axes and in the world's.
TbVec3 tb_piece_local_support(const TbPiece *piece, TbVec3 direction);
static inline TbVec3 tb_piece_support(const TbPlacedPiece *placed, TbVec3 direction) {
  return tb_pose_apply(placed->pose,
                       tb_piece_local_support(&placed->piece, tb_unrotate(placed->pose.rotation, direction)));
}

// The smallest that hold it. In 2D they have no depth.
TbBounds tb_piece_bounds(const TbPlacedPiece *placed, int dimensions);
// A point inside it, in its own frame.
TbVec3 tb_piece_middle(const TbPiece *piece);
// Of a ball that fits inside it.
double tb_piece_inner_radius(const TbPiece *piece, int dimensions);

enum { TB_MAX_FEATURE_POINTS = 32 };

// A corner, an edge or a face, in the world.
typedef struct TbFeature {
  int count;
  TbVec3 normal; // of a face
  TbVec3 points[TB_MAX_FEATURE_POINTS];
} TbFeature;

// The part of a 3D piece's surface that faces most nearly along a unit direction. A face runs anticlockwise.
void tb_piece_feature(const TbPlacedPiece *placed, TbVec3 direction, TbFeature *feature);
