// The driver's throttle, brake and steering, shared out among the wheels; and help in the air.
#include "physics/bodies/body.h"
#include "physics/state/units.h"
#include "physics/vehicles/vehicle.h"

// Faster than this, in m/s, a throttle against the body is a brake.
#define REVERSING_SPEED 0.5

// Forward, over the ground that the wheels are on.
static double ground_speed(const TbCar *car) {
  TbVec3 ground = TB_ZERO;
  int count = 0;
  tb_array_each (tyre, &car->tyres) {
    ground = tb_add(ground, tyre->ground_velocity);
    count += tyre->ground != TB_NONE;
  }
  return -tb_dot(tb_add_scaled(tb_chassis(car)->sim.velocity, ground, count ? -1.0 / count : 0),
                 tb_car_axis(car, 2));
}

// The point that does not move sideways in a turn: amid the wheels that do not steer, or else amid them all.
static TbVec3 find_pivot(const TbCar *car) {
  TbVec3 fixed = TB_ZERO, all = TB_ZERO;
  int count = 0;
  tb_array_each (tyre, &car->tyres) {
    all = tb_add(all, tyre->mount);
    if (!tyre->wheel->is_steered) fixed = tb_add(fixed, tyre->mount);
    count += !tyre->wheel->is_steered;
  }
  return count ? tb_scale(fixed, 1.0 / count) : tb_scale(all, 1.0 / car->tyres.count);
}

// Each steered wheel points along its own circle about one centre, so that none scrubs.
static void steer(TbCar *car, double speed) {
  TbVehicle *vehicle = car->vehicle;
  double most = vehicle->steer_time > 0 ? car->seconds / vehicle->steer_time : 2;
  vehicle->steering = tb_clamp(vehicle->steer, vehicle->steering - most, vehicle->steering + most);
  TbVec3 pivot = find_pivot(car);
  double wheelbase = 1e-9, grip = 0;
  tb_array_each (tyre, &car->tyres) {
    if (!tyre->wheel->is_steered) continue;
    wheelbase = tb_max(wheelbase, fabs(tyre->mount.z - pivot.z));
    grip = tb_max(grip, tyre->wheel->grip);
  }
  double curvature = vehicle->steering * tb_min(tan(vehicle->steer_degrees * TB_PI / 180) / wheelbase,
                                                grip * tb_car_gravity(car) / (speed * speed + 1e-9));
  tb_array_each (tyre, &car->tyres) {
    TbVec3 arm = tb_sub(tyre->mount, pivot);
    tyre->wheel->steer_angle =
        tyre->wheel->steer + (tyre->wheel->is_steered ? atan2(-arm.z * curvature, 1 - arm.x * curvature) : 0);
  }
}

static void press_pedals(TbCar *car, double speed) {
  const TbVehicle *vehicle = car->vehicle;
  const TbSpace *space = car->space;
  double way = vehicle->throttle < 0 ? -1 : 1, throttle = fabs(vehicle->throttle), brake = vehicle->brake;
  if (way * speed < -REVERSING_SPEED) brake = tb_max(brake, throttle);
  double headroom = tb_length_in(space, vehicle->top_speed) * (way < 0 ? 0.5 : 1) - way * speed;
  double acceleration =
      way * tb_clamp(headroom / car->seconds, 0,
                     tb_length_in(space, vehicle->acceleration) * tb_max(throttle - brake, 0));
  int driven = 0;
  bool coasts = true;
  tb_array_each (tyre, &car->tyres) {
    driven += tyre->wheel->is_driven;
    coasts &= tyre->wheel->engine_force == 0 && (throttle == 0 || !tyre->wheel->is_driven);
  }
  double mass = tb_chassis(car)->mass;
  double slowing = tb_max(brake * vehicle->braking, coasts ? vehicle->coasting : 0);
  tb_array_each (tyre, &car->tyres) {
    const TbWheel *wheel = tyre->wheel;
    tyre->drive =
        tb_length_in(space, wheel->engine_force) + (wheel->is_driven ? mass * acceleration / driven : 0);
    tyre->brake = tb_length_in(space, wheel->brake + mass * slowing / car->tyres.count);
  }
}

// A critically damped spring on its tilt, which leaves its heading alone.
static void level_in_air(const TbCar *car) {
  TbBody *body = tb_chassis(car);
  TbVec3 sky = tb_unit_or(tb_scale(car->space->settings.gravity, -body->gravity_scale), TB_ZERO);
  tb_array_each (tyre, &car->tyres) {
    if (tyre->ground != TB_NONE) return;
  }
  if (tb_is_zero(sky) || tb_body_is_held(car->space, body)) return;
  TbVec3 up = tb_car_axis(car, 1), axis = tb_cross(up, sky);
  TbVec3 tilt = tb_scale(tb_unit_or(axis, tb_car_axis(car, 2)), atan2(tb_length(axis), tb_dot(up, sky)));
  double rate = tb_min(car->vehicle->levelling, 0.5 / car->seconds);
  TbVec3 acceleration = tb_add_scaled(tb_scale(tilt, rate * rate), tb_reject(body->sim.spin, sky), -2 * rate);
  TbVec3 torque = tb_mat3_apply(tb_mat3_rotate(body->local_inertia, body->sim.rotation), acceleration);
  body->torque = tb_add_scaled(body->torque, torque, car->seconds / car->space->world->tick_length);
}

void tb_car_control(TbCar *car) {
  if (car->tyres.count == 0) return;
  double speed = ground_speed(car);
  steer(car, speed);
  press_pedals(car, speed);
  level_in_air(car);
}
