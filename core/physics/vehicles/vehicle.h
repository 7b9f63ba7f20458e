// Raycast vehicles. Before a step their wheels become forces, and after it they are posed.
#pragma once

#include "physics/reconcile/reconcile.h"
#include "tumble/vehicle.h"

// A wheel during one step, in metres and the world's axes.
typedef struct TbTyre {
  TbWheel *wheel;
  int slot;
  TbVec3 mount; // in the chassis' axes
  double radius, rest_length, travel;

  int ground; // a body, or TB_NONE in the air
  double compression, grip;
  TbVec3 point, normal, ground_velocity;

  double drive, brake; // forces
} TbTyre;

typedef struct TbCar {
  TbSpace *space;
  TbVehicle *vehicle;
  int slot, body;
  double seconds; // of the step
  TbVec3 scale;
  TB_ARRAY(TbTyre) tyres;
} TbCar;

// Either side of the spaces' step, which lasts `seconds`. They must have been prepared.
void tb_vehicles_drive(TbWorld *world, double seconds);
void tb_vehicles_follow(TbWorld *world, double seconds);
// Visits each awake chassis with each body that its wheels stand on.
void tb_vehicles_visit_grounds(TbWorld *world, void (*visit)(TbSpace *space, const int bodies[2]));
// What the traits do not show.
uint64_t tb_vehicles_hash(const TbWorld *world, uint64_t hash);

// Warns of a vehicle or a wheel that is set up wrongly, and adds and mounts new wheels.
void tb_vehicles_prepare(TbWorld *world);
// Fills in the car and its wheels, keeping the memory of `tyres`. False if it cannot be driven.
bool tb_car_gather(TbCar *car, TbEntity entity);
// Finds the ground under each wheel.
void tb_car_cast(TbCar *car);
// Turns the driver's input into each wheel's angle, drive and brake, and levels a car that is in the air.
void tb_car_control(TbCar *car);
// Finds each wheel's force, and applies it to the chassis.
void tb_car_solve(TbCar *car);

static inline TbBody *tb_chassis(const TbCar *car) { return tb_body(car->space, car->body); }

static inline TbVec3 tb_car_axis(const TbCar *car, int axis) {
  return tb_rotate(tb_chassis(car)->sim.rotation, tb_axis(axis));
}

static inline TbVec3 tb_velocity_at(const TbSolverBody *sim, TbVec3 point) {
  return tb_add(sim->velocity, tb_cross(sim->spin, tb_sub(point, sim->center)));
}

// What it is tuned for. A weightless car is tuned as if on Earth.
static inline double tb_car_gravity(const TbCar *car) {
  double gravity = tb_length(car->space->settings.gravity) * fabs(tb_chassis(car)->gravity_scale);
  return gravity > 0 ? gravity : 9.81;
}

// The way that it rolls over the ground.
static inline TbVec3 tb_tyre_heading(const TbCar *car, const TbTyre *tyre) {
  double angle = tyre->wheel->steer_angle;
  TbVec3 axle = tb_rotate(tb_chassis(car)->sim.rotation, tb_vec3(cos(angle), 0, sin(angle)));
  return tb_unit_or(tb_cross(tyre->normal, axle), TB_ZERO);
}

// How the chassis moves over the ground under it.
static inline TbVec3 tb_tyre_velocity(const TbCar *car, const TbTyre *tyre) {
  return tb_sub(tb_velocity_at(&tb_chassis(car)->sim, tyre->point), tyre->ground_velocity);
}
