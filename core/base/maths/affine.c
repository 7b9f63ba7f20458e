#include "base/maths/affine.h"

// Shepperd's method: the largest of the four components is found first, and divides the rest.
static TbQuat quat_from_axes(TbVec3 x, TbVec3 y, TbVec3 z) {
  TbQuat q;
  if (x.x + y.y + z.z > 0)
    q = (TbQuat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
  else if (x.x >= y.y && x.x >= z.z)
    q = (TbQuat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
  else if (y.y >= z.z)
    q = (TbQuat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
  else
    q = (TbQuat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
  return tb_quat_normalize(q);
}

TbFrame tb_affine_to_frame(const TbAffine *m) {
  TbMat3 a = m->linear;
  double sign = tb_affine_determinant(m) < 0 ? -1 : 1;
  // An axis that is scaled to nothing takes its direction from the others.
  TbVec3 across = tb_perpendicular(tb_unit_or(tb_add(a.y, a.z), tb_axis(2)));
  TbVec3 x = tb_unit_or(tb_scale(a.x, sign), tb_unit_or(tb_cross(a.y, a.z), across));
  TbVec3 z = tb_unit_or(tb_cross(x, a.y), tb_unit_or(tb_reject(a.z, x), tb_cross(x, tb_perpendicular(x))));
  return (TbFrame){.position = m->translation,
                   .rotation = quat_from_axes(x, tb_cross(z, x), z),
                   .scale = {sign * tb_length(a.x), tb_length(a.y), tb_length(a.z)}};
}

TbAffine tb_affine_invert(const TbAffine *m) {
  double determinant = tb_affine_determinant(m);
  if (!(fabs(determinant) > 1e-150)) return TB_IDENTITY;
  TbMat3 a = m->linear;
  TbVec3 u = tb_cross(a.y, a.z), v = tb_cross(a.z, a.x), w = tb_cross(a.x, a.y); // the adjugate's rows
  TbMat3 inverse =
      tb_mat3_scale((TbMat3){{u.x, v.x, w.x}, {u.y, v.y, w.y}, {u.z, v.z, w.z}}, 1 / determinant);
  return (TbAffine){inverse, tb_negate(tb_mat3_apply(inverse, m->translation))};
}
