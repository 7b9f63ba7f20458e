// Before the solver: forces and targets become accelerations and velocities.
#include "base/workers.h"
#include "physics/bodies/body.h"

#include <stdatomic.h>

// Queries have seen the body at its target since the write. For the step it goes back, and travels there.
void tb_space_aim_kinematics(TbSpace *space) {
  if (!space->has_targets) return;
  space->has_targets = false;
  double rate = 1 / space->step_seconds;
  for (int i = 1; i < space->awake.count; i++) {
    TbBody *body = tb_body(space, space->awake.items[i]);
    if (!body->has_target) continue;
    TbPose from = body->extras->other_pose, to = tb_body_pose(body);
    body->sim.velocity = tb_limit(tb_scale(tb_sub(to.position, from.position), rate), TB_MAX_SPEED);
    body->sim.spin = tb_scale(tb_quat_turn_between(from.rotation, to.rotation), rate);
    body->extras->other_pose = to;
    tb_body_place(space, space->awake.items[i], from);
  }
}

static void accelerate(const TbSpace *space, TbBody *body) {
  TbSolverBody *sim = &body->sim;
  double limit = TB_MAX_SPEED / space->step_seconds;
  if (!body->extras && tb_is_zero(body->force) && tb_is_zero(body->torque)) {
    sim->acceleration = tb_limit(
        tb_times(tb_scale(space->settings.gravity, body->gravity_scale * body->mass), sim->inverse_mass),
        limit);
    sim->spin_acceleration = TB_ZERO;
    return;
  }
  TbLoad load = tb_body_load(space, body, space->step_seconds);
  sim->acceleration = tb_limit(tb_times(load.force, sim->inverse_mass), limit);
  sim->spin_acceleration = tb_limit(tb_mat3_apply(sim->inverse_inertia, load.torque), limit);
  body->force = body->torque = TB_ZERO;
}

typedef struct Gathering {
  const TbSpace *space;
  atomic_bool has_forced;
} Gathering;

static void gather(void *context, int first, int end, int worker) {
  (void)worker;
  Gathering *gathering = context;
  const TbSpace *space = gathering->space;
  bool has_forced = false;
  for (int i = first; i < end; i++) {
    if (i + 8 < end) tb_prefetch(tb_body_ahead(space, i + 8), offsetof(TbBody, local_inertia));
    TbBody *body = tb_body(space, space->awake.items[i]);
    accelerate(space, body);
    body->velocity_before = body->sim.velocity;
    body->spin_before = body->sim.spin;
    body->sim.is_ballistic = !body->is_forced && body->joints.count == 0 && body->sim.linear_damping == 0;
    body->has_stale_angles = body->was_diverted || body->type == TB_KINEMATIC;
    body->was_diverted = false;
    has_forced |= body->is_forced;
    space->scratch->solver_bodies.items[i] = &body->sim;
    space->scratch->joint_places.items[i] = body->type == TB_DYNAMIC ? body->joints.count : 0;
  }
  if (has_forced) gathering->has_forced = true;
}

void tb_space_gather_bodies(TbSpace *space) {
  Gathering gathering = {.space = space};
  tb_array_resize(&space->scratch->solver_bodies, space->awake.count);
  tb_array_resize(&space->scratch->joint_places, space->awake.count);
  tb_parallel_for(gather, &gathering, space->awake.count, TB_BODY_GRAIN);
  space->scratch->has_forced = gathering.has_forced;
}

// The part of a change of velocity that an acceleration can have caused, and not an impact.
static TbVec3 caused_part(TbVec3 change, TbVec3 acceleration, double seconds) {
  double squared = tb_length_squared(change);
  return squared > 0 ? tb_scale(change, tb_clamp(tb_dot(change, acceleration) * seconds / squared, 0, 1))
                     : TB_ZERO;
}

// A force that is worked out once a tick from the pose adds no energy only under symplectic Euler, in which
// the body moves for the whole tick at its last velocity. With n substeps it falls short of that by (n - 1) /
// 2n of the change.
void tb_space_correct_forced(TbSpace *space) {
  double seconds = space->step_seconds;
  for (int i = 0; space->scratch->has_forced && i < space->awake.count; i++) {
    TbBody *body = tb_body(space, space->awake.items[i]);
    if (!body->is_forced) continue;
    body->is_forced = false;
    TbSolverBody *sim = &body->sim;
    double substeps = space->settings.substeps * (1 << sim->refinement),
           shortfall = seconds * (substeps - 1) / (2 * substeps);
    sim->travel = tb_add_scaled(
        sim->travel, caused_part(tb_sub(sim->velocity, body->velocity_before), sim->acceleration, seconds),
        shortfall);
    sim->turn = tb_add_scaled(
        sim->turn, caused_part(tb_sub(sim->spin, body->spin_before), sim->spin_acceleration, seconds),
        shortfall);
    body->was_diverted = true;
  }
}

void tb_space_hold_still(TbSpace *space) {
  tb_array_each (index, &space->awake) {
    TbBody *body = tb_body(space, *index);
    body->force = body->torque = TB_ZERO;
    body->has_target = false;
  }
}
