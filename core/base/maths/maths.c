#include "base/maths/maths.h"

TbQuat tb_quat_normalize(TbQuat q) {
  double length = sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  if (length < 1e-12) return TB_NO_ROTATION;
  double s = 1 / length;
  return (TbQuat){q.x * s, q.y * s, q.z * s, q.w * s};
}

TbQuat tb_quat_turn(TbQuat q, TbVec3 turn) {
  double x = tb_length_squared(turn) / 4; // the square of half the angle
  if (x == 0) return q;
  // A tick's turn is small, and needs few terms of the series.
  double sinc = 1 - x * (1.0 / 6) + x * x * (1.0 / 120 - x * (1.0 / 5040) + x * x * (1.0 / 362880));
  double cosine = 1 - x * (1.0 / 2) + x * x * (1.0 / 24 - x * (1.0 / 720) + x * x * (1.0 / 40320));
  if (x > 0.04) {
    sinc = sin(sqrt(x)) / sqrt(x);
    cosine = cos(sqrt(x));
  }
  // Only rounding keeps it from being a unit, and one step of Newton's method takes that away.
  double scale = (3 - tb_length_squared(tb_quat_axis(q)) - q.w * q.w) / 2;
  TbVec3 axis = tb_scale(turn, sinc * scale / 2);
  return tb_quat_multiply((TbQuat){axis.x, axis.y, axis.z, cosine * scale}, q);
}

TbVec3 tb_quat_turn_between(TbQuat from, TbQuat to) {
  if (tb_quat_equal(from, to)) return TB_ZERO;
  TbQuat change = tb_quat_multiply(to, tb_quat_inverse(from));
  double sine = tb_length(tb_quat_axis(change));
  if (sine == 0) return TB_ZERO;
  return tb_scale(tb_quat_axis(change), copysign(2 * atan2(sine, fabs(change.w)) / sine, change.w));
}

TbQuat tb_quat_from_angles(TbVec3 angles) {
  TbQuat z = {0, 0, sin(angles.z / 2), cos(angles.z / 2)};
  if (angles.x == 0 && angles.y == 0) return z;
  TbQuat x = {sin(angles.x / 2), 0, 0, cos(angles.x / 2)}, y = {0, sin(angles.y / 2), 0, cos(angles.y / 2)};
  return tb_quat_multiply(tb_quat_multiply(x, y), z);
}

TbVec3 tb_quat_to_angles(TbQuat q) {
  TbMat3 r = tb_mat3_from_quat(q);
  double cos_y = sqrt(r.x.x * r.x.x + r.y.x * r.y.x), y = atan2(r.z.x, cos_y);
  // A quarter turn about Y lines X up with Z, and only their sum is known.
  if (cos_y < 1e-8) return tb_vec3(atan2(r.y.z, r.y.y), y, 0);
  return tb_vec3(atan2(-r.z.y, r.z.z), y, atan2(-r.y.x, r.x.x));
}

TbMat3 tb_mat3_rotate(TbMat3 m, TbQuat q) {
  TbMat3 r = tb_mat3_from_quat(q);
  TbMat3 rm = {tb_mat3_apply(r, m.x), tb_mat3_apply(r, m.y), tb_mat3_apply(r, m.z)};
  return (TbMat3){tb_mat3_apply(rm, tb_vec3(r.x.x, r.y.x, r.z.x)),
                  tb_mat3_apply(rm, tb_vec3(r.x.y, r.y.y, r.z.y)),
                  tb_mat3_apply(rm, tb_vec3(r.x.z, r.y.z, r.z.z))};
}

static TbMat3 keep_axes(TbMat3 m, TbVec3 free) {
  return (TbMat3){tb_scale(tb_times(m.x, free), free.x), tb_scale(tb_times(m.y, free), free.y),
                  tb_scale(tb_times(m.z, free), free.z)};
}

TbMat3 tb_mat3_invert(TbMat3 m, TbVec3 free) {
  // Ones on the diagonal of the axes left out keep the matrix regular and leave the rest of the inverse
  // alone.
  m = tb_mat3_add(keep_axes(m, free), tb_mat3_diagonal(tb_sub(TB_ONES, free)));
  TbMat3 cofactors = {tb_cross(m.y, m.z), tb_cross(m.z, m.x), tb_cross(m.x, m.y)};
  double determinant = tb_dot(m.x, cofactors.x);
  return keep_axes(tb_mat3_scale(cofactors, determinant > 0 ? 1 / determinant : 0), free);
}
