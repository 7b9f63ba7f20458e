// A collider's shape as it is simulated: convex pieces, in metres, with the entity's scale applied.
#pragma once

#include "features/models/part.h"
#include "physics/shapes/piece.h"
#include "physics/shapes/polygons.h"
#include "physics/tree/tree.h"

// Mass, and inertia about the centre of mass. 2D uses only inertia.z.z.
typedef struct TbMass {
  double mass;
  TbVec3 center;
  TbMat3 inertia;
} TbMass;

// The inertia that a mass gains about a point at `offset` from its centre.
TbMat3 tb_parallel_axis(double mass, TbVec3 offset);
TbMass tb_mass_combine(TbMass a, TbMass b);
// A mass that is given in the axes of `pose`, seen from outside and at another density.
TbMass tb_mass_place(TbMass mass, TbPose pose, double density);

// It never changes once it is made, so equal colliders share one. It comes and goes with them, so it is
// state.
typedef struct TbGeometry {
  TbShapeKind kind;
  int dimensions;
  bool is_flipped;     // local Y is mirrored
  bool is_upside_down; // it is flipped, and has a top
  bool has_parts;      // its pieces are the polygons, rather than `whole`
  double reach;        // from its origin, at most
  TbBounds bounds;     // in its own axes
  double inner_radius; // of its thinnest piece; the cache fills this in
  TbPiece whole;

  TbPolygons polygons;            // its pieces, or a hull's faces
  TbSpan outline;                 // in polygons.points
  TbPoints corners, face_normals; // of a hull
  TbTree tree;                    // of the pieces

  const char *warning; // why it is not what was asked for, or NULL
  TbMass mass;         // at a density of 1; the cache fills in this and the rest
  uint64_t key;
  int users;
} TbGeometry;

// What a geometry is made from. `scale` turns lengths into metres, and `part` may be NULL.
typedef struct TbRecipe {
  const TbCollider *collider;
  const TbMeshPart *part;
  TbVec3 scale;
  int dimensions;
} TbRecipe;

// Equal for recipes that give the same geometry.
uint64_t tb_recipe_key(const TbRecipe *recipe);
// Never fails: points that make no such shape give a simpler one, and a warning.
TbGeometry *tb_geometry_create(TbPools *pools, const TbRecipe *recipe);
void tb_geometry_destroy(TbPools *pools, TbGeometry *geometry);

typedef struct TbPlacedShape {
  const TbGeometry *geometry;
  TbPose pose;
} TbPlacedShape;

static inline int tb_geometry_piece_count(const TbGeometry *geometry) {
  return geometry->has_parts ? geometry->polygons.spans.count : 1;
}
// Lines and surfaces have none.
static inline bool tb_geometry_has_inside(const TbGeometry *geometry) {
  return !geometry->has_parts || (geometry->dimensions == 2 && geometry->kind != TB_SHAPE_POLYLINE);
}
// Not for a plane, which has no pieces of its own.
TbPlacedPiece tb_shape_piece(const TbPlacedShape *shape, int index);

// Quick, and may be larger than the shape. It reads only what comes before the geometry's inner radius.
static inline TbBounds tb_shape_rough_bounds(const TbPlacedShape *shape) {
  const TbGeometry *geometry = shape->geometry;
  TbVec3 position = shape->pose.position, high = geometry->bounds.high;
  if (geometry->kind == TB_SHAPE_BALL) return tb_bounds_around(position, high);
  if (geometry->kind == TB_SHAPE_CAPSULE) {
    TbVec3 stem = tb_abs(tb_mat3_from_quat(shape->pose.rotation).y);
    return tb_bounds_around(position, tb_add_scaled(tb_vec3(high.x, high.x, high.z), stem, high.y - high.x));
  }
  // The box around a turned box is far too large for a roundish shape, and there the ball around it is snug.
  TbBounds box = tb_bounds_place(geometry->bounds, shape->pose),
           ball = tb_bounds_around(position, tb_splat(geometry->reach));
  return (TbBounds){tb_highest(box.low, ball.low), tb_lowest(box.high, ball.high)};
}
TbBounds tb_shape_bounds(const TbPlacedShape *shape);

// Visits the pieces that may reach into `bounds`, in the order of their numbers. For a plane that is a box
// which stands for it there.
typedef void TbPieceVisitor(void *context, const TbPlacedPiece *piece, int index);
void tb_shape_visit(const TbPlacedShape *shape, TbBounds bounds, TbPieceVisitor *visit, void *context);
