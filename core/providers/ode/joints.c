// A joint's locks and its spring are one of ODE's joints. Its limits and motors are ODE's motors and stops
// beside that, since those within a hinge or a slider push with all their force at a stop, and count no whole
// turns.
//
// ODE measures its first body against its second, so the joint's second side comes first.
#include "providers/ode/joints.h"

#define ERROR_MENDED_PER_SUBSTEP 0.1
// Mending an error is real speed here. Were all of the last impulse kept, the two would feed each other.
#define WARM_START_SHARE 0.9

typedef struct Builder {
  Joints *joints;
  TbConstraint *joint;
  const TbSolve *solve;
  const TbConstraintRow *spring; // or NULL
  dBodyID a, b;
  TbJointFrames frames;
  TbVec3 anchor_a, anchor_b, center_b, axis; // in the world
  double h;
} Builder;

static dJointID attach(const Builder *builder, dJointID id) {
  Part *part = &builder->joints->parts.items[builder->joints->parts.count++];
  *part = (Part){.joint = builder->joint, .arm = tb_sub(builder->anchor_b, builder->center_b)};
  dJointAttach(id, builder->b, builder->a);
  dJointSetFeedback(id, &part->feedback);
  return id;
}

#define CREATE(kind, builder)                                                                                \
  attach(builder, dJointCreate##kind((builder)->joints->world, (builder)->joints->group))
#define XYZ(v) (v).x, (v).y, (v).z

// ODE takes the pose at which a joint is made for its rest. So B is put where the joint would have it, with
// its anchor at `anchor`.
static void put_at_rest(const Builder *builder, TbVec3 anchor) {
  TbQuat q = tb_quat_multiply(builder->frames.rotations[0], tb_quat_inverse(builder->frames.rotations[1]));
  TbVec3 position = tb_sub(anchor, tb_rotate(q, tb_sub(builder->anchor_b, builder->center_b)));
  dBodySetPosition(builder->b, XYZ(position));
  dBodySetQuaternion(builder->b, (dQuaternion){q.w, q.x, q.y, q.z});
}

// A spring of stiffness k and damping c is a row with CFM = 1 / (θ·h·k + c) and ERP = h·k·CFM.
static double compliance(const Builder *b, const TbConstraintRow *row) {
  double response = 0;
  for (int side = 0; side < 2; side++)
    response += tb_solver_body_response(b->solve->bodies[b->joint->bodies[side]], row->jacobian.linear[side],
                                        row->jacobian.arms[side]);
  return 1 /
         tb_max(tb_spring_implicitness(row->stiffness, response, b->h) * b->h * row->stiffness + row->damping,
                1e-12);
}

static dJointID add_tether(const Builder *b) {
  dJointID id = CREATE(DBall, b);
  dJointSetDBallAnchor1(id, XYZ(b->anchor_b));
  dJointSetDBallAnchor2(id, XYZ(b->anchor_a));
  dJointSetDBallDistance(id, b->joint->length);
  return id;
}

static void spring(const Builder *b) {
  dJointID id = add_tether(b);
  double cfm = compliance(b, b->spring);
  dJointSetDBallParam(id, dParamERP, b->h * b->joint->stiffness * cfm);
  dJointSetDBallParam(id, dParamCFM, cfm);
}

static void distance(const Builder *b) {
  if (!b->joint->has_limits) add_tether(b);
}

// It is all limit.
static void rope(const Builder *b) { (void)b; }

static void revolute(const Builder *b) {
  put_at_rest(b, b->anchor_a);
  dJointID id = CREATE(Hinge, b);
  dJointSetHingeAnchor(id, XYZ(b->anchor_a));
  dJointSetHingeAxis(id, XYZ(b->axis));
}

static void prismatic(const Builder *b) {
  put_at_rest(b, tb_add_scaled(b->anchor_a, b->axis, b->joint->travel));
  dJointSetSliderAxis(CREATE(Slider, b), XYZ(b->axis));
}

static void fixed(const Builder *b) {
  put_at_rest(b, b->anchor_a);
  dJointSetFixed(CREATE(Fixed, b));
}

// A hinge-2 whose steering is locked. Its suspension is on its first body, so here A comes first.
static void wheel(const Builder *b) {
  const TbConstraint *joint = b->joint;
  TbVec3 hub = tb_add_scaled(b->anchor_a, b->axis, joint->length),
         axle = tb_rotate(b->frames.rotations[0], joint->axle);
  put_at_rest(b, hub);
  dJointID id = CREATE(Hinge2, b);
  dJointAttach(id, b->a, b->b);
  b->joints->parts.items[b->joints->parts.count - 1].is_swapped = true;
  dJointSetHinge2Anchor(id, XYZ(hub));
  dJointSetHinge2Axes(id, (dVector3){XYZ(b->axis)}, (dVector3){XYZ(axle)});
  double cfm = compliance(b, b->spring);
  dJointSetHinge2Param(id, dParamSuspensionERP, b->h * joint->stiffness * cfm);
  dJointSetHinge2Param(id, dParamSuspensionCFM, cfm);
  dJointSetHinge2Param(id, dParamLoStop, 0);
  dJointSetHinge2Param(id, dParamHiStop, 0);
}

static void spherical(const Builder *b) {
  put_at_rest(b, b->anchor_a);
  dJointSetBallAnchor(CREATE(Ball, b), XYZ(b->anchor_a));
}

static void (*const BUILDERS[TB_JOINT_TYPE_COUNT])(const Builder *builder) = {
    [TB_JOINT_SPRING] = spring,     [TB_JOINT_DISTANCE] = distance,   [TB_JOINT_ROPE] = rope,
    [TB_JOINT_REVOLUTE] = revolute, [TB_JOINT_PRISMATIC] = prismatic, [TB_JOINT_FIXED] = fixed,
    [TB_JOINT_WHEEL] = wheel,       [TB_JOINT_SPHERICAL] = spherical,
};

void tb_ode_find_machines(Joints *joints, const TbSolve *solve) {
  tb_array_resize(&joints->in_machine, solve->body_count);
  tb_array_each (flag, &joints->in_machine) *flag = false;
  for (int i = 0; i < solve->joint_count; i++) {
    const TbConstraint *joint = solve->joints[i];
    for (int side = 0; side < 2 && (joint->type == TB_JOINT_GEAR || joint->type == TB_JOINT_PULLEY); side++)
      joints->in_machine.items[joint->bodies[side]] =
          tb_solver_body_is_dynamic(solve->bodies[joint->bodies[side]]);
  }
}

bool tb_ode_has_joint(const Joints *joints, const TbConstraint *joint) {
  // It has no pulley, and its transmission works out a point of contact from where the wheels are. Rows that
  // stand in for them would not feel a motor or a hinge of ODE's until too late, so those are rows too.
  if (joints->in_machine.items[joint->bodies[0]] || joints->in_machine.items[joint->bodies[1]]) return false;
  // Its linear motor pushes at the centres of mass, and its hinge-2 needs two different axes.
  if (joint->has_motor && tb_joint_kinds[joint->type].has_length) return false;
  if (joint->type == TB_JOINT_WHEEL && fabs(tb_dot(joint->axis, joint->axle)) > 0.99) return false;
  return BUILDERS[joint->type] != NULL;
}

// The least speed at which a limit's room may change: it may close a gap, and must mend part of an overshoot.
static double least_speed(const TbConstraintRow *row, double h) {
  return tb_min(-row->error * (row->error > 0 ? 1 : ERROR_MENDED_PER_SUBSTEP) / h, TB_MAX_PULL);
}

// A limit on travel is a contact with no friction.
static void add_buffer(const Builder *b, const TbConstraintRow *row) {
  dContact contact = {.surface = {.mode = dContactMotionN, .motionN = least_speed(row, b->h)}};
  to_ode(contact.geom.pos, b->anchor_b);
  to_ode(contact.geom.normal, row->jacobian.linear[1]);
  attach(b, dJointCreateContact(b->joints->world, b->joints->group, &contact));
}

static dJointID add_angular_motor(const Builder *b, const TbConstraintRow *row) {
  dJointID id = CREATE(AMotor, b);
  dJointSetAMotorNumAxes(id, 1);
  dJointSetAMotorAxis(id, 0, 0, XYZ(row->jacobian.arms[1]));
  return id;
}

// A stop acts only once it has been passed, and then asks for ERP / h of the overshoot. So it is told of an
// overshoot of 1, with the ERP that gives the speed that is wanted.
static void add_stop(const Builder *b, const TbConstraintRow *row) {
  dJointID id = add_angular_motor(b, row);
  dJointSetAMotorAngle(id, 0, -1);
  dJointSetAMotorParam(id, dParamLoStop, 0);
  dJointSetAMotorParam(id, dParamStopERP, least_speed(row, b->h) * b->h);
}

static void add_motor(const Builder *b, const TbConstraintRow *row) {
  bool turns = tb_is_zero(row->jacobian.linear[1]);
  dJointID id = turns ? add_angular_motor(b, row) : CREATE(LMotor, b);
  if (!turns) {
    dJointSetLMotorNumAxes(id, 1);
    dJointSetLMotorAxis(id, 0, 0, XYZ(row->jacobian.linear[1]));
  }
  void (*set)(dJointID, int, dReal) = turns ? dJointSetAMotorParam : dJointSetLMotorParam;
  set(id, dParamFMax, row->most_force);
  set(id, dParamVel, row->speed);
  if (row->kind != TB_ROW_ELASTIC) return;
  double cfm = compliance(b, row);
  set(id, dParamCFM, cfm);
  set(id, dParamVel, (row->damping * row->speed - row->stiffness * row->error) * cfm);
}

// QuickStep starts every row from nothing. So the locks' last impulses are applied as forces, and it finds
// the rest.
static void warm_start(const Builder *b, Part *part, const TbConstraintRow *lock) {
  double force = (b->joint->impulses[lock->slot] *= WARM_START_SHARE) / b->h;
  for (int side = 0; side < 2; side++) {
    TbVec3 linear = tb_scale(lock->jacobian.linear[side], side ? force : -force),
           angular = tb_scale(lock->jacobian.arms[side], side ? force : -force);
    dBodyAddForce(side ? b->b : b->a, XYZ(linear));
    dBodyAddTorque(side ? b->b : b->a, XYZ(angular));
  }
  bool turns = tb_is_zero(lock->jacobian.linear[1]);
  part->locks[part->lock_count++] = (Lock){turns ? lock->jacobian.arms[1] : lock->jacobian.linear[1], turns};
}

void tb_ode_add_joint(Joints *joints, TbConstraint *joint, const dBodyID *bodies, const TbSolve *solve,
                      double h) {
  TbPose poses[2];
  tb_solve_poses(solve, joint, poses);
  TbConstraintRow rows[TB_JOINT_ROWS];
  int count = tb_constraint_rows(joint, poses, h, rows);
  Builder builder = {.joints = joints,
                     .joint = joint,
                     .solve = solve,
                     .a = bodies[joint->bodies[0]],
                     .b = bodies[joint->bodies[1]],
                     .frames = tb_constraint_frames(joint, poses),
                     .h = h};
  builder.anchor_a = tb_add(poses[0].position, builder.frames.arms[0]);
  builder.anchor_b = tb_add(poses[1].position, builder.frames.arms[1]);
  builder.axis = tb_rotate(builder.frames.rotations[0], joint->axis);
  dWorldSetERP(joints->world, ERROR_MENDED_PER_SUBSTEP);
  builder.center_b = from_ode(dBodyGetPosition(builder.b));
  for (int i = 0; i < count; i++)
    if (rows[i].slot == TB_ROW_SPRING) builder.spring = &rows[i];
  Part *main_part = &joints->parts.items[joints->parts.count];
  BUILDERS[joint->type](&builder);
  dBodySetPosition(builder.b, XYZ(builder.center_b));
  dBodySetQuaternion(builder.b, (dQuaternion){1, 0, 0, 0});
  for (const TbConstraintRow *row = rows; row < rows + count; row++) {
    if (row->kind == TB_ROW_LOCK)
      warm_start(&builder, main_part, row);
    else if (row->kind == TB_ROW_LIMIT)
      (tb_is_zero(row->jacobian.linear[1]) ? add_stop : add_buffer)(&builder, row);
    else if (row->slot >= TB_ROW_MOTORS && row->most_force > 0)
      add_motor(&builder, row);
  }
}

void tb_ode_store_part(const Part *part, double h) {
  TbConstraint *joint = part->joint;
  const dJointFeedback *feedback = &part->feedback;
  TbVec3 force = from_ode(part->is_swapped ? feedback->f2 : feedback->f1);
  TbVec3 torque = from_ode(part->is_swapped ? feedback->t2 : feedback->t1);
  torque = tb_sub(torque, tb_cross(part->arm, force));
  joint->linear_impulse = tb_add_scaled(joint->linear_impulse, force, h);
  joint->angular_impulse = tb_add_scaled(joint->angular_impulse, torque, h);
  for (int i = 0; i < part->lock_count; i++) {
    Lock lock = part->locks[i];
    double *impulse = &joint->impulses[TB_ROW_LOCKS + i];
    TbVec3 *total = lock.turns ? &joint->angular_impulse : &joint->linear_impulse;
    *total = tb_add_scaled(*total, lock.direction, *impulse);
    *impulse += tb_dot(lock.turns ? torque : force, lock.direction) * h;
  }
}
