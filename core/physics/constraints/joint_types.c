// Each type of joint, as its constraint rows. rows.h derives them.
#include "physics/constraints/rows.h"

// A drag joint closes this share of its gap in a second, brakes with this share of its force, and has this
// many newtons for each kilogram if it is given no cap. Contacts can bear that, so a wall still stops it.
#define DRAG_RATE 30.0
#define DRAG_BRAKING 0.25
#define DRAG_STRENGTH 1000.0
// A load stops this many metres short of its pulley, or this share of a rope under a metre long.
#define PULLEY_CLEARANCE 0.02

double tb_constraint_bearing_torque(const TbConstraint *joint, double h) {
  if (joint->has_motor || !joint->has_limits) return 0;
  const double *locks = &joint->impulses[TB_ROW_LOCKS];
  return TB_BEARING_RADIUS *
         (tb_length(tb_vec3(locks[0], locks[1], joint->dimensions == 3 ? locks[2] : 0)) / h);
}

static bool limits_bind_motor(const TbConstraint *joint) {
  return joint->has_limits && tb_joint_kinds[joint->type].limits == tb_joint_kinds[joint->type].motor;
}

static double ease(double speed, double position, double lower, double upper, double h) {
  return tb_clamp(speed, tb_min(lower - position, 0) / h, tb_max(upper - position, 0) / h);
}

// A motor eases off at a limit. With no cap on its force, it would otherwise push through.
double tb_constraint_motor_speed(const TbConstraint *joint, double h) {
  if (joint->has_twist_limits)
    return ease(joint->motor_speed, joint->twist.now, joint->twist.lower, joint->twist.upper, h);
  if (!limits_bind_motor(joint)) return joint->motor_speed;
  double position = tb_joint_kinds[joint->type].motor == TB_ON_ANGLE ? joint->angle : joint->travel;
  return ease(joint->motor_speed, position, joint->lower, joint->upper, h);
}

static void motor(TbRowBuilder *b, TbJacobian jacobian, double position) {
  const TbConstraint *joint = b->joint;
  double target = limits_bind_motor(joint) ? tb_clamp(joint->motor_position, joint->lower, joint->upper)
                                           : joint->motor_position;
  if (joint->has_motor) drive(b, 0, jacobian, position - target, tb_constraint_motor_speed(joint, b->h));
}

static void motor_and_limits(TbRowBuilder *b, TbJacobian jacobian, double position) {
  motor(b, jacobian, position);
  if (b->joint->has_limits) limit(b, jacobian, position, b->joint->lower, b->joint->upper);
}

// The travel is |d|. Where the anchors meet it has no direction, and the joint's axis stands in.
static TbJacobian between_anchors(TbRowBuilder *b) {
  TbConstraint *joint = b->joint;
  joint->travel = tb_length(b->frames.offset);
  return along(b, joint->travel > 1e-9 ? tb_scale(b->frames.offset, 1 / joint->travel)
                                       : tb_rotate(b->frames.rotations[0], joint->axis));
}

static void spring(TbRowBuilder *b) {
  TbJacobian line = between_anchors(b);
  suspend(b, line);
  motor_and_limits(b, line, b->joint->travel);
}

// C = |d| - length, unless limits or a motor set it free.
static void distance(TbRowBuilder *b) {
  const TbConstraint *joint = b->joint;
  TbJacobian line = between_anchors(b);
  if (!joint->has_limits && !joint->has_motor) lock(b, line, joint->travel - joint->length);
  motor_and_limits(b, line, joint->travel);
}

// C = length - |d| ≥ 0, unless limits take its place.
static void rope(TbRowBuilder *b) {
  const TbConstraint *joint = b->joint;
  TbJacobian line = between_anchors(b);
  motor_and_limits(b, line, joint->travel);
  if (!joint->has_limits) limit(b, line, joint->travel, -INFINITY, joint->length);
}

static void revolute(TbRowBuilder *b) {
  lock_point(b);
  TbJacobian hinge = lock_to_hinge(b, b->joint->axis);
  add_friction(b, 0, hinge);
  motor_and_limits(b, hinge, b->joint->angle);
}

static void prismatic(TbRowBuilder *b) {
  lock_rotation(b);
  TbJacobian rail = lock_to_rail(b);
  motor_and_limits(b, rail, b->joint->travel);
}

static void fixed(TbRowBuilder *b) {
  lock_rotation(b);
  lock_point(b);
}

static void wheel(TbRowBuilder *b) {
  const TbConstraint *joint = b->joint;
  TbJacobian rail = lock_to_rail(b), hinge = lock_to_hinge(b, joint->axle);
  suspend(b, rail);
  motor(b, hinge, joint->angle);
  if (joint->has_limits) limit(b, rail, joint->travel, joint->lower, joint->upper);
}

// The twist φ is what is left of the relative rotation once the swing s is taken out:
//   dφ/dt = (uA + uB)·(ωB - ωA) / (1 + uA·uB) = n·(ωB - ωA) / cos(s/2), for n halfway between the axes
// So the room to each limit is scaled by cos(s/2), and fades where the axes are opposed and φ means nothing.
static void limit_twist(TbRowBuilder *b, TbVec3 axis, TbVec3 swung) {
  const TbConstraint *joint = b->joint;
  TbVec3 sum = tb_add(axis, swung);
  double scale = tb_length(sum) / 2;
  TbJacobian halfway = about(tb_unit_or(sum, axis));
  stop(b, TB_ROW_TWIST, halfway, scale * (joint->twist.now - joint->twist.lower));
  stop(b, TB_ROW_TWIST + 1, reversed(halfway), scale * (joint->twist.upper - joint->twist.now));
}

// Its angle is the swing between the two sides' axes, which grows by turning about uA × uB. At no swing any
// direction across the axis will do. Its motor twists it about the axis, and resists any other turn.
static void spherical(TbRowBuilder *b) {
  TbConstraint *joint = b->joint;
  const TbQuat *rotations = b->frames.rotations;
  lock_point(b);
  TbVec3 axis = tb_rotate(rotations[0], joint->axis), swung = tb_rotate(rotations[1], joint->axis);
  joint->angle = atan2(tb_length(tb_cross(axis, swung)), tb_dot(axis, swung));
  double middle = (joint->twist.lower + joint->twist.upper) / 2;
  joint->twist.now =
      middle + within_half_turn(twist_between(rotations[0], rotations[1], joint->axis) - middle);
  double target = joint->has_twist_limits
                      ? tb_clamp(joint->motor_position, joint->twist.lower, joint->twist.upper)
                      : joint->motor_position;
  TbVec3 error = TB_ZERO, sides[2] = {beside(b, joint->axis, 0)};
  sides[1] = tb_cross(axis, sides[0]);
  if (joint->has_motor)
    error = tb_quat_turn_between(tb_quat_turn(rotations[0], tb_scale(axis, target)), rotations[1]);
  for (int i = 0; i < 3; i++) {
    TbVec3 direction = i == 0 ? axis : sides[i - 1];
    if (joint->has_motor)
      drive(b, i, about(direction), tb_dot(error, direction),
            i == 0 ? tb_constraint_motor_speed(joint, b->h) : 0);
    add_friction(b, i, about(direction));
  }
  TbVec3 hinge = tb_unit_or(tb_cross(axis, swung), sides[0]);
  if (joint->has_limits) limit(b, about(hinge), joint->angle, -INFINITY, tb_max(joint->upper, 0));
  if (joint->has_twist_limits) limit_twist(b, axis, swung);
}

// With each side's weight w, its own axis u, and θ how far it has turned about that:
//   C = wA·θA + wB·θB
//   dC/dt = wA·uA·ωA + wB·uB·ωB
// An axis may itself swing all the way round, as on a car, and then no pose tells θ. So C is summed from one
// measurement to the next, which leaves no drift either: it is the poses that are compared, not the speeds.
static void gear(TbRowBuilder *b) {
  TbConstraint *joint = b->joint;
  TbVec3 arms[2];
  double change = 0;
  for (int side = 0; side < 2; side++) {
    TbVec3 axis = side == 0 ? joint->axis : joint->axle;
    TbQuat rotation = b->frames.rotations[side];
    double weight = joint->gear.weights[side];
    change += weight * within_half_turn(twist_between(joint->gear.measured[side], rotation, axis));
    joint->gear.measured[side] = rotation;
    arms[side] = tb_scale(tb_rotate(rotation, axis), weight);
  }
  // The faster wheel may have made whole turns that its pose does not show. The slower one tells how many.
  int faster = fabs(joint->gear.weights[1]) < fabs(joint->gear.weights[0]);
  double turn = 2 * TB_PI * joint->gear.weights[faster];
  joint->angle += turn != 0 && joint->bodies[faster] ? remainder(change, turn) : change;
  // The row is in radians of the slower wheel, so that the cap on a lock's pull means the same at any ratio.
  double scale = 1 / fabs(joint->gear.weights[!faster]);
  lock(b, (TbJacobian){{TB_ZERO, TB_ZERO}, {tb_scale(arms[0], -scale), tb_scale(arms[1], scale)}},
       scale * joint->angle);
}

// Each side's rope runs from its ground g to its anchor p, along the unit vector n, and has a weight w:
//   C = length - wA·|pA - gA| - wB·|pB - gB| ≥ 0
//   dC/dt = -Σ w·(n·v + (r × n)·ω)
// A rope of no length has no direction, and its load would rattle about the ground. So the side that has the
// more rope is stopped on its own, just before it has it all.
static void pulley(TbRowBuilder *b) {
  TbConstraint *joint = b->joint;
  TbJacobian both;
  double ropes[2];
  for (int side = 0; side < 2; side++) {
    TbVec3 arm = b->frames.arms[side];
    TbVec3 run = tb_sub(tb_add(b->poses[side].position, arm), joint->pulley.grounds[side]);
    double weight = joint->pulley.weights[side];
    ropes[side] = weight * tb_length(run);
    both.linear[side] = tb_scale(tb_unit_or(run, joint->axis), side == 0 ? weight : -weight);
    both.arms[side] = tb_cross(arm, both.linear[side]);
  }
  joint->travel = ropes[0] + ropes[1];
  stop(b, TB_ROW_UPPER, both, joint->length - joint->travel);
  int shorter = ropes[1] < ropes[0];
  double clearance = PULLEY_CLEARANCE * tb_min(joint->pulley.weights[shorter], joint->length);
  both.linear[shorter] = both.arms[shorter] = TB_ZERO;
  stop(b, TB_ROW_LOWER, both, joint->length - clearance - ropes[!shorter]);
}

// The first side is the target, and C = d. It asks for dC/dt = -rate·C, which unlike a spring leaves no sag
// and needs no tuning to the mass m. A force F can stop from no more than sqrt(2·|d|·F/m) within the gap, so
// it asks for less than that, and does not overshoot.
static void drag(TbRowBuilder *b) {
  TbConstraint *joint = b->joint;
  joint->travel = tb_length(b->frames.offset);
  double force = joint->motor_force < INFINITY ? joint->motor_force : DRAG_STRENGTH * joint->dragged_mass;
  double rate = tb_min(DRAG_RATE, 0.5 / b->h), inertia = joint->dragged_mass * joint->travel;
  if (inertia > 0) rate = tb_min(rate, sqrt(2 * DRAG_BRAKING * force / inertia));
  for (int i = 0; i < joint->dimensions; i++)
    add_row(b, (TbConstraintRow){.kind = TB_ROW_PULL,
                                 .slot = TB_ROW_MOTORS + i,
                                 .jacobian = along(b, tb_axis(i)),
                                 .speed = -rate * tb_component(b->frames.offset, i),
                                 .most_force = force});
}

enum { NO, YES, X = NO, Y, Z };
#define KIND(id, name, in_2d, length, spring, axis, on_limits, on_motor, ties)                               \
  {.default_axis = {(axis) == X, (axis) == Y, (axis) == Z},                                                  \
   .has_length = (length),                                                                                   \
   .has_spring = (spring),                                                                                   \
   .limits = TB_ON_##on_limits,                                                                              \
   .motor = TB_ON_##on_motor,                                                                                \
   .add_rows = (name)},
const TbJointKind tb_joint_kinds[] = {TB_JOINT_TYPES(KIND)};

int tb_constraint_rows(TbConstraint *joint, const TbPose poses[2], double h,
                       TbConstraintRow rows[TB_JOINT_ROWS]) {
  TbRowBuilder builder = {
      .joint = joint, .h = h, .poses = poses, .frames = tb_constraint_frames(joint, poses), .rows = rows};
  tb_joint_kinds[joint->type].add_rows(&builder);
  return builder.count;
}

void tb_constraint_measure(TbConstraint *joint, const TbPose poses[2]) {
  TbConstraintRow rows[TB_JOINT_ROWS];
  tb_constraint_rows(joint, poses, 1, rows);
}

bool tb_constraint_is_driven(const TbConstraint *joint) {
  if (joint->type == TB_JOINT_DRAG) return joint->travel > 1e-3;
  return joint->has_motor && joint->motor_stiffness == 0 && tb_joint_kinds[joint->type].motor != TB_ON_NO &&
         fabs(tb_constraint_motor_speed(joint, 1)) > 1e-4;
}
