#include "physics/solver/gyroscope.h"

#include <string.h>

// In radians a step: the least that is worth a torque, the most that the midpoint rule takes, and a free
// step.
#define SLOWEST 2e-3
#define FASTEST 0.5
#define FREE_STEP 0.1
enum { MOST_FREE_STEPS = 128 };

static void find_held(TbGyroscopes *gyroscopes, const TbSolve *solve) {
  tb_array_resize(&gyroscopes->is_held, solve->body_count);
  bool *is_held = memset(gyroscopes->is_held.items, 0, (size_t)solve->body_count);
  tb_each_contact (contact, solve) is_held[contact->a] = is_held[contact->b] = true;
  for (int i = 0; i < solve->joint_count; i++)
    is_held[solve->joints[i]->bodies[0]] = is_held[solve->joints[i]->bodies[1]] = true;
}

static TbVec3 euler_rate(const TbGyroscope *gyroscope, TbVec3 spin) {
  return tb_mat3_apply(gyroscope->body->inverse_inertia,
                       tb_cross(tb_mat3_apply(gyroscope->inertia, spin), spin));
}

// The torque at the middle of the step. What holds the body is taken to go on as it last did, so that a wheel
// on a hinge, or one that precesses steadily, gets exactly the torque that it will cancel.
static void add_torque(TbGyroscope *gyroscope, double seconds) {
  TbSolverBody *body = gyroscope->body;
  double span = tb_min(seconds, FASTEST / tb_length(body->spin));
  TbVec3 kick = tb_scale(euler_rate(gyroscope, body->spin), span),
         reaction = tb_scale(
             tb_sub(tb_scale(tb_widen(body->spin_reaction[0]), 2), tb_widen(body->spin_reaction[1])), span);
  // An impact is not repeated.
  double size = tb_length(reaction), most = 1.5 * tb_length(kick);
  if (size > most) reaction = tb_scale(reaction, most / size);
  for (int i = 0; i < 2; i++)
    kick = tb_scale(euler_rate(gyroscope, tb_add_scaled(body->spin, tb_add(kick, reaction), 0.5)), span);
  gyroscope->kick = kick;
  gyroscope->first_acceleration = body->spin_acceleration;
  gyroscope->reaction = reaction;
  body->spin_acceleration = tb_add_scaled(body->spin_acceleration, kick, 1 / seconds);
}

void tb_gyroscopes_begin(TbGyroscopes *gyroscopes, const TbSolve *solve) {
  gyroscopes->spinning.count = gyroscopes->resting.count = gyroscopes->is_held.count = 0;
  for (int i = 1; solve->dimensions == 3 && i < solve->body_count; i++) {
    TbSolverBody *body = solve->bodies[i];
    if (!body->is_gyroscopic) continue;
    if (gyroscopes->is_held.count == 0) find_held(gyroscopes, solve);
    bool is_free = !gyroscopes->is_held.items[i];
    if (!is_free && tb_within(body->spin, SLOWEST / solve->seconds)) {
      tb_array_push(&gyroscopes->resting, body);
      continue;
    }
    TbGyroscope *gyroscope = tb_array_add(&gyroscopes->spinning);
    *gyroscope = (TbGyroscope){.body = body,
                               .is_free = is_free,
                               .inertia = tb_mat3_invert(body->inverse_inertia, TB_ONES),
                               .first_spin = body->spin};
    if (!is_free) add_torque(gyroscope, solve->seconds);
  }
}

static double energy_of(const TbGyroscope *gyroscope, TbVec3 spin) {
  return tb_dot(spin, tb_mat3_apply(gyroscope->inertia, spin)) / 2;
}

// The kick is in the body's axes, so the spin turns with the body, which also keeps its energy. But that
// turns the reaction too, which is in the world's, by half the turn, and left so a wobble would grow. Last,
// the torque does no work, so what it did here, as the spin was not the one foreseen, is taken back.
static void end_held(const TbGyroscope *gyroscope, const TbSolve *solve) {
  TbSolverBody *body = gyroscope->body;
  double rate = 1 / solve->seconds;
  TbVec3 change = tb_sub(body->spin, gyroscope->first_spin);
  TbVec3 mean = tb_add_scaled(tb_scale(body->turn, rate), change, -0.5 / solve->substeps);
  double wanted =
      energy_of(gyroscope, body->spin) - tb_dot(tb_mat3_apply(gyroscope->inertia, gyroscope->kick), mean);
  TbVec3 excess = tb_scale(gyroscope->reaction, 0.5);
  TbVec3 spin =
      tb_within(body->turn, FASTEST) ? tb_sub(body->spin, tb_cross(body->turn, excess)) : body->spin;
  double energy = energy_of(gyroscope, spin);
  double scale = energy > 0 ? sqrt(tb_clamp(wanted / energy, 0, 1 + FASTEST * FASTEST)) : 1;
  body->spin = tb_rotate(tb_quat_turn(TB_NO_ROTATION, body->turn), tb_scale(spin, scale));
  body->spin_acceleration = gyroscope->first_acceleration;
  memcpy(body->spin_reaction[1], body->spin_reaction[0], sizeof body->spin_reaction[0]);
  tb_narrow(body->spin_reaction[0], tb_scale(tb_sub(change, gyroscope->kick), rate));
}

// The implicit midpoint rule on the momentum in the body's axes, dΠ/dt = Π × I⁻¹·Π, keeps both its length and
// the energy. A last small turn lines it up with the momentum in the world, which so is kept too.
static TbQuat tumble(TbMat3 inverse_inertia, TbVec3 momentum, double seconds) {
  double angle = tb_length(tb_mat3_apply(inverse_inertia, momentum)) * seconds;
  int steps = (int)tb_min(angle / FREE_STEP + 1, MOST_FREE_STEPS);
  double share = tb_min(steps * FREE_STEP / angle, 1), h = share * seconds / steps;
  TbQuat inverse = TB_NO_ROTATION;
  TbVec3 local = momentum;
  for (int step = 0; step < steps; step++) {
    TbVec3 middle = local, spin = TB_ZERO;
    for (int i = 0; i < 5; i++) {
      spin = tb_mat3_apply(inverse_inertia, middle);
      middle = tb_add_scaled(local, tb_cross(middle, spin), h / 2);
    }
    local = tb_sub(tb_scale(middle, 2), local);
    inverse = tb_quat_turn(inverse, tb_scale(spin, -h));
  }
  TbQuat change = tb_quat_inverse(inverse);
  TbVec3 way = tb_unit_or(momentum, TB_ZERO);
  change = tb_quat_turn(change, tb_cross(tb_unit_or(tb_rotate(change, local), TB_ZERO), way));
  // What the steps leave of a very fast spin is about the momentum, which changes nothing that is kept.
  return tb_quat_turn(change, tb_scale(way, angle * (1 - share)));
}

static void end_free(const TbGyroscope *gyroscope, double seconds) {
  TbSolverBody *body = gyroscope->body;
  if (tb_is_zero(body->turn)) return;
  TbQuat change = tumble(body->inverse_inertia,
                         tb_mat3_apply(gyroscope->inertia, tb_scale(body->turn, 1 / seconds)), seconds);
  TbVec3 momentum = tb_mat3_apply(gyroscope->inertia, body->spin);
  body->spin = tb_rotate(change, tb_mat3_apply(body->inverse_inertia, tb_unrotate(change, momentum)));
  body->turn = tb_quat_turn_between(TB_NO_ROTATION, change);
  memset(body->spin_reaction, 0, sizeof body->spin_reaction);
}

void tb_gyroscopes_end(const TbGyroscopes *gyroscopes, const TbSolve *solve) {
  tb_array_each (body, &gyroscopes->resting) {
    if (!tb_within((*body)->turn, SLOWEST))
      (*body)->spin = tb_rotate(tb_quat_turn(TB_NO_ROTATION, (*body)->turn), (*body)->spin);
  }
  tb_array_each (gyroscope, &gyroscopes->spinning) {
    if (gyroscope->is_free)
      end_free(gyroscope, solve->seconds);
    else
      end_held(gyroscope, solve);
  }
}

void tb_gyroscopes_release(TbGyroscopes *gyroscopes) {
  tb_array_free(&gyroscopes->spinning);
  tb_array_free(&gyroscopes->resting);
  tb_array_free(&gyroscopes->is_held);
}

void tb_gyroscope_reorient(TbSolverBody *body, TbQuat change) {
  TbVec3 momentum = tb_mat3_apply(tb_mat3_invert(body->inverse_inertia, TB_ONES), body->spin);
  body->inverse_inertia = tb_mat3_rotate(body->inverse_inertia, change);
  TbVec3 spin = tb_mat3_apply(body->inverse_inertia, momentum);
  double before = tb_dot(momentum, body->spin), after = tb_dot(momentum, spin);
  if (after > 0 && before > 0) body->spin = tb_scale(spin, sqrt(before / after));
}
