// Hinges in 2D and ball joints in 3D, in bundles of LANES, with no trigonometry in a substep.
//
// The pivot is C = (xB + rB) - (xA + rA) = 0, solved as one block, whose mass matrix is
//   K = (1/mA + 1/mB)·1 - [rA]×·IA⁻¹·[rA]× - [rB]×·IB⁻¹·[rB]×
// A unit torque impulse about an axis d moves the pivot by c = (IA⁻¹·d) × rA + (IB⁻¹·d) × rB, which an
// impulse of -K⁻¹·c there undoes. A limit applies both together, so that it feels the inertia about the
// pivot: its inverse mass is the Schur complement d·(IA⁻¹ + IB⁻¹)·d - c·K⁻¹·c.
#pragma once

#include "physics/solver/wide/bodies.h"

// In 2D a joint has a lower and an upper stop, and in 3D one on its swing.
enum { STOPS = DIMENSIONS == 2 ? 2 : 1 };

typedef struct Limits {
  Wide axis[ANGULAR];                      // about which the first stop pushes B; the second pushes back
  Wide coupling[LINEAR], reaction[LINEAR]; // c, and K⁻¹·c
  Wide mass;
  Wide room[STOPS], impulse[STOPS];
  Wide most_friction, friction[ANGULAR];
  Wide total[ANGULAR]; // impulse over the tick
#if DIMENSIONS == 2
  Wide first_room[STOPS];
#else
  Wide friction_mass[3][3];
  Wide sine, cosine; // of the widest swing
#endif
} Limits;

typedef struct JointBundle {
  Ends ends;
  Wide inverse_mass[2], inverse_inertia[2][ANGULAR][ANGULAR];
  Wide arm[2][LINEAR];
  Wide mass[LINEAR][LINEAR]; // K⁻¹
  Wide pull[LINEAR];         // the speed at which its error is to be mended
  Wide impulse[LINEAR];
  Wide owed[2][ANGULAR]; // the torque that a warm start has gained, since the arms have turned
  Wide total[LINEAR];
  Wide first_arm[2][LINEAR], first_error[LINEAR];
#if DIMENSIONS == 3
  Wide first_axis[2][3];
#endif
  Limits *limits; // NULL if it has none
  const int *joints;
  int lane_count;
} JointBundle;

// v + 2·w·(q × v) + 2·q × (q × v), for the quaternion of a turn, from its series and scaled to a unit.
typedef struct Rotation {
  Wide axis[ANGULAR], cosine, twice;
} Rotation;

TB_INLINE Rotation rotation_of(const Wide turn[ANGULAR]) {
  Wide x = dot(turn, turn, ANGULAR) * 0.25F, sinc = 0.5F - x * (1 / 12.0F - x * (1 / 240.0F));
  Rotation rotation = {.cosine = 1 - x * (0.5F - x * (1 / 24.0F))};
  for (int i = 0; i < ANGULAR; i++) rotation.axis[i] = turn[i] * sinc;
  rotation.twice = 2 / (dot(rotation.axis, rotation.axis, ANGULAR) + rotation.cosine * rotation.cosine);
  return rotation;
}

// How far the end of a vector moves.
TB_INLINE void sweep_of(const Rotation *rotation, const Wide v[LINEAR], Wide out[LINEAR]) {
  Wide once[LINEAR], twice[LINEAR];
  spin_cross(rotation->axis, v, once);
  spin_cross(rotation->axis, once, twice);
  for (int i = 0; i < LINEAR; i++) out[i] = (once[i] * rotation->cosine + twice[i]) * rotation->twice;
}

// Of a symmetric matrix; zero if it has none.
TB_INLINE void invert(Wide m[LINEAR][LINEAR], Wide out[LINEAR][LINEAR]) {
  // Its determinant could leave the range of a float.
  Wide trace = m[0][0];
  for (int i = 1; i < LINEAR; i++) trace += m[i][i];
  Wide scale = reciprocal(trace), n[LINEAR][LINEAR];
  for (int i = 0; i < LINEAR; i++)
    for (int j = 0; j < LINEAR; j++) n[i][j] = m[i][j] * scale;
#if DIMENSIONS == 2
  out[0][0] = n[1][1];
  out[0][1] = out[1][0] = -n[0][1];
  out[1][1] = n[0][0];
#else
  for (int i = 0; i < 3; i++) cross(n[(i + 1) % 3], n[(i + 2) % 3], out[i]);
#endif
  Wide determinant = dot(n[0], out[0], LINEAR);
  scale = choose(determinant > 1e-12F, scale / determinant, splat(0));
  for (int i = 0; i < LINEAR; i++)
    for (int j = 0; j < LINEAR; j++) out[i][j] *= scale;
}

// Adds how a torque impulse on one side moves its anchor, and returns how it spins that side about the same
// axis.
TB_INLINE Wide add_swing(const JointBundle *bundle, int side, const Wide torque[ANGULAR], Wide out[LINEAR]) {
  Wide spin[ANGULAR], swing[LINEAR];
  for (int i = 0; i < ANGULAR; i++) spin[i] = dot(bundle->inverse_inertia[side][i], torque, ANGULAR);
  spin_cross(spin, bundle->arm[side], swing);
  for (int i = 0; i < LINEAR; i++) out[i] += swing[i];
  return dot(spin, torque, ANGULAR);
}

TB_INLINE void find_pivot_mass(JointBundle *bundle) {
  Wide k[LINEAR][LINEAR] = {0};
  for (int i = 0; i < LINEAR; i++) {
    k[i][i] = bundle->inverse_mass[0] + bundle->inverse_mass[1];
    for (int side = 0; side < 2; side++) {
      const Wide *r = bundle->arm[side];
#if DIMENSIONS == 2
      Wide torque[1] = {i == 0 ? -r[1] : r[0]};
#else
      Wide torque[3] = {0};
      torque[(i + 1) % 3] = r[(i + 2) % 3];
      torque[(i + 2) % 3] = -r[(i + 1) % 3];
#endif
      add_swing(bundle, side, torque, k[i]);
    }
  }
  invert(k, bundle->mass);
}

#if DIMENSIONS == 3
// Returns the cosine of the swing. `normal` gets its axis times its sine.
TB_INLINE Wide find_swing(const JointBundle *bundle, const Rotation rotations[2], Wide normal[3]) {
  Wide axes[2][3];
  for (int side = 0; side < 2; side++) {
    sweep_of(&rotations[side], bundle->first_axis[side], axes[side]);
    for (int i = 0; i < 3; i++) axes[side][i] += bundle->first_axis[side][i];
  }
  cross(axes[0], axes[1], normal);
  return dot(axes[0], axes[1], 3);
}
#endif

TB_INLINE void aim_limits(JointBundle *bundle, const Side shifts[2], const Rotation rotations[2]) {
  Limits *limits = bundle->limits;
#if DIMENSIONS == 2
  (void)rotations;
  Wide turned = shifts[1].of[LINEAR] - shifts[0].of[LINEAR];
  limits->room[0] = limits->first_room[0] + turned;
  limits->room[1] = limits->first_room[1] - turned;
#else
  (void)shifts;
  Wide normal[3], cosine = find_swing(bundle, rotations, normal), sine = root(dot(normal, normal, 3)),
                  scale = reciprocal(sine);
  // The sine of the room stands for it. Past a right angle, where that falls again, it is mirrored.
  Wide room = limits->sine * cosine - limits->cosine * sine,
       mirror = choose(cosine > limits->cosine, splat(2), splat(-2));
  limits->room[0] = choose(limits->cosine * cosine + limits->sine * sine < 0, mirror - room, room);
  for (int i = 0; i < 3; i++) {
    Wide axis = -normal[i] * scale, gained = (axis - limits->axis[i]) * limits->impulse[0];
    for (int side = 0; side < 2; side++) bundle->owed[side][i] += gained;
    limits->axis[i] = axis;
  }
#endif
  for (int i = 0; i < LINEAR; i++) limits->coupling[i] = splat(0);
  Wide free_response = add_swing(bundle, 0, limits->axis, limits->coupling) +
                       add_swing(bundle, 1, limits->axis, limits->coupling);
  for (int i = 0; i < LINEAR; i++) limits->reaction[i] = dot(bundle->mass[i], limits->coupling, LINEAR);
  Wide response = free_response - dot(limits->coupling, limits->reaction, LINEAR);
  limits->mass = choose(response > 1e-5F * free_response, reciprocal(response), splat(0));
}

// Brings its Jacobians and errors up to date with how far the bodies have moved.
TB_INLINE void aim_joints(JointBundle *bundle, const Tick *tick) {
  Side shifts[2] = {load_side(tick->bodies.shift, &bundle->ends, 0),
                    load_side(tick->bodies.shift, &bundle->ends, 1)};
  Rotation rotations[2];
  Wide swept[2][LINEAR];
  for (int side = 0; side < 2; side++) {
    rotations[side] = rotation_of(&shifts[side].of[LINEAR]);
    sweep_of(&rotations[side], bundle->first_arm[side], swept[side]);
    Wide change[LINEAR];
    for (int i = 0; i < LINEAR; i++) {
      Wide arm = bundle->first_arm[side][i] + swept[side][i];
      change[i] = arm - bundle->arm[side][i];
      bundle->arm[side][i] = arm;
    }
    cross(change, bundle->impulse, bundle->owed[side]);
  }
  for (int i = 0; i < LINEAR; i++) {
    Wide error = bundle->first_error[i] + (shifts[1].of[i] - shifts[0].of[i]) + (swept[1][i] - swept[0][i]);
    bundle->pull[i] = clamp(error * tick->joint_softness.rate, splat((float)TB_MAX_PULL));
  }
  find_pivot_mass(bundle);
  if (bundle->limits) aim_limits(bundle, shifts, rotations);
}

TB_INLINE void turn_side(const JointBundle *bundle, int side, const Wide torque[ANGULAR], Side *velocity) {
  for (int i = 0; i < ANGULAR; i++) {
    Wide change = dot(bundle->inverse_inertia[side][i], torque, ANGULAR);
    velocity->of[LINEAR + i] += side ? change : -change;
  }
}

TB_INLINE void apply_to_joints(const JointBundle *bundle, const Wide impulse[LINEAR],
                               const Wide torque[ANGULAR], Side sides[2]) {
  for (int side = 0; side < 2; side++) {
    Wide moment[ANGULAR];
    cross(bundle->arm[side], impulse, moment);
    for (int i = 0; i < ANGULAR; i++) moment[i] += torque[i];
    turn_side(bundle, side, moment, &sides[side]);
    for (int i = 0; i < LINEAR; i++)
      sides[side].of[i] += bundle->inverse_mass[side] * (side ? impulse[i] : -impulse[i]);
  }
}

TB_INLINE void limit_torque(const Limits *limits, Wide torque[ANGULAR]) {
  Wide stop = STOPS == 2 ? limits->impulse[0] - limits->impulse[STOPS - 1] : limits->impulse[0];
  for (int i = 0; i < ANGULAR; i++) torque[i] = limits->friction[i] + limits->axis[i] * stop;
}

TB_INLINE void warm_start_joints(JointBundle *bundle, const Tick *tick) {
  Side sides[2] = {load_side(tick->bodies.velocity, &bundle->ends, 0),
                   load_side(tick->bodies.velocity, &bundle->ends, 1)};
  Wide torque[ANGULAR] = {0};
  if (bundle->limits) limit_torque(bundle->limits, torque);
  apply_to_joints(bundle, bundle->impulse, torque, sides);
  for (int side = 0; side < 2; side++) {
    store_side(tick->bodies.velocity, &bundle->ends, side, &sides[side]);
    for (int i = 0; i < ANGULAR; i++) bundle->owed[side][i] = splat(0);
  }
}

#if DIMENSIONS == 3
TB_INLINE void rub_bearings(const JointBundle *bundle, Side sides[2]) {
  Limits *limits = bundle->limits;
  Wide spin[3], friction[3], change[3];
  for (int i = 0; i < 3; i++) spin[i] = sides[1].of[3 + i] - sides[0].of[3 + i];
  for (int i = 0; i < 3; i++) friction[i] = limits->friction[i] - dot(limits->friction_mass[i], spin, 3);
  Wide size = root(dot(friction, friction, 3)),
       scale = choose(size > limits->most_friction, limits->most_friction / size, splat(1));
  for (int i = 0; i < 3; i++) {
    change[i] = friction[i] * scale - limits->friction[i];
    limits->friction[i] = friction[i] * scale;
  }
  for (int side = 0; side < 2; side++) turn_side(bundle, side, change, &sides[side]);
}
#endif

// `speed` is about the axis, once the pivot has been solved. Returns the change of impulse about the axis.
TB_INLINE Wide solve_limits(Limits *limits, Wide speed, const Tick *tick, bool pushes) {
  // This is the impulse that would stop the joint, so no row needs to divide by the mass.
  Wide stopping = -speed * limits->mass, change = splat(0);
#if DIMENSIONS == 2
  Wide friction = clamp(limits->friction[0] + stopping, limits->most_friction);
  change += friction - limits->friction[0];
  limits->friction[0] = friction;
#endif
  TbSoftness soft = tick->joint_softness;
  for (int i = 0; i < STOPS; i++) {
    Wide room = limits->room[i], before = limits->impulse[i],
         rest = i == 0 ? stopping - change : change - stopping;
    Wide impulse = before + rest - limits->mass * most(room, splat(0)) * tick->rate;
    if (pushes) {
      Wide pull = most(room * soft.rate, splat(-(float)TB_MAX_PULL));
      impulse = choose(room > 0, impulse,
                       before * (1 - soft.impulse_scale) + soft.mass_scale * (rest - limits->mass * pull));
    }
    limits->impulse[i] = most(impulse, splat(0));
    change += i == 0 ? limits->impulse[i] - before : before - limits->impulse[i];
  }
  return change;
}

TB_INLINE void solve_joints(JointBundle *bundle, const Tick *tick, bool pushes) {
  Limits *limits = bundle->limits;
  Side sides[2] = {load_side(tick->bodies.velocity, &bundle->ends, 0),
                   load_side(tick->bodies.velocity, &bundle->ends, 1)};
  for (int side = 0; pushes && tick->is_first_pass && side < 2; side++)
    turn_side(bundle, side, bundle->owed[side], &sides[side]);
#if DIMENSIONS == 3
  if (limits) rub_bearings(bundle, sides);
#endif
  Wide swing[2][LINEAR], speed[LINEAR], impulse[LINEAR], torque[ANGULAR] = {0};
  for (int side = 0; side < 2; side++) spin_cross(&sides[side].of[LINEAR], bundle->arm[side], swing[side]);
  for (int i = 0; i < LINEAR; i++) {
    speed[i] = (sides[1].of[i] + swing[1][i]) - (sides[0].of[i] + swing[0][i]);
    if (pushes) speed[i] = (speed[i] + bundle->pull[i]) * tick->joint_softness.mass_scale;
  }
  for (int i = 0; i < LINEAR; i++) {
    impulse[i] = -dot(bundle->mass[i], speed, LINEAR);
    if (pushes) impulse[i] -= bundle->impulse[i] * tick->joint_softness.impulse_scale;
  }
  if (limits) {
    Wide spin =
        dot(limits->axis, &sides[1].of[LINEAR], ANGULAR) - dot(limits->axis, &sides[0].of[LINEAR], ANGULAR);
    Wide change = solve_limits(limits, spin + dot(limits->coupling, impulse, LINEAR), tick, pushes);
    for (int i = 0; i < ANGULAR; i++) torque[i] = limits->axis[i] * change;
    for (int i = 0; i < LINEAR; i++) impulse[i] -= limits->reaction[i] * change;
  }
  for (int i = 0; i < LINEAR; i++) bundle->impulse[i] += impulse[i];
  apply_to_joints(bundle, impulse, torque, sides);
  for (int side = 0; side < 2; side++) store_side(tick->bodies.velocity, &bundle->ends, side, &sides[side]);
}

TB_INLINE void push_joints(JointBundle *bundle, const Tick *tick) { solve_joints(bundle, tick, true); }

TB_INLINE void relax_joints(JointBundle *bundle, const Tick *tick) {
  aim_joints(bundle, tick);
  solve_joints(bundle, tick, false);
  for (int i = 0; i < LINEAR; i++) bundle->total[i] += bundle->impulse[i];
  if (!bundle->limits) return;
  Wide torque[ANGULAR];
  limit_torque(bundle->limits, torque);
  for (int i = 0; i < ANGULAR; i++) bundle->limits->total[i] += torque[i];
}
