// Vectors, rotations and rigid poses, in double precision. 2D uses them with z = 0.
#pragma once

#include "tumble/types.h"

#include <math.h>

#define TB_PI 3.14159265358979323846
#define TB_ZERO ((TbVec3){0, 0, 0})
#define TB_ONES ((TbVec3){1, 1, 1})
#define TB_NO_ROTATION ((TbQuat){0, 0, 0, 1})

// Unlike fmin and fmax, these compile to one instruction.
static inline double tb_min(double a, double b) { return a < b ? a : b; }
static inline double tb_max(double a, double b) { return a > b ? a : b; }
static inline double tb_clamp(double x, double low, double high) { return tb_min(tb_max(x, low), high); }

static inline TbVec3 tb_vec3(double x, double y, double z) { return (TbVec3){x, y, z}; }
static inline TbVec3 tb_splat(double s) { return (TbVec3){s, s, s}; }
static inline TbVec3 tb_widen(const float v[3]) { return tb_vec3(v[0], v[1], v[2]); }
static inline void tb_narrow(float out[3], TbVec3 v) {
  out[0] = (float)v.x;
  out[1] = (float)v.y;
  out[2] = (float)v.z;
}
static inline TbVec3 tb_axis(int axis) { return (TbVec3){axis == 0, axis == 1, axis == 2}; }
static inline double tb_component(TbVec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }
static inline TbVec3 tb_add(TbVec3 a, TbVec3 b) { return (TbVec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline TbVec3 tb_sub(TbVec3 a, TbVec3 b) { return (TbVec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline TbVec3 tb_negate(TbVec3 v) { return (TbVec3){-v.x, -v.y, -v.z}; }
static inline TbVec3 tb_scale(TbVec3 v, double s) { return (TbVec3){v.x * s, v.y * s, v.z * s}; }
static inline TbVec3 tb_add_scaled(TbVec3 a, TbVec3 b, double s) { return tb_add(a, tb_scale(b, s)); }
static inline TbVec3 tb_lerp(TbVec3 a, TbVec3 b, double t) { return tb_add_scaled(a, tb_sub(b, a), t); }
// Component by component.
static inline TbVec3 tb_times(TbVec3 a, TbVec3 b) { return (TbVec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline TbVec3 tb_over(TbVec3 a, TbVec3 b) { return (TbVec3){a.x / b.x, a.y / b.y, a.z / b.z}; }
static inline TbVec3 tb_abs(TbVec3 v) { return (TbVec3){fabs(v.x), fabs(v.y), fabs(v.z)}; }
static inline TbVec3 tb_lowest(TbVec3 a, TbVec3 b) {
  return (TbVec3){tb_min(a.x, b.x), tb_min(a.y, b.y), tb_min(a.z, b.z)};
}
static inline TbVec3 tb_highest(TbVec3 a, TbVec3 b) {
  return (TbVec3){tb_max(a.x, b.x), tb_max(a.y, b.y), tb_max(a.z, b.z)};
}
static inline TbVec3 tb_limit(TbVec3 v, double limit) {
  return tb_lowest(tb_highest(v, tb_splat(-limit)), tb_splat(limit));
}

static inline double tb_dot(TbVec3 a, TbVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline TbVec3 tb_cross(TbVec3 a, TbVec3 b) {
  return (TbVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double tb_length_squared(TbVec3 v) { return tb_dot(v, v); }
static inline double tb_length(TbVec3 v) { return sqrt(tb_dot(v, v)); }
static inline bool tb_equal(TbVec3 a, TbVec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
static inline bool tb_is_zero(TbVec3 v) { return tb_equal(v, TB_ZERO); }
// False for NaN too.
static inline bool tb_within(TbVec3 v, double limit) {
  return fabs(v.x) <= limit && fabs(v.y) <= limit && fabs(v.z) <= limit;
}
static inline TbVec3 tb_unit_or(TbVec3 v, TbVec3 fallback) {
  double length = tb_length(v);
  return length > 1e-150 ? tb_scale(v, 1 / length) : fallback;
}
// What is left of `v` without its part along a unit vector.
static inline TbVec3 tb_reject(TbVec3 v, TbVec3 unit) { return tb_add_scaled(v, unit, -tb_dot(v, unit)); }
// A unit vector at right angles to `unit`. It lies in the XY plane if `unit` does.
static inline TbVec3 tb_perpendicular(TbVec3 unit) {
  TbVec3 side = fabs(unit.z) < 0.9 ? tb_vec3(-unit.y, unit.x, 0) : tb_vec3(0, -unit.z, unit.y);
  return tb_scale(side, 1 / tb_length(side));
}

static inline TbVec3 tb_quat_axis(TbQuat q) { return (TbVec3){q.x, q.y, q.z}; }
static inline TbQuat tb_quat_inverse(TbQuat q) { return (TbQuat){-q.x, -q.y, -q.z, q.w}; }
static inline bool tb_quat_equal(TbQuat a, TbQuat b) {
  return tb_equal(tb_quat_axis(a), tb_quat_axis(b)) && a.w == b.w;
}
// The rotation `b`, then `a`.
static inline TbQuat tb_quat_multiply(TbQuat a, TbQuat b) {
  return (TbQuat){
      a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
      a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}
static inline TbVec3 tb_rotate(TbQuat q, TbVec3 v) {
  TbVec3 twice = tb_scale(tb_cross(tb_quat_axis(q), v), 2);
  return tb_add(tb_add_scaled(v, twice, q.w), tb_cross(tb_quat_axis(q), twice));
}
static inline TbVec3 tb_unrotate(TbQuat q, TbVec3 v) { return tb_rotate(tb_quat_inverse(q), v); }

TbQuat tb_quat_normalize(TbQuat q);
// A turn is a rotation as its axis times its angle.
TbQuat tb_quat_turn(TbQuat q, TbVec3 turn);
// The same where both are about Z, as in 2D.
static inline TbQuat tb_quat_turn_flat(TbQuat q, double angle) {
  double x = angle * angle / 4;
  if (x == 0 || x > 1e-3) return tb_quat_turn(q, tb_vec3(0, 0, angle));
  double scale = (3 - q.z * q.z - q.w * q.w) / 2;
  double sine = angle / 2 * (1 - x * (1.0 / 6) + x * x * (1.0 / 120 - x * (1.0 / 5040))),
         cosine = 1 - x * (1.0 / 2) + x * x * (1.0 / 24 - x * (1.0 / 720));
  return (TbQuat){0, 0, (cosine * q.z + sine * q.w) * scale, (cosine * q.w - sine * q.z) * scale};
}
// The shortest turn from one rotation to another, about the world's axes.
TbVec3 tb_quat_turn_between(TbQuat from, TbQuat to);
// The angles are those of Rx·Ry·Rz.
TbQuat tb_quat_from_angles(TbVec3 angles);
TbVec3 tb_quat_to_angles(TbQuat q);

typedef struct TbPose {
  TbVec3 position;
  TbQuat rotation;
} TbPose;

#define TB_ORIGIN ((TbPose){TB_ZERO, TB_NO_ROTATION})

static inline TbVec3 tb_pose_apply(TbPose pose, TbVec3 local) {
  return tb_add(pose.position, tb_rotate(pose.rotation, local));
}
static inline TbVec3 tb_pose_unapply(TbPose pose, TbVec3 point) {
  return tb_unrotate(pose.rotation, tb_sub(point, pose.position));
}
static inline TbPose tb_pose_compose(TbPose parent, TbPose local) {
  return (TbPose){tb_pose_apply(parent, local.position), tb_quat_multiply(parent.rotation, local.rotation)};
}
static inline bool tb_pose_equal(TbPose a, TbPose b) {
  return tb_equal(a.position, b.position) && tb_quat_equal(a.rotation, b.rotation);
}

// By columns.
typedef struct TbMat3 {
  TbVec3 x, y, z;
} TbMat3;

static inline TbMat3 tb_mat3_diagonal(TbVec3 d) { return (TbMat3){{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}; }
static inline TbVec3 tb_mat3_apply(TbMat3 m, TbVec3 v) {
  return tb_add_scaled(tb_add_scaled(tb_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}
static inline TbMat3 tb_mat3_add(TbMat3 a, TbMat3 b) {
  return (TbMat3){tb_add(a.x, b.x), tb_add(a.y, b.y), tb_add(a.z, b.z)};
}
static inline TbMat3 tb_mat3_scale(TbMat3 m, double s) {
  return (TbMat3){tb_scale(m.x, s), tb_scale(m.y, s), tb_scale(m.z, s)};
}
static inline TbMat3 tb_mat3_outer(TbVec3 a, TbVec3 b) {
  return (TbMat3){tb_scale(a, b.x), tb_scale(a, b.y), tb_scale(a, b.z)};
}
static inline TbMat3 tb_mat3_from_quat(TbQuat q) {
  double x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
  return (TbMat3){{1 - y * q.y - z * q.z, x * q.y + z * q.w, x * q.z - y * q.w},
                  {x * q.y - z * q.w, 1 - x * q.x - z * q.z, y * q.z + x * q.w},
                  {x * q.z + y * q.w, y * q.z - x * q.w, 1 - x * q.x - y * q.y}};
}
// R·M·Rᵀ: a tensor in the axes of a rotated body, seen from outside.
TbMat3 tb_mat3_rotate(TbMat3 m, TbQuat q);
// The inverse of a symmetric matrix over the axes where `free` is 1. The other rows and columns are zero.
TbMat3 tb_mat3_invert(TbMat3 m, TbVec3 free);

// An axis-aligned box.
typedef struct TbBounds {
  TbVec3 low, high;
} TbBounds;

#define TB_NO_BOUNDS ((TbBounds){tb_splat(INFINITY), tb_splat(-INFINITY)})

static inline TbBounds tb_bounds_around(TbVec3 center, TbVec3 half_size) {
  return (TbBounds){tb_sub(center, half_size), tb_add(center, half_size)};
}
static inline TbBounds tb_bounds_union(TbBounds a, TbBounds b) {
  return (TbBounds){tb_lowest(a.low, b.low), tb_highest(a.high, b.high)};
}
static inline TbBounds tb_bounds_grow(TbBounds b, double margin) {
  return (TbBounds){tb_sub(b.low, tb_splat(margin)), tb_add(b.high, tb_splat(margin))};
}
// All that the box covers as it moves by `travel`.
static inline TbBounds tb_bounds_sweep(TbBounds b, TbVec3 travel) {
  return (TbBounds){tb_add(b.low, tb_lowest(travel, TB_ZERO)), tb_add(b.high, tb_highest(travel, TB_ZERO))};
}
static inline bool tb_bounds_overlap(TbBounds a, TbBounds b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y &&
         a.low.z <= b.high.z && b.low.z <= a.high.z;
}
// The bounds of a box that is given in the axes of `pose`.
static inline TbBounds tb_bounds_place(TbBounds b, TbPose pose) {
  TbMat3 r = tb_mat3_from_quat(pose.rotation);
  TbVec3 center = tb_add(pose.position, tb_mat3_apply(r, tb_scale(tb_add(b.low, b.high), 0.5)));
  TbMat3 reach = {tb_abs(r.x), tb_abs(r.y), tb_abs(r.z)};
  return tb_bounds_around(center, tb_mat3_apply(reach, tb_scale(tb_sub(b.high, b.low), 0.5)));
}

// Twice the area, as a vector along the side from which the points run anticlockwise.
static inline TbVec3 tb_polygon_area(const TbVec3 *points, int count) {
  TbVec3 area = TB_ZERO;
  for (int i = 2; i < count; i++)
    area = tb_add(area, tb_cross(tb_sub(points[i - 1], points[0]), tb_sub(points[i], points[0])));
  return area;
}
