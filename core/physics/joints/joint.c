#include "physics/joints/joint.h"

#include "physics/bodies/body.h"
#include "physics/bodies/fixture.h"
#include "physics/state/links.h"
#include "physics/state/units.h"
#include "world/hierarchy.h"

static TbJoint *trait_of(const TbSpace *space, const TbJointSim *joint) {
  return (TbJoint *)tb_entity_trait(space->world, joint->entity, tb_twin(TB_JOINT_2D, space->dimensions));
}

static void note(TbSpace *space, int index) {
  if (!tb_joint(space, index)->is_noted) tb_pooled_push(space->pools, &space->noted_joints, index);
  tb_joint(space, index)->is_noted = true;
}

void tb_joints_note(TbWorld *world, int slot) {
  const TbRecord *record = tb_record(world, slot);
  TbLink *link = tb_link(world, slot);
  for (int i = 0; i < 2; i++) {
    TbSpace *space = &world->physics->spaces[i];
    if (link->relations && (record->dirty & (TB_DIRTY_STRUCTURE | TB_DIRTY_POSE | TB_DIRTY_CARRIED)))
      tb_array_each (joint, &link->relations->end_of[i]) note(space, *joint);
    if (!(record->dirty & (TB_DIRTY_JOINT | TB_DIRTY_NEW_JOINT))) continue;
    // A joint that has lost its entity is destroyed when it is refreshed.
    if (link->joints[i] != TB_NONE && (record->dirty & TB_DIRTY_NEW_JOINT)) {
      tb_joint(space, link->joints[i])->entity = TB_NO_ENTITY;
      note(space, link->joints[i]);
      link->joints[i] = TB_NONE;
    }
    if (link->joints[i] == TB_NONE && tb_record_trait(record, TB_JOINT_2D + i)) {
      link->joints[i] = tb_slots_take(space->pools, &space->joints);
      *tb_joint(space, link->joints[i]) = (TbJointSim){.entity = record->entity, .serial = record->serial};
    }
    if (link->joints[i] != TB_NONE) note(space, link->joints[i]);
  }
}

static void enter(TbPools *pools, TbPooledInts *list, int index, bool present) {
  if (present)
    tb_pooled_push(pools, list, index);
  else
    tb_pooled_ints_remove(list, index);
}

// Ties it to its ends and their bodies, or unties it.
static void set_active(TbSpace *space, int index, bool active) {
  TbJointSim *joint = tb_joint(space, index);
  if (joint->is_active == active) return;
  joint->is_active = active;
  for (int side = 0; side < 2; side++) {
    if (joint->ends[side])
      enter(space->pools,
            &tb_relations(space->world, tb_slot_of(joint->ends[side]))->end_of[space->dimensions - 2], index,
            active);
    if (joint->bodies[side] != TB_GROUND)
      enter(space->pools, &tb_body(space, joint->bodies[side])->joints, index, active);
    tb_body_activate(space, joint->bodies[side]);
  }
  int moving = joint->bodies[joint->bodies[0] == TB_GROUND];
  if (joint->collides || moving == TB_GROUND || !joint->ends[1]) return;
  tb_each_fixture (fixture, space, tb_body(space, moving)) tb_fixture_refilter(space, fixture);
}

static TbVec3 mirrored(TbVec3 v, TbVec3 scale) {
  return tb_times(v, tb_vec3(copysign(1, scale.x), copysign(1, scale.y), copysign(1, scale.z)));
}

static void read_axes(const TbSpace *space, TbConstraint *constraint, const TbJoint *trait,
                      const TbFrame frames[2]) {
  TbVec3 usual = tb_joint_kinds[trait->type].default_axis;
  TbVec3 axis = space->dimensions == 2 && usual.z != 0 ? TB_ZERO : trait->axis;
  constraint->axis = tb_unit_or(mirrored(axis, frames[0].scale), usual);
  constraint->axle = tb_unit_or(trait->axle, tb_axis(2));
  if (trait->type != TB_JOINT_GEAR) return;
  // B's frame is turned to match A's at rest, so its own axis is turned the other way within it.
  TbVec3 own = tb_unit_or(mirrored(tb_is_zero(trait->axle) ? axis : trait->axle, frames[1].scale), usual);
  constraint->axle =
      trait->ends[1] ? tb_rotate(tb_quat_from_angles(trait->rest_angles), own) : constraint->axis;
}

// What only one type has. `a` is the side that end A takes.
static void read_particulars(const TbSpace *space, TbConstraint *constraint, const TbJoint *trait, int a) {
  if (trait->type == TB_JOINT_GEAR) {
    constraint->gear.weights[a] = trait->ratio;
    constraint->gear.weights[!a] = 1;
  } else if (trait->type == TB_JOINT_PULLEY) {
    constraint->pulley.weights[a] = 1;
    constraint->pulley.weights[!a] = fabs(trait->ratio);
    constraint->pulley.grounds[a] = tb_vector_in(space, trait->grounds[0]);
    constraint->pulley.grounds[!a] = tb_vector_in(space, trait->grounds[1]);
  } else if (trait->type == TB_JOINT_SPHERICAL) {
    constraint->twist.lower = tb_min(trait->twist_min, trait->twist_max);
    constraint->twist.upper = tb_max(trait->twist_min, trait->twist_max);
    constraint->has_twist_limits = constraint->twist.upper - constraint->twist.lower < 2 * TB_PI;
  }
}

static void read_tuning(const TbSpace *space, TbConstraint *constraint, const TbJoint *trait) {
  double meter = tb_length_in(space, 1),
         limit_unit = tb_joint_kinds[trait->type].limits == TB_ON_TRAVEL ? meter : 1;
  bool turns = tb_joint_kinds[trait->type].motor == TB_ON_ANGLE;
  constraint->type = trait->type;
  constraint->dimensions = space->dimensions;
  constraint->length = trait->length * meter;
  constraint->stiffness = trait->stiffness;
  constraint->damping = trait->damping;
  constraint->has_limits = trait->limits_enabled;
  constraint->lower = tb_min(trait->limit_min, trait->limit_max) * limit_unit;
  constraint->upper = tb_max(trait->limit_min, trait->limit_max) * limit_unit;
  constraint->has_motor = trait->motor_enabled && tb_joint_kinds[trait->type].motor != TB_ON_NO;
  constraint->motor_speed = trait->motor_speed * (turns ? 1 : meter);
  constraint->motor_position = trait->motor_position * (turns ? 1 : meter);
  constraint->motor_stiffness = trait->motor_stiffness;
  constraint->motor_damping = trait->motor_damping;
  constraint->motor_force =
      trait->motor_max_force > 0 ? trait->motor_max_force * meter * (turns ? meter : 1) : INFINITY;
}

// The wide solver has a faster way for these, in single precision, which a speck on a long arm would defeat.
static bool is_plain_pivot(const TbSpace *space, const TbJointSim *joint) {
  const TbConstraint *constraint = &joint->constraint;
  for (int side = 0; side < 2; side++) {
    const TbBody *body = tb_body(space, joint->bodies[side]);
    TbVec3 arm = tb_sub(joint->frames[side].position, body->local_center);
    const TbMat3 *inertia = &body->local_inertia;
    double least =
        space->dimensions == 2 ? inertia->z.z : tb_min(tb_min(inertia->x.x, inertia->y.y), inertia->z.z);
    if (body->type == TB_DYNAMIC && body->mass * tb_length_squared(arm) > 3000 * least) return false;
  }
  return constraint->type == (space->dimensions == 2 ? TB_JOINT_REVOLUTE : TB_JOINT_SPHERICAL) &&
         !constraint->has_motor && !constraint->has_twist_limits;
}

void tb_joint_fit_masses(const TbSpace *space, TbJointSim *joint) {
  TbConstraint *constraint = &joint->constraint;
  for (int side = 0; side < 2; side++) {
    int end = tb_joint_end_on(joint, side);
    constraint->frames[side] = joint->frames[end];
    constraint->frames[side].position =
        tb_sub(joint->frames[end].position, tb_body(space, joint->bodies[end])->local_center);
  }
  if (constraint->type == TB_JOINT_DRAG) constraint->dragged_mass = tb_body(space, joint->bodies[0])->mass;
  double swing = tb_clamp(constraint->upper, 0, TB_PI);
  constraint->swing_sine = (float)sin(swing);
  constraint->swing_cosine = (float)cos(swing);
  constraint->is_plain_pivot = is_plain_pivot(space, joint);
}

static TbPose anchor_on_body(const TbSpace *space, TbFrame end, TbVec3 anchor) {
  return tb_pose_in(space, tb_frame_compose(end, (TbFrame){anchor, TB_NO_ROTATION, TB_ONES}));
}

static TbPose anchor_in_world(const TbSpace *space, const TbJointSim *joint, int side) {
  return tb_pose_compose(tb_body_pose(tb_body(space, joint->bodies[side])), joint->frames[side]);
}

// Where the world's end is not given, it is where A's anchor is now.
static void pin(const TbSpace *space, const TbJointSim *joint, TbJoint *trait) {
  TbTies ties = tb_joint_ties(trait->type);
  TbVec3 here = tb_limit(tb_joint_anchor(space, joint, 0), TB_MAX_POSITION);
  if (space->dimensions == 2) here.z = 0;
  if (!trait->has_anchor_b) trait->anchors[1] = ties == TB_TIES_POINT && !joint->ends[1] ? here : TB_ZERO;
  if (!trait->has_target) trait->target = ties == TB_TIES_TARGET ? here : TB_ZERO;
  trait->was_unpinned = false;
}

static double length_now(const TbSpace *space, const TbJointSim *joint, const TbJoint *trait) {
  TbVec3 a = anchor_in_world(space, joint, 0).position, b = anchor_in_world(space, joint, 1).position;
  if (trait->type != TB_JOINT_PULLEY) return tb_length(tb_sub(b, a));
  return tb_length(tb_sub(a, tb_vector_in(space, trait->grounds[0]))) +
         tb_length(tb_sub(b, tb_vector_in(space, trait->grounds[1]))) * fabs(trait->ratio);
}

// What a joint measures when it starts goes into its trait, so that a saved scene has the same joint.
static void place(TbSpace *space, TbJointSim *joint, TbJoint *trait, const TbFrame frames[2]) {
  const TbJointKind *kind = &tb_joint_kinds[trait->type];
  joint->frames[0] = anchor_on_body(space, frames[0], trait->anchors[0]);
  if (!trait->has_rest || trait->was_unpinned) pin(space, joint, trait);
  joint->frames[1] =
      anchor_on_body(space, frames[1], trait->type == TB_JOINT_DRAG ? trait->target : trait->anchors[1]);
  if (!trait->has_rest) {
    trait->rest_angles =
        tb_quat_to_angles(tb_quat_multiply(tb_quat_inverse(anchor_in_world(space, joint, 0).rotation),
                                           anchor_in_world(space, joint, 1).rotation));
    trait->turns = 0;
    if (trait->length == 0 && kind->has_length && !kind->has_spring)
      trait->length = tb_min(tb_length_out(space, length_now(space, joint, trait)), TB_MAX_SIZE);
  }
  trait->has_rest = true;
  joint->frames[1].rotation =
      tb_quat_multiply(joint->frames[1].rotation, tb_quat_inverse(tb_quat_from_angles(trait->rest_angles)));
}

// False if either is missing.
static bool find_ends(const TbWorld *world, const TbJointSim *joint, const TbJoint *trait, TbEntity ends[2]) {
  ends[0] = trait->ends[0] ? tb_world_find(world, trait->ends[0]) : joint->entity;
  bool has_b = trait->ends[1] && trait->type != TB_JOINT_DRAG;
  ends[1] = has_b ? tb_world_find(world, trait->ends[1]) : TB_NO_ENTITY;
  return ends[0] && (ends[1] || !has_b);
}

// Of the angles that are the same pose, it takes the one nearest to `turns`. If that is well outside its
// limits as it starts, and `turns` is no record of this pose, it takes the one nearest to their middle.
static void measure(TbConstraint *constraint, double turns, bool starts) {
  const double give = 0.1;
  if (turns != tb_constraint_turns(constraint)) constraint->angle = 2 * TB_PI * turns;
  tb_constraint_measure(constraint, constraint->poses);
  bool is_limited = constraint->has_limits && tb_joint_kinds[constraint->type].limits == TB_ON_ANGLE;
  bool is_outside =
      constraint->angle < constraint->lower - give || constraint->angle > constraint->upper + give;
  bool is_recorded = turns != 0 && fabs(constraint->angle - 2 * TB_PI * turns) < give;
  if (!starts || is_recorded || !is_limited || !is_outside) return;
  constraint->angle = (constraint->lower + constraint->upper) / 2;
  tb_constraint_measure(constraint, constraint->poses);
}

static void connect(TbSpace *space, int index, TbJoint *trait, const TbEntity ends[2]) {
  TbJointSim *joint = tb_joint(space, index);
  TbConstraint *constraint = &joint->constraint;
  TbFrame frames[2];
  int bodies[2];
  for (int side = 0; side < 2; side++)
    bodies[side] = tb_find_body(space, ends[side] ? tb_slot_of(ends[side]) : TB_NONE, &frames[side]);
  bool is_another = ends[0] != joint->ends[0] || ends[1] != joint->ends[1] || trait->type != constraint->type;
  if (is_another || bodies[0] != joint->bodies[0] || bodies[1] != joint->bodies[1] ||
      trait->collide_connected != joint->collides)
    set_active(space, index, false);
  if (is_another && joint->ends[0]) trait->has_rest = false;
  for (int side = 0; side < 2; side++) {
    joint->ends[side] = ends[side];
    joint->bodies[side] = bodies[side];
  }
  joint->trait = trait;
  joint->collides = trait->collide_connected;
  bool starts = !joint->is_active;
  if (starts) *constraint = (TbConstraint){0};
  if (!trait->has_rest && trait->type == TB_JOINT_GEAR)
    constraint->gear.measured[0] = constraint->gear.measured[1] = (TbQuat){0};
  place(space, joint, trait, frames);
  read_tuning(space, constraint, trait);
  read_axes(space, constraint, trait, frames);
  read_particulars(space, constraint, trait, !ends[1]);
  set_active(space, index, true);
  for (int side = 0; side < 2; side++) tb_body_activate(space, bodies[side]);

  tb_joint_fit_masses(space, joint);
  tb_joint_aim(space, joint);
  double turns = trait->turns;
  measure(constraint, turns, starts);
  tb_joint_write_readings(space, joint);
  // Measuring again changes the last digits, and a scene that is loaded and saved must stay the same.
  if (fabs(trait->turns - turns) < 1e-6) trait->turns = turns;
}

static void refresh(TbSpace *space, int index) {
  TbJointSim *joint = tb_joint(space, index);
  TbJoint *trait = trait_of(space, joint);
  TbEntity ends[2];
  bool wanted = trait && !trait->is_broken, complete = wanted && find_ends(space->world, joint, trait, ends);
  if (complete)
    connect(space, index, trait, ends);
  else
    set_active(space, index, false);
  if (joint->is_waiting != (wanted && !complete))
    enter(space->pools, &space->waiting_joints, index, !joint->is_waiting);
  joint->is_waiting = wanted && !complete;
  joint->is_noted = false;
  if (!trait)
    tb_slots_release(space->pools, &space->joints, index);
  else
    trait->is_active = complete;
  if (trait && !complete) trait->reaction_force = trait->reaction_torque = 0;
}

void tb_joints_refresh(TbSpace *space, bool new_ids) {
  if (new_ids)
    tb_array_each (index, &space->waiting_joints) note(space, *index);
  tb_array_each (index, &space->noted_joints) refresh(space, *index);
  space->noted_joints.count = 0;
}

TbVec3 tb_joint_anchor(const TbSpace *space, const TbJointSim *joint, int side) {
  return tb_vector_out(
      space, tb_pose_apply(tb_body_pose(tb_body(space, joint->bodies[side])), joint->frames[side].position));
}
