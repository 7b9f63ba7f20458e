// What joints do in each step: go to the solver, and report what it did.
#include "base/workers.h"
#include "physics/joints/joint.h"
#include "physics/state/units.h"

#include <stdatomic.h>

static const TbJointSim *joint_of(const TbConstraint *constraint) {
  return (const TbJointSim *)((const char *)constraint - offsetof(TbJointSim, constraint));
}

void tb_joint_aim(const TbSpace *space, TbJointSim *joint) {
  for (int side = 0; side < 2; side++) {
    const TbBody *body = tb_body(space, joint->bodies[tb_joint_end_on(joint, side)]);
    joint->constraint.bodies[side] = body->solver_index;
    joint->constraint.poses[side] = (TbPose){body->sim.center, body->sim.rotation};
  }
}

double tb_constraint_turns(const TbConstraint *constraint) {
  TbJointType type = constraint->type;
  bool counts = type == TB_JOINT_REVOLUTE || type == TB_JOINT_WHEEL || type == TB_JOINT_GEAR;
  return counts ? tb_clamp(constraint->angle / (2 * TB_PI), -TB_MAX_TURNS, TB_MAX_TURNS) : 0;
}

void tb_joint_write_readings(const TbSpace *space, const TbJointSim *joint) {
  const TbConstraint *constraint = &joint->constraint;
  TbJoint *trait = joint->trait;
  double rate = 1 / space->step_seconds;
  trait->angle = constraint->angle;
  trait->turns = tb_constraint_turns(constraint);
  trait->twist = constraint->type == TB_JOINT_SPHERICAL ? constraint->twist.now : 0;
  trait->travel = tb_length_out(space, constraint->travel);
  trait->reaction_force = tb_length_out(space, tb_length(constraint->linear_impulse)) * rate;
  trait->reaction_torque =
      tb_length_out(space, tb_length_out(space, tb_length(constraint->angular_impulse))) * rate;
}

// Gears come first, which gives them the last word in a sweep that goes there and back. A motor that cannot
// bring its load up to speed at once then lags, and the teeth do not slip.
static void bring_forward(TbConstraint **constraints, int from, int to) {
  TbConstraint *gear = constraints[from];
  constraints[from] = constraints[to];
  constraints[to] = gear;
}

typedef struct Pass {
  const TbSpace *space;
  atomic_uint types; // of the joints, a bit each
  atomic_bool has_break;
} Pass;

// Each of these is found through the one before, so they are fetched in stages.
TB_INLINE void prefetch_joints(const TbSpace *space, int position) {
  __builtin_prefetch(&tb_body_ahead(space, position + 12)->joints);
  __builtin_prefetch(tb_body_ahead(space, position + 8)->joints.items);
  const TbBody *body = tb_body_ahead(space, position + 4);
  tb_prefetch(body, offsetof(TbBody, sim.velocity));
  tb_array_each (index, &body->joints)
    tb_prefetch(tb_joint(space, *index), offsetof(TbJointSim, constraint.frames));
}

// Jointed dynamic bodies sleep and wake together, so each joint is found from the first of them.
static void gather(void *context, int first, int end, int worker) {
  (void)worker;
  Pass *pass = context;
  const TbSpace *space = pass->space;
  unsigned types = 0;
  for (int i = first; i < end; i++) {
    prefetch_joints(space, i);
    const TbBody *body = tb_body(space, space->awake.items[i]);
    if (body->type != TB_DYNAMIC) continue;
    TbConstraint **place = space->scratch->constraints.items + space->scratch->joint_places.items[i];
    for (int k = 0; k < body->joints.count; k++) {
      TbJointSim *joint = tb_joint(space, body->joints.items[k]);
      const TbBody *a = tb_body(space, joint->bodies[0]), *b = tb_body(space, joint->bodies[1]);
      bool is_own = a != b && body == (a->type == TB_DYNAMIC ? a : b);
      place[k] = is_own ? &joint->constraint : NULL;
      if (!is_own) continue;
      tb_joint_aim(space, joint);
      // A solver adds each tick's turn to the angle, and so misses what turned a body in another way.
      if (a->has_stale_angles || b->has_stale_angles)
        tb_constraint_measure(&joint->constraint, joint->constraint.poses);
      types |= 1U << joint->constraint.type;
    }
  }
  pass->types |= types;
}

void tb_space_gather_joints(TbSpace *space) {
  TbSpaceScratch *scratch = space->scratch;
  int places = 0, count = 0;
  for (int i = 0; i < space->awake.count && tb_slots_size(&space->joints) > 0; i++) {
    int own = scratch->joint_places.items[i];
    scratch->joint_places.items[i] = places;
    places += own;
  }
  Pass pass = {.space = space};
  tb_array_resize(&scratch->constraints, places);
  if (places > 0) tb_parallel_for(gather, &pass, space->awake.count, TB_BODY_GRAIN);
  TbConstraint **constraints = scratch->constraints.items;
  for (int i = 0; i < places; i++) {
    constraints[count] = constraints[i];
    count += constraints[i] != NULL;
  }
  scratch->constraints.count = count;
  scratch->has_welds = pass.types & 1U << TB_JOINT_FIXED;
  for (int i = 0, gears = 0; pass.types & 1U << TB_JOINT_GEAR && i < count; i++)
    if (constraints[i]->type == TB_JOINT_GEAR) bring_forward(constraints, i, gears++);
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

static bool is_overloaded(const TbJoint *trait) {
  return (trait->break_force > 0 && trait->reaction_force > trait->break_force) ||
         (trait->break_torque > 0 && trait->reaction_torque > trait->break_torque);
}

static void report(void *context, int first, int end, int worker) {
  (void)worker;
  Pass *pass = context;
  TbConstraint *const *constraints = pass->space->scratch->constraints.items;
  for (int i = first; i < end; i++) {
    if (i + 16 < end) {
      __builtin_prefetch(&joint_of(constraints[i + 16])->trait);
      tb_prefetch(&constraints[i + 16]->angle, offsetof(TbConstraint, axle) - offsetof(TbConstraint, angle));
    }
    if (i + 8 < end) tb_prefetch(&joint_of(constraints[i + 8])->trait->break_force, 64);
    const TbJointSim *joint = joint_of(constraints[i]);
    tb_joint_write_readings(pass->space, joint);
    if (is_overloaded(joint->trait)) pass->has_break = true;
  }
}

void tb_space_report_joints(TbSpace *space) {
  Pass pass = {.space = space};
  tb_parallel_for(report, &pass, space->scratch->constraints.count, TB_BODY_GRAIN);
  for (int i = 0; pass.has_break && i < space->scratch->constraints.count; i++) {
    const TbJointSim *joint = joint_of(space->scratch->constraints.items[i]);
    if (is_overloaded(joint->trait)) snap(space, joint, joint->trait);
  }
}
