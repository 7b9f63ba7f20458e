// Affine maps, which can also shear, as a turned child of a stretched parent does.
#pragma once

#include "base/maths/maths.h"

typedef struct TbAffine {
  TbMat3 linear;
  TbVec3 translation;
} TbAffine;

#define TB_IDENTITY ((TbAffine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline TbVec3 tb_affine_apply(const TbAffine *m, TbVec3 point) {
  return tb_add(tb_mat3_apply(m->linear, point), m->translation);
}

// The map `local`, then `parent`.
static inline TbAffine tb_affine_compose(const TbAffine *parent, const TbAffine *local) {
  TbMat3 a = parent->linear, b = local->linear;
  return (TbAffine){{tb_mat3_apply(a, b.x), tb_mat3_apply(a, b.y), tb_mat3_apply(a, b.z)},
                    tb_affine_apply(parent, local->translation)};
}

// Negative if it mirrors.
static inline double tb_affine_determinant(const TbAffine *m) {
  return tb_dot(m->linear.x, tb_cross(m->linear.y, m->linear.z));
}

// Scale, then rotation, then translation.
static inline TbAffine tb_affine_from_frame(TbFrame frame) {
  TbMat3 r = tb_mat3_from_quat(frame.rotation);
  TbVec3 s = frame.scale;
  return (TbAffine){{tb_scale(r.x, s.x), tb_scale(r.y, s.y), tb_scale(r.z, s.z)}, frame.position};
}

// Drops any shear. A mirror becomes a negative scale along X.
TbFrame tb_affine_to_frame(const TbAffine *m);
// The identity, if it has no inverse.
TbAffine tb_affine_invert(const TbAffine *m);
