// Moves joints into the kernel's layout, and their impulses and angles back out.
#pragma once

#include "physics/solver/wide/joints.h"

TB_INLINE void set_lane(Wide *to, int lane, TbVec3 v) {
  for (int i = 0; i < LINEAR; i++) to[i][lane] = (float)tb_component(v, i);
}

TB_INLINE TbVec3 linear_lane(const Wide *from, int lane) {
  return tb_vec3(from[0][lane], from[1][lane], DIMENSIONS == 2 ? 0 : from[LINEAR - 1][lane]);
}

TB_INLINE TbVec3 angular_lane(const Wide *from, int lane) {
  return DIMENSIONS == 2 ? tb_vec3(0, 0, from[0][lane]) : linear_lane(from, lane);
}

TB_INLINE TbVec3 rotate(TbQuat q, TbVec3 v) {
  if (DIMENSIONS == 3) return tb_rotate(q, v);
  double cosine = 1 - 2 * q.z * q.z, sine = 2 * q.z * q.w;
  return tb_vec3(cosine * v.x - sine * v.y, sine * v.x + cosine * v.y, 0);
}

TB_INLINE void pack_limits(Limits *limits, int lane, const TbConstraint *joint) {
  for (int i = 0; i < ANGULAR; i++) limits->friction[i][lane] = (float)joint->impulses[TB_ROW_MOTORS + i];
  limits->impulse[STOPS - 1][lane] = (float)joint->impulses[TB_ROW_UPPER];
#if DIMENSIONS == 2
  limits->impulse[0][lane] = (float)joint->impulses[TB_ROW_LOWER];
  limits->first_room[0][lane] = (float)(joint->angle - joint->lower);
  limits->first_room[1][lane] = (float)(joint->upper - joint->angle);
#else
  limits->sine[lane] = joint->swing_sine;
  limits->cosine[lane] = joint->swing_cosine;
#endif
}

// The joints of one colour lie far apart. This asks for a part of one that is soon to come.
TB_INLINE void prefetch_joint(const JointBundle *bundle, int lane, const TbKernel *kernel, size_t from) {
  const TbInts *order = &kernel->joint_colors.order;
  ptrdiff_t place = bundle->joints - order->items + lane + 6;
  if (place < order->count)
    tb_prefetch((const char *)kernel->joints.items[order->items[place]] + from,
                offsetof(TbConstraint, axle) - from);
}

// The error is found in double precision, however far from the origin the bodies are.
TB_INLINE void pack_joint(JointBundle *bundle, int lane, TbConstraint *joint) {
  TbVec3 anchors[2];
  for (int side = 0; side < 2; side++) {
    TbVec3 arm = rotate(joint->poses[side].rotation, joint->frames[side].position);
    anchors[side] = tb_add(joint->poses[side].position, arm);
    set_lane(bundle->first_arm[side], lane, joint->bodies[side] ? arm : TB_ZERO);
#if DIMENSIONS == 3
    set_lane(bundle->first_axis[side], lane,
             tb_rotate(joint->poses[side].rotation, tb_rotate(joint->frames[side].rotation, joint->axis)));
#endif
  }
  set_lane(bundle->first_error, lane, tb_sub(anchors[1], anchors[0]));
  for (int i = 0; i < LINEAR; i++) bundle->impulse[i][lane] = (float)joint->impulses[TB_ROW_LOCKS + i];
  joint->linear_impulse = joint->angular_impulse = TB_ZERO;
  if (bundle->limits) pack_limits(bundle->limits, lane, joint);
}

TB_INLINE void pack_joints(JointBundle *bundle, const Tick *tick) {
  memset(bundle, 0, offsetof(JointBundle, limits));
  Limits *limits = bundle->limits;
  if (limits) memset(limits, 0, sizeof *limits);
  int sink = tick->bodies.count + (int)(bundle - tick->joints);
  for (int lane = 0; lane < LANES; lane++) {
    prefetch_joint(bundle, lane, tick->kernel, 0);
    TbConstraint *joint = lane < bundle->lane_count ? tick->kernel->joints.items[bundle->joints[lane]] : NULL;
    set_ends(&bundle->ends, tick->kernel, lane, joint ? joint->bodies[0] : 0, joint ? joint->bodies[1] : 0,
             sink);
    if (joint) pack_joint(bundle, lane, joint);
  }
  Inertias inertias;
  load_inertias(&inertias, &tick->bodies, &bundle->ends);
  for (int side = 0; side < 2; side++) {
    bundle->inverse_mass[side] = inertias.of[side][0];
    memcpy(bundle->inverse_inertia[side], &inertias.of[side][LINEAR], sizeof bundle->inverse_inertia[side]);
  }
  if (limits) {
    limits->most_friction = root(dot(bundle->impulse, bundle->impulse, LINEAR)) * (float)TB_BEARING_RADIUS;
#if DIMENSIONS == 2
    limits->axis[0] = splat(1);
#else
    Wide sum[3][3];
    for (int i = 0; i < 9; i++) sum[i / 3][i % 3] = inertias.of[0][3 + i] + inertias.of[1][3 + i];
    invert(sum, limits->friction_mass);
#endif
  }
  aim_joints(bundle, tick);
}

TB_INLINE void unpack_joints(const JointBundle *bundle, const Tick *tick) {
  Side shifts[2] = {load_side(tick->bodies.shift, &bundle->ends, 0),
                    load_side(tick->bodies.shift, &bundle->ends, 1)};
#if DIMENSIONS == 3
  Rotation rotations[2] = {rotation_of(&shifts[0].of[3]), rotation_of(&shifts[1].of[3])};
  Wide normal[3], cosine = find_swing(bundle, rotations, normal),
                  swing = angle_of(root(dot(normal, normal, 3)), cosine);
#endif
  const Limits *limits = bundle->limits;
  for (int lane = 0; lane < bundle->lane_count; lane++) {
    prefetch_joint(bundle, lane, tick->kernel, offsetof(TbConstraint, impulses));
    TbConstraint *joint = tick->kernel->joints.items[bundle->joints[lane]];
#if DIMENSIONS == 2
    joint->angle += (double)shifts[1].of[LINEAR][lane] - shifts[0].of[LINEAR][lane];
#else
    joint->angle = swing[lane];
#endif
    for (int i = 0; i < LINEAR; i++) joint->impulses[TB_ROW_LOCKS + i] = bundle->impulse[i][lane];
    joint->linear_impulse = tb_add(joint->linear_impulse, linear_lane(bundle->total, lane));
    if (!limits) continue;
    joint->angular_impulse = tb_add(joint->angular_impulse, angular_lane(limits->total, lane));
    for (int i = 0; i < ANGULAR; i++) joint->impulses[TB_ROW_MOTORS + i] = limits->friction[i][lane];
    for (int i = 0; i < STOPS; i++) joint->impulses[TB_ROW_UPPER + 1 - STOPS + i] = limits->impulse[i][lane];
  }
}
