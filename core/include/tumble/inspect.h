// Read-only views of the simulation, for drawing and debugging. Lengths are in world units.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

/// A run of consecutive points.
typedef struct TbSpan {
  int first, count;
} TbSpan;

/// The triangles of an OBJ or glTF file, in its rest pose, node by node.
typedef struct TbMesh {
  TbVec3 *points; ///< three for each triangle, anticlockwise from outside
  int point_count;
  uint64_t key;              ///< a digest of all that was read, so it can name a cached shape or drawing
  struct TbModelData *model; ///< its nodes, skins, clips and materials
} TbMesh;

/// The mesh at a path in the game's folder, or NULL with an error. It is read once, and lasts as long as the
/// world.
TB_API const TbMesh *tb_world_mesh(TbWorld *world, const char *path);
/// Reads the file again, if it has been used. Its TbMesh changes in place, and colliders made from it follow.
/// False, with an error, if it cannot be read now, and then the old mesh stays.
TB_API bool tb_world_refresh_mesh(TbWorld *world, const char *path);

/// A collider exactly as it is simulated. The entity's scale and mirroring are in it already, so it is placed
/// by position and rotation alone. Multiply each length by `units`.
typedef struct TbShapeView {
  uint64_t key;     ///< equal for equal shapes, so it can name a cached drawing
  TbShapeKind kind; ///< after any fallback, such as to a ball for degenerate points
  double units;
  TbVec3 half_size; ///< of a box. y is the half height of a capsule without its caps, a cylinder or a cone
  double radius;    ///< of a round shape
  bool is_flipped;  ///< local Y is mirrored: a cone's tip and a plane's open side are at -Y instead of +Y
  const TbVec3 *points;
  /// Convex polygons, anticlockwise: the pieces of a 2D polygon or concave shape, the faces of a hull, or the
  /// triangles of a mesh or heightfield. For a polyline, its segments.
  const TbSpan *polygons;
  int polygon_count;
  TbSpan outline; ///< of a 2D polygon or concave shape, closed; of a polyline, open
} TbShapeView;

/// False if the entity has no collider. The view lasts until the world next changes.
TB_API bool tb_entity_shape(TbWorld *world, TbEntity entity, TbShapeView *view);

typedef struct TbContactView {
  TbVec3 point, normal;
  double separation; ///< negative for an overlap
  double impulse;    ///< over the last step that solved it, for the whole manifold
} TbContactView;

typedef struct TbContactViews {
  TbContactView *items;
  int count, capacity;
} TbContactViews;

/// The points of the contacts that touch and are awake. The list lasts until the next call.
TB_API const TbContactViews *tb_physics_contacts(TbWorld *world, int dimensions);

typedef struct TbCharacterView {
  TbVec3 center;              ///< of its shape
  TbVec3 velocity;            ///< that it really had in the last step
  TbVec3 foot, ground_normal; ///< the normal is zero in the air
  TbVec3 weight;              ///< the direction that it presses in; zero unless it has a mass and stands
  bool is_crushed;
} TbCharacterView;

/// False unless the entity is a character.
TB_API bool tb_entity_character(TbWorld *world, TbEntity entity, TbCharacterView *view);

typedef struct TbJointView {
  TbVec3 anchors[2]; ///< in the world
  TbVec3 centers[2]; ///< of each end's body, or the anchor again if it has none
  TbVec3 axis;       ///< in the world, of unit length
  TbVec3 axle;       ///< the same for a gear's axis on B
  TbVec3 marks[2];   ///< at right angles to the axis, on each end; they line up at an angle of 0
} TbJointView;

/// False unless the entity has a joint of that dimension, and it is active.
TB_API bool tb_entity_joint(TbWorld *world, TbEntity entity, int dimensions, TbJointView *view);
