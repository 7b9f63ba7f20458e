// Affine maps of the plane.
#pragma once

#include "base/maths/maths.h"
#include "tumble/player.h"

#define TB_NO_TRANSFORM ((TbTransform2D){.x_axis = {1, 0, 0}, .y_axis = {0, 1, 0}})

static inline TbVec3 tb_transform_vector(const TbTransform2D *transform, double x, double y) {
  return tb_add_scaled(tb_scale(transform->x_axis, x), transform->y_axis, y);
}

static inline TbVec3 tb_transform_point(const TbTransform2D *transform, double x, double y) {
  return tb_add(transform->origin, tb_transform_vector(transform, x, y));
}

// `inner` first, and then `outer`.
static inline TbTransform2D tb_transform_chain(const TbTransform2D *outer, const TbTransform2D *inner) {
  return (TbTransform2D){tb_transform_point(outer, inner->origin.x, inner->origin.y),
                         tb_transform_vector(outer, inner->x_axis.x, inner->x_axis.y),
                         tb_transform_vector(outer, inner->y_axis.x, inner->y_axis.y)};
}

// How much longer it makes a length, on the geometric mean.
static inline double tb_transform_zoom(const TbTransform2D *transform) {
  return sqrt(fabs(tb_cross(transform->x_axis, transform->y_axis).z));
}

static inline TbTransform2D tb_transform_of(TbPose pose, TbVec3 scale) {
  TbMat3 axes = tb_mat3_from_quat(pose.rotation);
  return (TbTransform2D){pose.position, tb_scale(tb_vec3(axes.x.x, axes.x.y, 0), scale.x),
                         tb_scale(tb_vec3(axes.y.x, axes.y.y, 0), scale.y)};
}
