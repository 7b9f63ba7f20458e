// The fields of joints.
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbJoint
#define TUNE REDO(JOINT)
#define ANCHOR WITHIN(TB_MAX_POSITION, "units"), TUNE
#define AXIS WITHIN(1e9, ""), TUNE
#define REST WITHIN(7, "rad"), TUNE
#define PLACE WITHIN(TB_MAX_POSITION, "units or rad"), TUNE
// The text, unless a column of TB_JOINT_TYPES says NO.
#define IF_NO(text) ""
#define IF_YES(text) text
#define IF_X IF_YES
#define IF_Y IF_YES
#define IF_Z IF_YES
#define IF_TRAVEL IF_YES
#define IF_ANGLE IF_YES
#define IF_SWING IF_YES
#define IF_POINT IF_YES
#define IF_SPAN IF_YES
#define IF_TARGET IF_NO
#define WITH_LENGTH(id, name, in_2d, length, ...) IF_##length("|" #name)
#define WITH_SPRING(id, name, in_2d, length, spring, ...) IF_##spring("|" #name)
#define WITH_AXIS(id, name, in_2d, length, spring, axis, ...) IF_##axis("|" #name)
#define WITH_LIMITS(id, name, in_2d, length, spring, axis, limits, ...) IF_##limits("|" #name)
#define WITH_MOTOR(id, name, in_2d, length, spring, axis, limits, motor, ties) IF_##motor("|" #name)
#define WITH_B(id, name, in_2d, length, spring, axis, limits, motor, ties) IF_##ties("|" #name)
#define HAS(part) WHEN("type=" TB_JOINT_TYPES(WITH_##part))
#define ANCHOR_A ANCHOR, WHEN("type=drag" TB_JOINT_TYPES(WITH_B))
#define ANCHOR_B ANCHOR, HAS(B)
#define GROUND ANCHOR, WHEN("type=pulley")
#define GOAL ANCHOR, WHEN("type=drag")
#define TWIST ONLY_3D, REST, WHEN("type=spherical")
#define CHOICE_2D(id, name, in_2d, ...) {IF_##in_2d(#name), 0},
#define CHOICE_3D(id, name, ...) {#name, 0},
static const TbChoice types_2d[] = {TB_JOINT_TYPES(CHOICE_2D) END};
static const TbChoice types_3d[] = {TB_JOINT_TYPES(CHOICE_3D) END};
const TbField tb_joint_fields[] = {
  FIELD(CHOICE, "type", type, "The kind of joint.", ONLY_2D, .choices = types_2d, TUNE),
  FIELD(CHOICE, "type", type, "The kind of joint.", ONLY_3D, .choices = types_3d, TUNE),
  FIELD(ENTITY, "entityA", ends[0], "The id of one end. Empty is the joint's own entity.", TUNE),
  FIELD(ENTITY, "entityB", ends[1], "The id of the other end. Empty is the world.", TUNE, WHEN("type=gear" TB_JOINT_TYPES(WITH_B))),
  FIELD(NUMBER, "anchorAX", anchors[0].x, "Where it holds A, local to A.", ANCHOR_A),
  FIELD(NUMBER, "anchorAY", anchors[0].y, "The same along Y.", ANCHOR_A),
  FIELD(NUMBER, "anchorAZ", anchors[0].z, "The same along Z.", ONLY_3D, ANCHOR_A),
  FIELD(NUMBER, "anchorBX", anchors[1].x, "Where it holds B, local to B. With none given, the world holds A in place.",
        ANCHOR_B),
  FIELD(NUMBER, "anchorBY", anchors[1].y, "The same along Y.", ANCHOR_B),
  FIELD(NUMBER, "anchorBZ", anchors[1].z, "The same along Z.", ONLY_3D, ANCHOR_B),
  FIELD(NUMBER, "groundAX", grounds[0].x, "Where in the world a pulley's rope runs from A.", GROUND),
  FIELD(NUMBER, "groundAY", grounds[0].y, "The same along Y.", GROUND),
  FIELD(NUMBER, "groundAZ", grounds[0].z, "The same along Z.", ONLY_3D, GROUND),
  FIELD(NUMBER, "groundBX", grounds[1].x, "Where it runs from B.", GROUND),
  FIELD(NUMBER, "groundBY", grounds[1].y, "The same along Y.", GROUND),
  FIELD(NUMBER, "groundBZ", grounds[1].z, "The same along Z.", ONLY_3D, GROUND),
  FIELD(NUMBER, "targetX", target.x, "Where in the world a drag joint pulls A's anchor. With none given, it stays.",
        GOAL),
  FIELD(NUMBER, "targetY", target.y, "The same along Y.", GOAL),
  FIELD(NUMBER, "targetZ", target.z, "The same along Z.", ONLY_3D, GOAL),
  FIELD(NUMBER, "ratio", ratio, "A gear keeps ratio × A's angle + B's; a pulley, A's rope + ratio × B's.",
        DEFAULT(1), WITHIN(1e4, ""), TUNE, WHEN("type=gear|pulley")),
  FIELD(NUMBER, "axisX", axis.x, "The axis, local to A. Zero is Z for a hinge or a gear, X for a slider, else Y.", AXIS,
        HAS(AXIS)),
  FIELD(NUMBER, "axisY", axis.y, "The same along Y.", AXIS, HAS(AXIS)),
  FIELD(NUMBER, "axisZ", axis.z, "The same along Z.", ONLY_3D, AXIS, HAS(AXIS)),
  FIELD(NUMBER, "axleX", axle.x,
        "What a wheel spins about, local to A; zero is Z. A gear's axis on B, local to B; zero is as on A.",
        ONLY_3D, AXIS, WHEN("type=wheel|gear")),
  FIELD(NUMBER, "axleY", axle.y, "The same along Y.", ONLY_3D, AXIS, WHEN("type=wheel|gear")),
  FIELD(NUMBER, "axleZ", axle.z, "The same along Z.", ONLY_3D, AXIS, WHEN("type=wheel|gear")),
  FIELD(NUMBER, "length", length, "The length at rest. A distance joint, a rope or a pulley measures it if it is 0.",
        RANGE(0, TB_MAX_SIZE, "units"), TUNE, HAS(LENGTH)),
  FIELD(NUMBER, "stiffness", stiffness, "Of a spring or a wheel's suspension.",
        DEFAULT(50), RANGE(0, 1e15, "N/m"), TUNE, HAS(SPRING)),
  FIELD(NUMBER, "damping", damping, "Of the same.", DEFAULT(5), RANGE(0, 1e15, "N·s/m"), TUNE, HAS(SPRING)),
  FIELD(BOOL, "limitsEnabled", limits_enabled, "Holds the angle or the travel between the limits.", TUNE, HAS(LIMITS)),
  FIELD(NUMBER, "limitMin", limit_min, "The lower limit.", PLACE, WHEN("limitsEnabled")),
  FIELD(NUMBER, "limitMax", limit_max, "The upper limit, and how far a spherical joint may swing.", PLACE,
        WHEN("limitsEnabled")),
  FIELD(NUMBER, "twistMin", twist_min, "The least twist about the axis. A whole turn between the two is no limit.",
        DEFAULT(-TB_PI), TWIST),
  FIELD(NUMBER, "twistMax", twist_max, "The most.", DEFAULT(TB_PI), TWIST),
  FIELD(BOOL, "motorEnabled", motor_enabled, "Drives the angle or the travel.", TUNE, HAS(MOTOR)),
  FIELD(NUMBER, "motorTargetVel", motor_speed, "The speed to drive at.",
        WITHIN(TB_MAX_SPEED, "units/s or rad/s"), TUNE, WHEN("motorEnabled")),
  FIELD(NUMBER, "motorTargetPos", motor_position, "The position to drive to.", PLACE, WHEN("motorEnabled")),
  FIELD(NUMBER, "motorStiffness", motor_stiffness, "Above 0, the motor is a spring that drives to the position.",
        RANGE(0, 1e15, "N/m or N·m/rad"), TUNE, WHEN("motorEnabled")),
  FIELD(NUMBER, "motorDamping", motor_damping, "Of that spring.",
        DEFAULT(1), RANGE(0, 1e15, "N·s/m or N·m·s/rad"), TUNE, WHEN("motorEnabled")),
  FIELD(NUMBER, "motorMaxForce", motor_max_force,
        "The most force or torque that it uses. 0 is no cap, or for a drag joint 1,000 N a kilogram.",
        RANGE(0, TB_MAX_PUSH, "kg·units/s² or kg·units²/s²"), TUNE, WHEN("motorEnabled, type=drag")),
  FIELD(BOOL, "collideConnected", collide_connected, "Whether its two ends collide.", TUNE),
  FIELD(NUMBER, "breakForce", break_force, "It breaks when its force is greater. 0 is never.",
        RANGE(0, TB_MAX_PUSH, "kg·units/s²"), TUNE),
  FIELD(NUMBER, "breakTorque", break_torque, "It breaks when its torque is greater. 0 is never.",
        RANGE(0, TB_MAX_PUSH, "kg·units²/s²"), TUNE),
  FIELD(BOOL, "isBroken", is_broken, "Set when it breaks. Clear it to mend the joint.", TUNE),
  FIELD(BOOL, "hasRest", has_rest, "Set when it starts, with the rest rotation. Clear it to measure again.", TUNE),
  FIELD(NUMBER, "restRX", rest_angles.x, "B's rotation in A's axes at an angle of 0.", ONLY_3D, REST,
        WHEN("hasRest")),
  FIELD(NUMBER, "restRY", rest_angles.y, "The same about Y.", ONLY_3D, REST, WHEN("hasRest")),
  FIELD(NUMBER, "restRZ", rest_angles.z, "B's rotation in A's axes, about Z, at an angle of 0.", REST,
        WHEN("hasRest")),
  FIELD(NUMBER, "turns", turns, "The angle, kept so that a saved joint knows its whole turns.",
        WITHIN(TB_MAX_TURNS, "turns"), TUNE, WHEN("hasRest type=revolute|wheel|gear")),
  FIELD(BOOL, "hasAnchorB", has_anchor_b, "Set when anchor B is given. Clear it to hold A where it is now.", TUNE,
        WHEN("hasRest entityB= type=revolute|prismatic|fixed|wheel|spherical")),
  FIELD(BOOL, "hasTarget", has_target, "The same for a drag joint's target.", TUNE, WHEN("hasRest type=drag")),
  FIELD(BOOL, "isActive", is_active, "Whether both ends exist and it is whole.", READING("")),
  FIELD(NUMBER, "angle", angle, "Of a hinge or a wheel, in whole turns too; a spherical joint's swing; a gear's give.",
        READING("rad")),
  FIELD(NUMBER, "twist", twist, "Of a spherical joint, about its axis.", ONLY_3D, READING("rad"), WHEN("type=spherical")),
  FIELD(NUMBER, "travel", travel, "Along a slider's or a wheel's axis; a pulley's rope; else between the anchors.",
        READING("units")),
  FIELD(NUMBER, "reactionForce", reaction_force, "The force on it in the last step.", READING("kg·units/s²")),
  FIELD(NUMBER, "reactionTorque", reaction_torque, "The torque on it.", READING("kg·units²/s²")),
  END,
};
// clang-format on

#define TIES(id, name, in_2d, length, spring, axis, limits, motor, ties) TB_TIES_##ties,
TbTies tb_joint_ties(TbJointType type) {
  static const TbTies ties[] = {TB_JOINT_TYPES(TIES)};
  return ties[type];
}

static bool is_part_of(const TbField *field, size_t vector) {
  return (size_t)field->offset >= vector && (size_t)field->offset < vector + sizeof(TbVec3);
}

// A joint that comes with its rest was saved after it started, so an anchor that its file leaves out is 0.
void tb_joint_note_write(TbJoint *joint, const TbField *field) {
  if (is_part_of(field, offsetof(TbJoint, target))) joint->has_target = true;
  if (is_part_of(field, offsetof(TbJoint, anchors[1])) ||
      (field->offset == offsetof(TbJoint, has_rest) && joint->has_rest))
    joint->has_anchor_b = true;
  if ((field->offset == offsetof(TbJoint, has_anchor_b) && !joint->has_anchor_b) ||
      (field->offset == offsetof(TbJoint, has_target) && !joint->has_target))
    joint->was_unpinned = true;
}

TbJoint tb_joint_as_saved(const TbJoint *joint) {
  TbJoint saved = *joint;
  saved.has_anchor_b |= joint->has_rest;
  saved.has_target |= joint->has_rest && joint->type == TB_JOINT_DRAG;
  return saved;
}
