// The exact state of joints: their frames and impulses, and what one that is not active last held.
#include "physics/joints/joint.h"
#include "physics/state/links.h"
#include "scene/saved/parts.h"

// Left out: what its trait comes to, and what each step aims.
TB_SAVED_STRUCT(TbJointSim, 792);

// clang-format off
#define OWNER TbJointSim
static const TbMember ACTIVE[] = {
  LINEAR("anchorA", frames[0].position, TB_SAVED_LENGTH),
  ROTATION("rotationA", frames[0].rotation),
  LINEAR("anchorB", frames[1].position, TB_SAVED_LENGTH),
  ROTATION("rotationB", frames[1].rotation),
  SIGNED("impulses", constraint.impulses, TB_SAVED_LOAD),
  SIGNED("angle", constraint.angle, 1e16),
  SIGNED("travel", constraint.travel, TB_SAVED_LENGTH),
  SIGNED("linear", constraint.linear_impulse, TB_SAVED_LOAD),
  SIGNED("angular", constraint.angular_impulse, TB_SAVED_LOAD),
  {0},
};
static const TbMember BALL[] = {SIGNED("twist", constraint.twist.now, 1e16), {0}};
static const TbMember GEAR[] = {
  ROTATION("measuredA", constraint.gear.measured[0]),
  ROTATION("measuredB", constraint.gear.measured[1]),
  {0},
};
static const TbMember NO_MORE[] = {{0}};

// It measures itself afresh if it comes back with other ends, or as another type.
static const TbMember INACTIVE[] = {
  WHOLE("ends", ends),
  MEMBER_AS(TB_ELEMENT_INT, "type", constraint.type, .max = TB_JOINT_TYPE_COUNT - 1),
  {0},
};
#undef OWNER
// clang-format on

static const TbMember *particulars_of(const TbJointSim *joint) {
  TbJointType type = joint->constraint.type;
  return type == TB_JOINT_SPHERICAL ? BALL : type == TB_JOINT_GEAR ? GEAR : NO_MORE;
}

static TbJointSim base_of(const TbJointSim *joint) {
  TbJointSim base = *joint;
  TbConstraint *constraint = &base.constraint;
  base.frames[0] = base.frames[1] = TB_ORIGIN;
  for (int row = 0; row < TB_JOINT_ROWS; row++) constraint->impulses[row] = 0;
  constraint->angle = constraint->travel = 0;
  constraint->linear_impulse = constraint->angular_impulse = TB_ZERO;
  if (constraint->type == TB_JOINT_SPHERICAL) constraint->twist.now = 0;
  if (constraint->type == TB_JOINT_GEAR)
    constraint->gear.measured[0] = constraint->gear.measured[1] = (TbQuat){0};
  return base;
}

// NULL for the world. The list is saved with the first joint in it.
static TbPooledInts *joints_of_end(const TbSpace *space, int index, int side) {
  TbEntity end = tb_joint(space, index)->ends[side];
  return end ? &tb_relations(space->world, tb_slot_of(end))->end_of[space->dimensions - 2] : NULL;
}

static const char *const END_KEYS[] = {"jointsOfA", "jointsOfB"};

void tb_save_joint(TbWriter *writer, const TbSpace *space, int index) {
  const TbJointSim *joint = tb_joint(space, index);
  if (!joint->is_active) {
    tb_write_bool(writer, "inactive", true);
    tb_write_members(writer, INACTIVE, joint, NULL);
    return;
  }
  TbJointSim base = base_of(joint);
  tb_write_members(writer, ACTIVE, joint, &base);
  tb_write_members(writer, particulars_of(joint), joint, &base);
  for (int side = 0; side < 2; side++) {
    const TbPooledInts *list = joints_of_end(space, index, side);
    if (list && list->count > 1 && list->items[0] == index)
      tb_write_ints(writer, END_KEYS[side], list->items, list->count);
  }
}

static bool suits(const TbSpace *space, const TbJointSim *joint, int side, TbVec3 traits_anchor) {
  const TbBody *body = tb_body(space, joint->bodies[side]);
  bool suits = tb_within(joint->frames[side].position, 100 * (tb_length(traits_anchor) + body->reach + 1)) &&
               tb_body_can_bear(body, tb_length(joint->constraint.linear_impulse));
  for (int row = 0; row < TB_JOINT_ROWS; row++)
    suits &= tb_body_can_bear(body, joint->constraint.impulses[row]);
  return suits;
}

void tb_load_joint(TbLoading *loading, TbSpace *space, int index, const TbValue *item) {
  TbJointSim *joint = tb_joint(space, index);
  loading->is_misfit |= joint->is_active == (tb_json_member(item, "inactive") != NULL);
  if (!joint->is_active) {
    tb_read_members(loading, INACTIVE, joint, item);
    return;
  }
  TbVec3 anchors[2] = {joint->frames[0].position, joint->frames[1].position};
  *joint = base_of(joint);
  tb_read_members(loading, ACTIVE, joint, item);
  tb_read_members(loading, particulars_of(joint), joint, item);
  for (int side = 0; side < 2; side++) {
    TbPooledInts *list = joints_of_end(space, index, side);
    if (list) tb_read_order(loading, item, END_KEYS[side], list->items, list->count);
    loading->is_misfit |= !suits(space, joint, side, anchors[side]);
  }
  tb_joint_fit_masses(space, joint);
  tb_joint_aim(space, joint);
}
