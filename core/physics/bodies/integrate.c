// Either side of the solver: forces and targets in, poses and traits out.
#include "physics/bodies/body.h"
#include "physics/bodies/fixture.h"
#include "physics/state/links.h"
#include "physics/state/units.h"
#include "world/hierarchy.h"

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
  TbLoad load = tb_body_load(space, body, space->step_seconds);
  double limit = TB_MAX_SPEED / space->step_seconds;
  sim->acceleration = tb_limit(tb_times(load.force, sim->inverse_mass), limit);
  sim->spin_acceleration = tb_limit(tb_mat3_apply(sim->inverse_inertia, load.torque), limit);
  body->force = body->torque = TB_ZERO;
}

void tb_space_gather_bodies(TbSpace *space) {
  tb_array_resize(&space->scratch->solver_bodies, space->awake.count);
  space->scratch->forced_bodies.count = 0;
  for (int i = 0; i < space->awake.count; i++) {
    tb_prefetch(tb_body_ahead(space, i + 8), offsetof(TbBody, free_rotation));
    TbBody *body = tb_body(space, space->awake.items[i]);
    accelerate(space, body);
    body->velocity_before = body->sim.velocity;
    body->spin_before = body->sim.spin;
    space->scratch->solver_bodies.items[i] = &body->sim;
    body->sim.is_ballistic = !body->is_forced && body->joints.count == 0 && body->sim.linear_damping == 0;
    if (body->is_forced) tb_array_push(&space->scratch->forced_bodies, space->awake.items[i]);
    body->is_forced = body->was_diverted = false;
  }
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
  tb_array_each (index, &space->scratch->forced_bodies) {
    TbBody *body = tb_body(space, *index);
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

// Holds a body at the edge of the range in which it can be simulated and saved.
static void stop_runaway(TbSpace *space, TbBody *body, TbRigidBody *trait) {
  TbSolverBody *sim = &body->sim;
  double top_speed = tb_top_speed(space);
  double edge =
      tb_length_in(space, TB_MAX_POSITION) - 2 * (body->reach + tb_dot(tb_abs(body->local_center), TB_ONES));
  // A character is placed, not moved, and is held at the edge then.
  bool is_in_range = tb_within(tb_add(body->origin, sim->travel), edge) ||
                     (tb_is_zero(sim->travel) && tb_is_zero(sim->turn));
  if (is_in_range && tb_within(sim->velocity, top_speed) && tb_within(sim->spin, TB_MAX_SPEED) &&
      tb_within(sim->turn, TB_MAX_SPEED))
    return;
  tb_world_warn(
      space->world, tb_slot_of(body->entity),
      "was made static, as it passed %g units or %g units/s; check the forces on it, or destroy it sooner",
      TB_MAX_POSITION, TB_MAX_SPEED);
  sim->velocity = sim->spin = sim->travel = sim->turn = TB_ZERO;
  trait->type = TB_STATIC;
  tb_world_mark(space->world, tb_slot_of(body->entity), TB_DIRTY_STRUCTURE);
}

static void write_transform(TbSpace *space, const TbBody *body, int slot, TbVec3 origin_before) {
  TbWorld *world = space->world;
  if (tb_record(world, slot)->parent == TB_NONE) {
    TbTransform *transform = tb_placement_move(world, slot);
    tb_vector_update(space, &transform->position, origin_before, body->origin);
    if (space->dimensions == 2)
      transform->angles.z = tb_angle_add(transform->angles.z, body->sim.turn.z);
    else if (!tb_is_zero(body->sim.turn))
      transform->angles = tb_quat_to_angles(body->sim.rotation);
    return;
  }
  TbPose pose = tb_pose_out(space, tb_body_pose(body));
  if (body->type == TB_KINEMATIC) {
    // It also rides on its parent, which may have moved already, so only its own motion is added.
    TbFrame frame = tb_frame_in_world(world, slot);
    pose = (TbPose){tb_add(frame.position, tb_vector_out(space, body->sim.travel)),
                    tb_quat_turn(frame.rotation, body->sim.turn)};
  }
  tb_placement_set(world, slot, pose, space->dimensions);
}

static void advance(TbSpace *space, TbBody *body, TbRigidBody *trait) {
  TbSolverBody *sim = &body->sim;
  stop_runaway(space, body, trait);
  TbVec3 origin_before = body->origin;
  sim->center = tb_add(sim->center, sim->travel);
  sim->rotation = tb_quat_turn(sim->rotation, sim->turn);
  body->origin = sim->center;
  if (!tb_is_zero(body->local_center))
    body->origin = tb_sub(body->origin, tb_rotate(sim->rotation, body->local_center));
  if (space->dimensions == 3) tb_body_orient_inertia(space, body);
  tb_each_fixture (fixture, space, body) tb_fixture_follow(space, tb_fixture(space, fixture), body);

  tb_vector_update(space, &trait->velocity, body->velocity_before, sim->velocity);
  trait->angular_velocity = sim->spin;
  if (!tb_is_zero(sim->travel) || !tb_is_zero(sim->turn))
    write_transform(space, body, tb_slot_of(body->entity), origin_before);
}

static void arrive(TbSpace *space, int index, const TbRigidBody *trait) {
  TbBody *body = tb_body(space, index);
  body->has_target = false;
  body->sim.velocity = tb_vector_in(space, trait->velocity);
  body->sim.spin = trait->angular_velocity;
  tb_body_place(space, index, body->extras->other_pose);
}

// Below a body that moved, dynamic bodies stay where they are in the world, and all else rides along.
static void carry_children(TbWorld *world, int slot, const TbSpace *carrier) {
  tb_each_child (child, world, slot) {
    const TbLink *link = tb_link(world, child);
    const TbBody *body = link->body == TB_NONE ? NULL : tb_body(link->space, link->body);
    if (body && body->type == TB_DYNAMIC)
      tb_placement_set(world, child, tb_pose_out(link->space, tb_body_pose(body)), link->space->dimensions);
    else if (body || (link->space && link->space != carrier) ||
             (link->relations && link->relations->end_of[3 - carrier->dimensions].count > 0))
      tb_world_mark(world, child, TB_DIRTY_CARRIED);
    carry_children(world, child, carrier);
  }
}

void tb_body_write_position(TbSpace *space, const TbBody *body, TbVec3 before) {
  TbWorld *world = space->world;
  int slot = tb_slot_of(body->entity);
  if (tb_record(world, slot)->parent == TB_NONE)
    tb_vector_update(space, &tb_placement_move(world, slot)->position, before, body->origin);
  else
    tb_placement_set(world, slot, tb_pose_out(space, tb_body_pose(body)), space->dimensions);
  carry_children(world, slot, space);
}

// Each of these is found through the one before, so they are fetched in stages.
TB_INLINE void prefetch_after(const TbSpace *space, int position) {
  if (position + 12 >= space->awake.count) return;
  tb_prefetch(tb_body_ahead(space, position + 12), offsetof(TbBody, spin_before));
  const TbBody *body = tb_body_ahead(space, position + 8);
  tb_prefetch(tb_record(space->world, tb_slot_of(body->entity)), offsetof(TbRecord, usual_traits[2]));
  if (body->first_fixture != TB_NONE)
    tb_prefetch(tb_fixture(space, body->first_fixture), offsetof(TbFixture, entity));
  const TbRecord *record = tb_record(space->world, tb_slot_of(tb_body_ahead(space, position + 4)->entity));
  tb_prefetch(tb_record_trait(record, TB_TRANSFORM), sizeof(TbPlacement));
  tb_prefetch(tb_record_trait(record, tb_twin(TB_RIGID_BODY_2D, space->dimensions)),
              offsetof(TbRigidBody, constant_force));
}

void tb_space_write_back(TbSpace *space) {
  TbWorld *world = space->world;
  TbInts *parents = &world->physics->scratch->found;
  parents->count = 0;
  for (int i = 1; i < space->awake.count; i++) {
    prefetch_after(space, i);
    TbBody *body = tb_body(space, space->awake.items[i]);
    const TbRecord *record = tb_record(world, tb_slot_of(body->entity));
    TbRigidBody *trait = tb_record_trait(record, tb_twin(TB_RIGID_BODY_2D, space->dimensions));
    body->has_stepped = true;
    if (body->has_target) {
      arrive(space, space->awake.items[i], trait);
      continue;
    }
    advance(space, body, trait);
    if (record->first_child != TB_NONE) tb_array_push(parents, tb_slot_of(body->entity));
  }
  tb_array_each (slot, parents) carry_children(world, *slot, space);
}
