// What there is to draw: each visible Renderable, with its shape, place and colour worked out.
#pragma once

#include "base/maths.h"
#include "base/memory.h"
#include "tumble/schema.h"
#include "tumble/traits.h"

typedef enum TbRole { TB_ROLE_STATIC, TB_ROLE_KINEMATIC, TB_ROLE_DYNAMIC, TB_ROLE_SENSOR } TbRole;

typedef struct TbDrawable {
  TbShapeKind shape;
  TbPose pose;
  TbVec3 half_size; // scaled, and negative along a mirrored axis
  TbColor color;
  TbRole role;
  bool has_collider;
  bool can_turn;
  double order;
  int index; // in creation order
} TbDrawable;

typedef TB_ARRAY(TbDrawable) TbDrawables;

// Replaces the list's contents, in creation order.
void tb_drawables_gather(TbDrawables *list, TbWorld *world, int dimensions, double alpha);
// For qsort: by `order`, then by creation.
int tb_drawable_compare(const void *first, const void *second);

static inline TbBounds tb_drawable_bounds(const TbDrawable *drawable) {
  TbVec3 half_size = tb_abs(drawable->half_size);
  if (drawable->shape == TB_SHAPE_BALL) return tb_bounds_around(drawable->pose.position, half_size);
  return tb_bounds_place(tb_bounds_around(TB_ZERO, half_size), drawable->pose);
}

static inline TbTrait tb_trait_twin(TbTrait flat, int dimensions) { return flat + (dimensions == 3); }
