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

static void read_axes(const TbSpace *space, TbConstraint *constraint, const TbJoint *trait, TbVec3 scale) {
  TbVec3 mirror = {copysign(1, scale.x), copysign(1, scale.y), copysign(1, scale.z)};
  bool flat_hinge = space->dimensions == 2 && trait->type == TB_JOINT_REVOLUTE;
  constraint->axis = tb_unit_or(flat_hinge ? TB_ZERO : tb_times(trait->axis, mirror),
                                tb_joint_kinds[trait->type].default_axis);
  constraint->axle = tb_unit_or(trait->axle, tb_axis(2));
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
  constraint->has_motor = trait->motor_enabled;
  constraint->motor_speed = trait->motor_speed * (turns ? 1 : meter);
  constraint->motor_position = trait->motor_position * (turns ? 1 : meter);
  constraint->motor_stiffness = trait->motor_stiffness;
  constraint->motor_damping = trait->motor_damping;
  constraint->motor_force =
      trait->motor_max_force > 0 ? trait->motor_max_force * meter * (turns ? meter : 1) : INFINITY;
}

// With the world as B, the two sides change places, so that angles and motors are those of A itself.
static void aim(const TbSpace *space, TbJointSim *joint) {
  for (int side = 0; side < 2; side++) {
    int end = joint->ends[1] ? side : 1 - side;
    const TbBody *body = tb_body(space, joint->bodies[end]);
    joint->constraint.bodies[side] = body->solver_index;
    joint->constraint.poses[side] = (TbPose){body->sim.center, body->sim.rotation};
    joint->constraint.frames[side] =
        (TbPose){tb_sub(joint->frames[end].position, body->local_center), joint->frames[end].rotation};
  }
}

static void write_readings(const TbSpace *space, const TbConstraint *constraint, TbJoint *trait) {
  double rate = 1 / space->step_seconds;
  trait->angle = constraint->angle;
  trait->travel = tb_length_out(space, constraint->travel);
  trait->reaction_force = tb_length_out(space, tb_length(constraint->linear_impulse)) * rate;
  trait->reaction_torque =
      tb_length_out(space, tb_length_out(space, tb_length(constraint->angular_impulse))) * rate;
}

// What a joint measures when it starts goes into its trait, so that a saved scene has the same joint.
static void place(TbSpace *space, TbJointSim *joint, TbJoint *trait, const TbFrame frames[2]) {
  const TbJointKind *kind = &tb_joint_kinds[trait->type];
  TbPose in_world[2];
  for (int side = 0; side < 2; side++) {
    TbFrame anchor = {trait->anchors[side], TB_NO_ROTATION, TB_ONES};
    joint->frames[side] = tb_pose_in(space, tb_frame_compose(frames[side], anchor));
    in_world[side] = tb_pose_compose(tb_body_pose(tb_body(space, joint->bodies[side])), joint->frames[side]);
  }
  if (!trait->has_rest)
    trait->rest_angles =
        tb_quat_to_angles(tb_quat_multiply(tb_quat_inverse(in_world[0].rotation), in_world[1].rotation));
  if (!trait->has_rest && trait->length == 0 && kind->has_length && !kind->has_spring)
    trait->length = tb_min(
        tb_length_out(space, tb_length(tb_sub(in_world[1].position, in_world[0].position))), TB_MAX_SIZE);
  trait->has_rest = true;
  joint->frames[1].rotation =
      tb_quat_multiply(joint->frames[1].rotation, tb_quat_inverse(tb_quat_from_angles(trait->rest_angles)));
}

// False if either is missing.
static bool find_ends(const TbWorld *world, const TbJointSim *joint, const TbJoint *trait, TbEntity ends[2]) {
  ends[0] = trait->ends[0] ? tb_world_find(world, trait->ends[0]) : joint->entity;
  ends[1] = trait->ends[1] ? tb_world_find(world, trait->ends[1]) : TB_NO_ENTITY;
  return ends[0] && (ends[1] || !trait->ends[1]);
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
  // Of the angles that are the same pose, a joint starts at the one nearest the middle of its limits.
  if (!joint->is_active)
    *constraint =
        (TbConstraint){.angle = trait->limits_enabled && tb_joint_kinds[trait->type].limits == TB_ON_ANGLE
                                    ? (trait->limit_min + trait->limit_max) / 2
                                    : 0};
  place(space, joint, trait, frames);
  read_tuning(space, constraint, trait);
  read_axes(space, constraint, trait, frames[0].scale);
  set_active(space, index, true);
  for (int side = 0; side < 2; side++) tb_body_activate(space, bodies[side]);

  aim(space, joint);
  tb_constraint_measure(constraint, constraint->poses);
  write_readings(space, constraint, trait);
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

// Jointed dynamic bodies sleep and wake together, so each joint is found from the first of them.
void tb_space_gather_joints(TbSpace *space) {
  space->scratch->constraints.count = 0;
  for (int i = 1; i < space->awake.count && tb_slots_size(&space->joints) > 0; i++) {
    tb_array_each (index, &tb_body(space, space->awake.items[i])->joints) {
      TbJointSim *joint = tb_joint(space, *index);
      int first = joint->bodies[tb_body(space, joint->bodies[0])->type != TB_DYNAMIC];
      if (first != space->awake.items[i] || tb_body(space, first)->type != TB_DYNAMIC ||
          joint->bodies[0] == joint->bodies[1])
        continue;
      aim(space, joint);
      tb_array_push(&space->scratch->constraints, &joint->constraint);
    }
  }
}

TbVec3 tb_joint_anchor(const TbSpace *space, const TbJointSim *joint, int side) {
  return tb_vector_out(
      space, tb_pose_apply(tb_body_pose(tb_body(space, joint->bodies[side])), joint->frames[side].position));
}

static void snap(TbSpace *space, const TbJointSim *joint, TbJoint *trait) {
  TbVec3 impulse = tb_vector_out(space, joint->constraint.linear_impulse);
  TbEvent event = {.type = TB_JOINT_BREAK,
                   .a = joint->ends[0],
                   .b = joint->ends[1],
                   .joint = joint->entity,
                   .point = tb_joint_anchor(space, joint, 0),
                   .normal = tb_unit_or(impulse, TB_ZERO),
                   .impulse = tb_length(impulse)};
  tb_pooled_push(space->pools, &space->world->physics->queued,
                 (TbQueuedEvent){event, {joint->serial, (uint64_t)space->dimensions}});
  trait->is_broken = true;
  tb_world_mark(space->world, tb_slot_of(joint->entity), TB_DIRTY_JOINT);
}

void tb_space_report_joints(TbSpace *space) {
  TbConstraint *const *constraints = space->scratch->constraints.items;
  for (int i = 0, count = space->scratch->constraints.count; i < count; i++) {
    if (i + 8 < count) tb_prefetch(&constraints[i + 8]->angle, 128);
    if (i + 4 < count) tb_prefetch(&((const TbJointSim *)constraints[i + 4])->trait->break_force, 48);
    const TbJointSim *joint = (const TbJointSim *)constraints[i];
    TbJoint *trait = joint->trait;
    write_readings(space, constraints[i], trait);
    if (trait->break_force > 0 && trait->reaction_force > trait->break_force) snap(space, joint, trait);
  }
}
