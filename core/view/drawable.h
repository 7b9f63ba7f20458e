// What there is to draw: each visible Renderable, or each collider, with its shape, place and colour.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "tumble/inspect.h"
#include "tumble/renderable.h"
#include "tumble/schema.h"

typedef enum TbRole {
  TB_ROLE_STATIC,
  TB_ROLE_KINEMATIC,
  TB_ROLE_AWAKE,
  TB_ROLE_ASLEEP,
  TB_ROLE_SENSOR,
  TB_ROLE_COUNT
} TbRole;

typedef struct TbDrawable {
  TbEntity entity;
  const TbRenderable *look; // NULL for a collider
  TbShapeView shape;
  const TbMesh *mesh; // if set, it is drawn in place of the shape
  TbPose pose;
  TbVec3 scale; // the entity's, which the shape has in it already
  TbColor color;
  TbRole role;
  bool has_collider, is_one_way;
  bool can_turn;
  double order;
  int index; // in creation order
  int model; // its slot in the 3D renderer's cache
} TbDrawable;

typedef TB_ARRAY(TbDrawable) TbDrawables;

// Each replaces the list's contents, in creation order. They last until the world next changes.
TB_API void tb_drawables_gather_art(TbDrawables *list, TbWorld *world, int dimensions, double alpha);
// These have no colour yet.
TB_API void tb_drawables_gather_colliders(TbDrawables *list, TbWorld *world, int dimensions);
// For qsort: by `order`, then by creation.
TB_API int tb_drawable_compare(const void *first, const void *second);

// A plane has no bounds, and must not be asked for them.
TB_API TbBounds tb_drawable_bounds(const TbDrawable *drawable);

static inline bool tb_drawable_is_plane(const TbDrawable *drawable) {
  return !drawable->mesh && drawable->shape.kind == TB_SHAPE_PLANE;
}

static inline TbColor tb_color_shade(TbColor color, double light) {
  return (TbColor){color.r * light, color.g * light, color.b * light, color.a, true};
}

static inline TbColor tb_color_fade(TbColor color, double opacity) {
  color.a = (uint8_t)(color.a * opacity);
  return color;
}
