// The fields of the physics settings and of rigid bodies.
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbPhysicsSettings
#define GRAVITY WITHIN(1e6, "m/s²"), REDO(SETTINGS)
#define UNITS RANGE(1e-3, 1e4, "units/m"), REDO(SETTINGS)
static const TbChoice solvers[] = {{"wide", TB_CAN_WIDE_SOLVER}, {"library", TB_CAN_LIBRARY_SOLVER}, END};
const TbField tb_physics_fields[] = {
  FIELD(NUMBER, "gravityX", gravity.x, "Gravity along X.", GRAVITY),
  FIELD(NUMBER, "gravityY", gravity.y, "Gravity along Y, which points down.", ONLY_2D, DEFAULT(9.81), GRAVITY),
  FIELD(NUMBER, "gravityY", gravity.y, "Gravity along Y, which points up.", ONLY_3D, DEFAULT(-9.81), GRAVITY),
  FIELD(NUMBER, "gravityZ", gravity.z, "Gravity along Z.", ONLY_3D, GRAVITY),
  FIELD(NUMBER, "pixelsPerMeter", units_per_meter, "World units in a metre.", ONLY_2D, DEFAULT(100), UNITS),
  FIELD(NUMBER, "unitsPerMeter", units_per_meter, "World units in a metre.", ONLY_3D, DEFAULT(1), UNITS),
  FIELD(INTEGER, "substeps", substeps, "Solver steps in a tick. Raise it for tall stacks and long chains.",
        DEFAULT(4), RANGE(1, 64, ""), REDO(SETTINGS)),
  FIELD(INTEGER, "iterations", iterations, "Solver passes in a substep. Substeps buy more for the same time.",
        DEFAULT(2), RANGE(1, 256, ""), REDO(SETTINGS)),
  FIELD(NUMBER, "bounceThreshold", bounce_threshold, "Slower impacts do not bounce. It is less where gravity presses less.",
        DEFAULT(1), RANGE(0, TB_MAX_SPEED, "m/s"), REDO(SETTINGS)),
  FIELD(CHOICE, "solver", solver, "Tumble's wide kernel, or the library's own solver.",
        .choices = solvers, REDO(SETTINGS)),
  END,
};
#undef TRAIT

#define TRAIT TbRigidBody
#define SPEED(units) WITHIN(TB_MAX_SPEED, units), REDO(VELOCITY)
#define FORCE WITHIN(TB_MAX_PUSH, "kg·units/s²"), REDO(BODY)
#define TORQUE WITHIN(TB_MAX_PUSH, "kg·units²/s²"), REDO(BODY)
#define DAMPING RANGE(0, 1e6, "1/s"), REDO(BODY)
#define LOCK ONLY_3D, .needs = TB_CAN_AXIS_LOCKS, REDO(MASS)
static const TbChoice body_types[] = {{"dynamic", 0}, {"static", 0}, {"kinematic", 0}, END};
const TbField tb_rigid_body_fields[] = {
  FIELD(CHOICE, "bodyType", type, "Dynamic bodies obey forces; kinematic ones move only as they are told.",
        .choices = body_types, REDO(STRUCTURE)),
  FIELD(NUMBER, "vx", velocity.x, "Velocity of the centre of mass, along the world's X.", SPEED("units/s")),
  FIELD(NUMBER, "vy", velocity.y, "Velocity along the world's Y.", SPEED("units/s")),
  FIELD(NUMBER, "vz", velocity.z, "Velocity along the world's Z.", ONLY_3D, SPEED("units/s")),
  FIELD(NUMBER, "angularVel", angular_velocity.z, "Spin, from X toward Y.", ONLY_2D, SPEED("rad/s")),
  FIELD(NUMBER, "avx", angular_velocity.x, "Spin about the world's X.", ONLY_3D, SPEED("rad/s")),
  FIELD(NUMBER, "avy", angular_velocity.y, "Spin about the world's Y.", ONLY_3D, SPEED("rad/s")),
  FIELD(NUMBER, "avz", angular_velocity.z, "Spin about the world's Z.", ONLY_3D, SPEED("rad/s")),
  FIELD(NUMBER, "linearDamping", linear_damping, "Velocity decays as exp(-linearDamping·t).", DAMPING),
  FIELD(NUMBER, "angularDamping", angular_damping, "Spin decays as exp(-angularDamping·t).", DAMPING),
  FIELD(NUMBER, "gravityScale", gravity_scale, "Multiplies gravity.", DEFAULT(1), WITHIN(1e4, ""), REDO(BODY)),
  FIELD(NUMBER, "mass", mass, "0 takes it from the colliders' density.", RANGE(0, 1e12, "kg"), REDO(MASS)),
  FIELD(NUMBER, "constantForceX", constant_force.x, "A force that acts until it is changed.", FORCE),
  FIELD(NUMBER, "constantForceY", constant_force.y, "The same along Y.", FORCE),
  FIELD(NUMBER, "constantForceZ", constant_force.z, "The same along Z.", ONLY_3D, FORCE),
  FIELD(NUMBER, "constantTorque", constant_torque.z, "A torque that acts until it is changed.", ONLY_2D, TORQUE),
  FIELD(NUMBER, "constantTorqueX", constant_torque.x, "A torque that acts until it is changed.", ONLY_3D, TORQUE),
  FIELD(NUMBER, "constantTorqueY", constant_torque.y, "The same about Y.", ONLY_3D, TORQUE),
  FIELD(NUMBER, "constantTorqueZ", constant_torque.z, "The same about Z.", ONLY_3D, TORQUE),
  FIELD(BOOL, "fixedRotation", fixed_rotation, "A dynamic body never turns.", REDO(MASS)),
  FIELD(BOOL, "lockRotX", lock_rotation[0], "A dynamic body never turns about the world's X.", LOCK),
  FIELD(BOOL, "lockRotY", lock_rotation[1], "The same about Y.", LOCK),
  FIELD(BOOL, "lockRotZ", lock_rotation[2], "The same about Z.", LOCK),
  FIELD(BOOL, "lockTransX", lock_translation[0], "A dynamic body never moves along the world's X.", LOCK),
  FIELD(BOOL, "lockTransY", lock_translation[1], "The same along Y.", LOCK),
  FIELD(BOOL, "lockTransZ", lock_translation[2], "The same along Z.", LOCK),
  FIELD(BOOL, "ccd", ccd, "Hits moving bodies and sensors at any speed. Static solids stop every body.", .needs = TB_CAN_CCD, REDO(BODY)),
  FIELD(BOOL, "canSleep", can_sleep, "A body at rest stops costing time.", DEFAULT(true), REDO(BODY)),
  FIELD(BOOL, "isSleeping", is_sleeping, "Whether a dynamic body is asleep.", .read_only = true),
  END,
};
// clang-format on
