// Raycast vehicles: a dynamic body that stands on sprung rays. It faces its own -Z, with +X to its right.
#pragma once

#include "tumble/types.h"

/// The Vehicle3D trait. What follows the readings is the simulation's own, and is no field.
typedef struct TbVehicle {
  double throttle, brake, steer;
  double player;
  double acceleration, top_speed, braking, coasting;
  double steer_degrees, steer_time, steering;
  double lean, levelling;
  bool auto_wheels;

  double speed, wheels_on_ground;

  TbVec3 expected[2]; ///< the velocity and spin that the last step was to end with
  TbVec3 unseen[2];   ///< the accelerations that contacts and joints have lately added to those
  uint64_t controls;  ///< a digest of its fields and its wheels', as it fell asleep
  bool was_driven;    ///< in the last step, so `expected` holds
  const char *last_warning;
} TbVehicle;

/// The Wheel3D trait.
typedef struct TbWheel {
  double radius, rest_length, travel;
  double stiffness, damping, grip;
  bool is_driven, is_steered;
  double engine_force, brake, steer;
  bool has_mount;
  TbVec3 mount;
  double angle;

  bool has_contact;
  double compression, load, slip, spin, steer_angle;
  TbVec3 point, normal;

  TbVec3 force; ///< of the ground on it in the last step, in newtons
  const char *last_warning;
} TbWheel;
