#include "physics/joints/bond.h"

#include "physics/body.h"
#include "physics/fixture.h"
#include "physics/physics.h"
#include "physics/units.h"
#include "world/hierarchy.h"

static TbJoint *trait_of(const TbSpace *space, const TbBond *bond) {
  return (TbJoint *)tb_entity_trait(space->world, bond->entity, tb_twin(TB_JOINT_2D, space->dimensions));
}

static void note(TbSpace *space, int index) {
  if (!tb_bond(space, index)->is_noted) tb_array_push(&space->noted_bonds, index);
  tb_bond(space, index)->is_noted = true;
}

void tb_bonds_note(TbWorld *world, int slot) {
  const TbRecord *record = tb_record(world, slot);
  TbLink *link = tb_link(world, slot);
  for (int i = 0; i < 2; i++) {
    TbSpace *space = &world->physics->spaces[i];
    if (link->ties && (record->dirty & (TB_DIRTY_STRUCTURE | TB_DIRTY_POSE | TB_DIRTY_CARRIED)))
      tb_array_each (bond, &link->ties->end_of[i]) note(space, *bond);
    if (!(record->dirty & (TB_DIRTY_JOINT | TB_DIRTY_NEW_JOINT))) continue;
    // A bond that has lost its entity is destroyed when it is refreshed.
    if (link->bonds[i] != TB_NONE && (record->dirty & TB_DIRTY_NEW_JOINT)) {
      tb_bond(space, link->bonds[i])->entity = TB_NO_ENTITY;
      note(space, link->bonds[i]);
      link->bonds[i] = TB_NONE;
    }
    if (link->bonds[i] == TB_NONE && tb_record_trait(record, TB_JOINT_2D + i)) {
      link->bonds[i] = tb_pool_take(&space->bonds);
      *tb_bond(space, link->bonds[i]) = (TbBond){.entity = record->entity, .serial = record->serial};
    }
    if (link->bonds[i] != TB_NONE) note(space, link->bonds[i]);
  }
}

static void enter(TbInts *list, int index, bool present) {
  if (present)
    tb_array_push(list, index);
  else
    tb_ints_remove(list, index);
}

// Ties it to its ends and their bodies, or unties it.
static void set_active(TbSpace *space, int index, bool active) {
  TbBond *bond = tb_bond(space, index);
  if (bond->is_active == active) return;
  bond->is_active = active;
  for (int side = 0; side < 2; side++) {
    if (bond->ends[side])
      enter(&tb_ties(space->world, tb_slot_of(bond->ends[side]))->end_of[space->dimensions - 2], index,
            active);
    if (bond->bodies[side] != TB_GROUND) enter(&tb_body(space, bond->bodies[side])->bonds, index, active);
    tb_body_rouse(space, bond->bodies[side]);
  }
  int moving = bond->bodies[bond->bodies[0] == TB_GROUND];
  if (bond->collides || moving == TB_GROUND || !bond->ends[1]) return;
  tb_each_fixture (fixture, space, tb_body(space, moving)) tb_fixture_refilter(space, fixture);
}

static TbVec3 default_axis(TbJointType type) {
  return tb_axis(type == TB_JOINT_REVOLUTE                              ? 2
                 : type == TB_JOINT_WHEEL || type == TB_JOINT_SPHERICAL ? 1
                                                                        : 0);
}

static void read_axes(const TbSpace *space, TbConstraint *joint, const TbJoint *trait, TbVec3 scale) {
  TbVec3 mirror = {copysign(1, scale.x), copysign(1, scale.y), copysign(1, scale.z)};
  bool flat_hinge = space->dimensions == 2 && trait->type == TB_JOINT_REVOLUTE;
  joint->axis = tb_unit_or(flat_hinge ? TB_ZERO : tb_times(trait->axis, mirror), default_axis(trait->type));
  joint->axle = tb_unit_or(trait->axle, tb_axis(2));
}

static void read_tuning(const TbSpace *space, TbConstraint *joint, const TbJoint *trait) {
  double meter = tb_length_in(space, 1), limit_unit = tb_limits_turn(trait->type) ? 1 : meter;
  bool turns = tb_motor_turns(trait->type);
  joint->type = trait->type;
  joint->dimensions = space->dimensions;
  joint->length = trait->length * meter;
  joint->stiffness = trait->stiffness;
  joint->damping = trait->damping;
  joint->has_limits = trait->limits_enabled;
  joint->lower = tb_min(trait->limit_min, trait->limit_max) * limit_unit;
  joint->upper = tb_max(trait->limit_min, trait->limit_max) * limit_unit;
  joint->has_motor = trait->motor_enabled;
  joint->motor_speed = trait->motor_speed * (turns ? 1 : meter);
  joint->motor_position = trait->motor_position * (turns ? 1 : meter);
  joint->motor_stiffness = trait->motor_stiffness;
  joint->motor_damping = trait->motor_damping;
  joint->motor_force =
      trait->motor_max_force > 0 ? trait->motor_max_force * meter * (turns ? meter : 1) : INFINITY;
}

// With the world as B, the two sides change places, so that angles and motors are those of A itself.
static void aim(const TbSpace *space, TbBond *bond) {
  for (int side = 0; side < 2; side++) {
    int end = bond->ends[1] ? side : 1 - side;
    const TbBody *body = tb_body(space, bond->bodies[end]);
    bond->constraint.motions[side] = body->motion_index;
    bond->constraint.bodies[side] = (TbPose){body->motion.center, body->motion.rotation};
    bond->constraint.frames[side] =
        (TbPose){tb_sub(bond->frames[end].position, body->local_center), bond->frames[end].rotation};
  }
}

static void write_readings(const TbSpace *space, const TbConstraint *joint, TbJoint *trait) {
  double rate = 1 / space->step_seconds;
  trait->angle = joint->angle;
  trait->travel = tb_length_out(space, joint->travel);
  trait->reaction_force = tb_length_out(space, tb_length(joint->linear_impulse)) * rate;
  trait->reaction_torque =
      tb_length_out(space, tb_length_out(space, tb_length(joint->angular_impulse))) * rate;
}

// What a joint measures when it starts goes into its trait, so that a saved scene has the same joint.
static void place(TbSpace *space, TbBond *bond, TbJoint *trait, const TbFrame frames[2]) {
  TbPose in_world[2];
  for (int side = 0; side < 2; side++) {
    TbFrame anchor = {trait->anchors[side], TB_NO_ROTATION, TB_ONES};
    bond->frames[side] = tb_pose_in(space, tb_frame_compose(frames[side], anchor));
    in_world[side] = tb_pose_compose(tb_body_pose(tb_body(space, bond->bodies[side])), bond->frames[side]);
  }
  if (!trait->has_rest)
    trait->rest_angles =
        tb_quat_to_angles(tb_quat_multiply(tb_quat_inverse(in_world[0].rotation), in_world[1].rotation));
  if (!trait->has_rest && trait->length == 0 &&
      (trait->type == TB_JOINT_DISTANCE || trait->type == TB_JOINT_ROPE))
    trait->length = tb_min(
        tb_length_out(space, tb_length(tb_sub(in_world[1].position, in_world[0].position))), TB_MAX_SIZE);
  trait->has_rest = true;
  bond->frames[1].rotation =
      tb_quat_multiply(bond->frames[1].rotation, tb_quat_inverse(tb_quat_from_angles(trait->rest_angles)));
}

// False if either is missing.
static bool find_ends(const TbWorld *world, const TbBond *bond, const TbJoint *trait, TbEntity ends[2]) {
  ends[0] = trait->ends[0] ? tb_world_find(world, trait->ends[0]) : bond->entity;
  ends[1] = trait->ends[1] ? tb_world_find(world, trait->ends[1]) : TB_NO_ENTITY;
  return ends[0] && (ends[1] || !trait->ends[1]);
}

static void connect(TbSpace *space, int index, TbJoint *trait, const TbEntity ends[2]) {
  TbBond *bond = tb_bond(space, index);
  TbConstraint *joint = &bond->constraint;
  TbFrame frames[2];
  int bodies[2];
  for (int side = 0; side < 2; side++)
    bodies[side] = tb_find_body(space, ends[side] ? tb_slot_of(ends[side]) : TB_NONE, &frames[side]);
  bool is_another = ends[0] != bond->ends[0] || ends[1] != bond->ends[1] || trait->type != joint->type;
  if (is_another || bodies[0] != bond->bodies[0] || bodies[1] != bond->bodies[1] ||
      trait->collide_connected != bond->collides)
    set_active(space, index, false);
  if (is_another && bond->ends[0]) trait->has_rest = false;
  for (int side = 0; side < 2; side++) {
    bond->ends[side] = ends[side];
    bond->bodies[side] = bodies[side];
  }
  bond->collides = trait->collide_connected;
  // Of the angles that are the same pose, a joint starts at the one nearest the middle of its limits.
  if (!bond->is_active)
    *joint = (TbConstraint){.angle = trait->limits_enabled && trait->type == TB_JOINT_REVOLUTE
                                         ? (trait->limit_min + trait->limit_max) / 2
                                         : 0};
  place(space, bond, trait, frames);
  read_tuning(space, joint, trait);
  read_axes(space, joint, trait, frames[0].scale);
  set_active(space, index, true);
  for (int side = 0; side < 2; side++) tb_body_rouse(space, bodies[side]);

  TbDemand demands[TB_JOINT_ROWS];
  aim(space, bond);
  tb_constraint_demands(joint, joint->bodies, space->step_seconds, demands);
  write_readings(space, joint, trait);
}

static void refresh(TbSpace *space, int index) {
  TbBond *bond = tb_bond(space, index);
  TbJoint *trait = trait_of(space, bond);
  TbEntity ends[2];
  bool wanted = trait && !trait->is_broken, complete = wanted && find_ends(space->world, bond, trait, ends);
  if (complete)
    connect(space, index, trait, ends);
  else
    set_active(space, index, false);
  if (bond->is_waiting != (wanted && !complete)) enter(&space->waiting_bonds, index, !bond->is_waiting);
  bond->is_waiting = wanted && !complete;
  bond->is_noted = false;
  if (!trait)
    tb_pool_release(&space->bonds, index);
  else
    trait->is_active = complete;
  if (trait && !complete) trait->reaction_force = trait->reaction_torque = 0;
}

void tb_bonds_refresh(TbSpace *space, bool new_ids) {
  if (new_ids)
    tb_array_each (index, &space->waiting_bonds) note(space, *index);
  tb_array_each (index, &space->noted_bonds) refresh(space, *index);
  space->noted_bonds.count = 0;
}

// The ground carries every collider that has no body, so there it is the end's own collider that counts.
static bool is_end(const TbBond *bond, int side, const TbFixture *fixture) {
  return bond->bodies[side] == fixture->body &&
         (fixture->body != TB_GROUND || bond->ends[side] == fixture->entity);
}

bool tb_bonds_part(const TbSpace *space, const TbFixture *a, const TbFixture *b) {
  tb_array_each (index, &tb_body(space, a->body == TB_GROUND ? b->body : a->body)->bonds) {
    const TbBond *bond = tb_bond(space, *index);
    if (!bond->collides &&
        ((is_end(bond, 0, a) && is_end(bond, 1, b)) || (is_end(bond, 0, b) && is_end(bond, 1, a))))
      return true;
  }
  return false;
}

// Jointed dynamic bodies sleep and wake together, so each joint is found from the first of them.
void tb_space_gather_joints(TbSpace *space) {
  space->joints.count = 0;
  for (int i = 1; i < space->awake.count && tb_pool_size(&space->bonds) > 0; i++) {
    tb_array_each (index, &tb_body(space, space->awake.items[i])->bonds) {
      TbBond *bond = tb_bond(space, *index);
      int first = bond->bodies[tb_body(space, bond->bodies[0])->type != TB_DYNAMIC];
      if (first != space->awake.items[i] || tb_body(space, first)->type != TB_DYNAMIC ||
          bond->bodies[0] == bond->bodies[1])
        continue;
      aim(space, bond);
      tb_array_push(&space->joints, &bond->constraint);
    }
  }
}

static TbVec3 anchor_of(const TbSpace *space, const TbBond *bond, int side) {
  return tb_vector_out(
      space, tb_pose_apply(tb_body_pose(tb_body(space, bond->bodies[side])), bond->frames[side].position));
}

static void snap(TbSpace *space, const TbBond *bond, TbJoint *trait) {
  TbVec3 impulse = tb_vector_out(space, bond->constraint.linear_impulse);
  TbEvent event = {.type = TB_JOINT_BREAK,
                   .a = bond->ends[0],
                   .b = bond->ends[1],
                   .joint = bond->entity,
                   .point = anchor_of(space, bond, 0),
                   .normal = tb_unit_or(impulse, TB_ZERO),
                   .impulse = tb_length(impulse)};
  tb_array_push(&space->world->physics->queued,
                (TbQueuedEvent){event, {bond->serial, (uint64_t)space->dimensions}});
  trait->is_broken = true;
  tb_world_mark(space->world, tb_slot_of(bond->entity), TB_DIRTY_JOINT);
}

void tb_space_report_joints(TbSpace *space) {
  tb_array_each (joint, &space->joints) {
    const TbBond *bond = (const TbBond *)*joint;
    TbJoint *trait = trait_of(space, bond);
    write_readings(space, *joint, trait);
    if (trait->break_force > 0 && trait->reaction_force > trait->break_force) snap(space, bond, trait);
  }
}

bool tb_entity_joint(TbWorld *world, TbEntity entity, int dimensions, TbJointView *view) {
  const TbLink *link = tb_link_require(world, entity);
  int index = link ? link->bonds[dimensions == 3] : TB_NONE;
  const TbSpace *space = &world->physics->spaces[dimensions == 3];
  if (index == TB_NONE || !tb_bond(space, index)->is_active) return false;
  const TbBond *bond = tb_bond(space, index);
  for (int side = 0; side < 2; side++) {
    view->centers[side] = view->anchors[side] = anchor_of(space, bond, side);
    if (bond->bodies[side] != TB_GROUND)
      view->centers[side] = tb_vector_out(space, tb_body(space, bond->bodies[side])->motion.center);
  }
  int base = !bond->ends[1];
  TbQuat rotation =
      tb_quat_multiply(tb_body(space, bond->bodies[base])->motion.rotation, bond->frames[base].rotation);
  view->axis = tb_rotate(rotation, bond->constraint.axis);
  return true;
}
