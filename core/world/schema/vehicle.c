// The fields of vehicles and their wheels.
#include "tumble/vehicle.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbVehicle
#define RATE RANGE(0, 1e6, "units/s²")
const TbField tb_vehicle_fields[] = {
  FIELD(NUMBER, "throttle", throttle, "Input: forward, or below 0 backward. Against its motion, it brakes.",
        WITHIN(1, "")),
  FIELD(NUMBER, "brake", brake, "Input: the share of its braking.", RANGE(0, 1, "")),
  FIELD(NUMBER, "steer", steer, "Input: to the right, or below 0 to the left.", WITHIN(1, "")),
  FIELD(INTEGER, "player", player, "Whose input sets those fields. With 0, scripts do.", RANGE(0, 8, "")),
  FIELD(NUMBER, "acceleration", acceleration, "At full throttle. The driven wheels share this times its mass.",
        DEFAULT(7), RATE),
  FIELD(NUMBER, "topSpeed", top_speed, "The throttle takes it no faster, and half as fast backward.",
        DEFAULT(25), RANGE(0, TB_MAX_SPEED, "units/s")),
  FIELD(NUMBER, "braking", braking, "How quickly the full brake slows it, if the tyres hold.", DEFAULT(10), RATE),
  FIELD(NUMBER, "coasting", coasting, "How quickly it slows while nothing drives it.", DEFAULT(1), RATE),
  FIELD(NUMBER, "maxSteerDeg", steer_degrees, "Full lock. At speed it steers no more than the tyres can hold.",
        DEFAULT(35), RANGE(0, 80, "degrees")),
  FIELD(NUMBER, "steerTime", steer_time, "From straight to full lock. 0 is at once.",
        DEFAULT(0.2), RANGE(0, 60, "s")),
  FIELD(NUMBER, "steering", steering, "How far the steering has got, as it follows `steer`.", WITHIN(1, "")),
  FIELD(NUMBER, "lean", lean, "How much the tyres tip it. At 1 it leans and rolls over as a real car does.",
        DEFAULT(0.3), RANGE(0, 1, "")),
  FIELD(NUMBER, "airLevel", levelling, "How briskly it turns its wheels downward in the air. 0 lets it tumble.",
        DEFAULT(4), RANGE(0, 100, "1/s")),
  FIELD(BOOL, "autoWheels", auto_wheels, "If it has no wheels, the next step adds four. That step clears this.",
        DEFAULT(true)),
  FIELD(NUMBER, "speed", speed, "Along its own -Z, so below 0 in reverse.", READING("units/s")),
  FIELD(NUMBER, "wheelsOnGround", wheels_on_ground, "How many wheels have contact.", READING("")),
  END,
};
#undef TRAIT

#define TRAIT TbWheel
#define MOUNT WITHIN(TB_MAX_POSITION, "units")
const TbField tb_wheel_fields[] = {
  FIELD(NUMBER, "radius", radius, "Of the tyre.", DEFAULT(0.35), LENGTH),
  FIELD(NUMBER, "restLength", rest_length, "From the mount down to the hub, with no load.", DEFAULT(0.35), LENGTH),
  FIELD(NUMBER, "travel", travel, "How far the hub can rise before a hard stop; at most to the mount.",
        DEFAULT(0.3), LENGTH),
  FIELD(NUMBER, "stiffness", stiffness, "0 picks one with which the car's weight takes 40% of the travel.",
        RANGE(0, 1e15, "N/m")),
  FIELD(NUMBER, "damping", damping, "0 picks 60% of critical damping.", RANGE(0, 1e15, "N·s/m")),
  FIELD(NUMBER, "grip", grip, "The tyre's greatest force, over its load. Ground with friction under 0.5 gives less.",
        DEFAULT(1.3), RANGE(0, 100, "")),
  FIELD(BOOL, "driven", is_driven, "Whether the vehicle's throttle reaches it.", DEFAULT(true)),
  FIELD(BOOL, "steered", is_steered, "Whether the vehicle's steering turns it.", BOTH),
  FIELD(NUMBER, "engineForce", engine_force, "Input: drives it forward, on top of the throttle.",
        WITHIN(TB_MAX_PUSH, "kg·units/s²")),
  FIELD(NUMBER, "brake", brake, "Input: a braking force, on top of the vehicle's.",
        RANGE(0, TB_MAX_PUSH, "kg·units/s²")),
  FIELD(NUMBER, "steer", steer, "Input: turns it to the right, on top of the steering.", WITHIN(TB_PI, "rad")),
  FIELD(BOOL, "hasMount", has_mount, "Set when its first step takes the mount from its Transform.", BOTH),
  FIELD(NUMBER, "mountX", mount.x, "The top of its suspension, local to the vehicle.", MOUNT),
  FIELD(NUMBER, "mountY", mount.y, "The same along Y.", MOUNT),
  FIELD(NUMBER, "mountZ", mount.z, "The same along Z.", MOUNT),
  FIELD(NUMBER, "angle", angle, "How far round it has rolled.", WITHIN(TB_PI, "rad")),
  FIELD(BOOL, "contact", has_contact, "Whether it is on the ground.", READING("")),
  FIELD(NUMBER, "compression", compression, "How far the hub has risen.", READING("units")),
  FIELD(NUMBER, "load", load, "How hard it pressed on the ground in the last step.", READING("kg·units/s²")),
  FIELD(NUMBER, "slip", slip, "How fast it slides sideways.", READING("units/s")),
  FIELD(NUMBER, "spin", spin, "How fast it rolls forward.", READING("rad/s")),
  FIELD(NUMBER, "steerAngle", steer_angle, "How far it is turned to the right.", READING("rad")),
  FIELD(NUMBER, "contactX", point.x, "Where it meets the ground, in the world; zero in the air.", READING("units")),
  FIELD(NUMBER, "contactY", point.y, "The same along Y.", READING("units")),
  FIELD(NUMBER, "contactZ", point.z, "The same along Z.", READING("units")),
  FIELD(NUMBER, "normalX", normal.x, "The ground's normal there; zero in the air.", READING("")),
  FIELD(NUMBER, "normalY", normal.y, "The same along Y.", READING("")),
  FIELD(NUMBER, "normalZ", normal.z, "The same along Z.", READING("")),
  END,
};
// clang-format on
