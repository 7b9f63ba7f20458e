// A vehicle's step: waking, pressing on the ground, its readings, its wheels' poses, and sleep.
#include "physics/vehicles/vehicle.h"

#include "base/hash.h"
#include "physics/bodies/body.h"
#include "physics/state/units.h"
#include "world/hierarchy.h"
#include "world/trait.h"

#define WAKING_SHIFT 0.002 // m, of the ground under a sleeping wheel
#define WAKING_SPEED 0.02  // m/s, of the same
#define AIR_DAMPING 0.5    // 1/s, of a wheel that spins freely

static uint64_t hash_trait(uint64_t hash, TbTrait trait, const void *data) {
  tb_each_field (field, trait) hash = tb_field_hash(hash, field, data);
  return hash;
}

// Comparing these wakes it at any change, yet lets it sleep under a script that writes its input every tick.
static uint64_t digest_controls(const TbCar *car) {
  uint64_t hash = hash_trait(0, TB_VEHICLE_3D, car->vehicle);
  tb_array_each (tyre, &car->tyres) hash = hash_trait(hash, TB_WHEEL_3D, tyre->wheel);
  return hash;
}

static bool is_asleep(const TbCar *car) { return tb_chassis(car)->solver_index == 0; }

static bool is_disturbed(const TbCar *car) {
  tb_array_each (tyre, &car->tyres) {
    double shift =
        tb_min(tyre->compression, tyre->travel) - tb_length_in(car->space, tyre->wheel->compression);
    if (fabs(shift) > WAKING_SHIFT || tb_length(tyre->ground_velocity) > WAKING_SPEED) return true;
  }
  return digest_controls(car) != car->vehicle->controls;
}

static bool is_at_work(const TbCar *car) {
  tb_array_each (tyre, &car->tyres) {
    if (tyre->drive != 0) return true;
  }
  return car->tyres.count > 0 && car->vehicle->steering != car->vehicle->steer;
}

// A sleeping car still weighs on ground that is awake.
static void press_ground(const TbCar *car, const TbTyre *tyre) {
  if (tyre->ground == TB_NONE) return;
  TbBody *ground = tb_body(car->space, tyre->ground);
  if (ground->type != TB_DYNAMIC) return;
  if (!is_asleep(car) && (ground->solver_index == 0 || tb_chassis(car)->rest_time == 0))
    tb_body_activate(car->space, tyre->ground);
  if (ground->solver_index == 0) return;
  TbVec3 force = tb_scale(tyre->wheel->force, -car->seconds / car->space->world->tick_length);
  ground->force = tb_add(ground->force, force);
  ground->torque = tb_add(ground->torque, tb_cross(tb_sub(tyre->point, ground->sim.center), force));
}

static void drive(TbCar *car) {
  tb_car_cast(car);
  // A sleeper has no rate yet, so it wakes into the step at full rate.
  bool may_wake = car->space->rates.step_rate == TB_FULL_RATE;
  if (is_asleep(car) && may_wake && is_disturbed(car)) tb_body_activate(car->space, car->body);
  if (!is_asleep(car)) {
    tb_car_control(car);
    if (is_at_work(car)) tb_body_activate(car->space, car->body);
    tb_car_solve(car);
  }
  car->vehicle->was_driven = !is_asleep(car);
  tb_array_each (tyre, &car->tyres) press_ground(car, tyre);
}

static void write_readings(const TbCar *car, const TbTyre *tyre) {
  const TbSpace *space = car->space;
  TbWheel *wheel = tyre->wheel;
  TbVec3 heading = tb_tyre_heading(car, tyre), velocity = tb_tyre_velocity(car, tyre);
  wheel->has_contact = tyre->ground != TB_NONE;
  wheel->compression = tb_length_out(space, tb_min(tyre->compression, tyre->travel));
  wheel->load = tb_length_out(space, tb_dot(wheel->force, tyre->normal));
  wheel->slip = tb_length_out(space, fabs(tb_dot(velocity, tb_cross(heading, tyre->normal))));
  wheel->point = tb_vector_out(space, tyre->point);
  wheel->normal = tyre->normal;
  if (wheel->has_contact)
    wheel->spin = tb_dot(velocity, heading) / tyre->radius;
  else
    wheel->spin *= car->vehicle->brake > 0 || wheel->brake > 0 ? 0 : tb_decay(AIR_DAMPING, car->seconds);
  wheel->angle = remainder(wheel->angle + wheel->spin * car->seconds, 2 * TB_PI);
}

// Nothing solid is on a wheel or below it, so the reconciler need not hear of this.
static void pose_wheel(const TbCar *car, const TbTyre *tyre) {
  const TbWheel *wheel = tyre->wheel;
  double length = tyre->rest_length - tb_min(tyre->compression, tyre->travel);
  TbPose pose = {tb_vector_out(car->space, tb_add_scaled(tyre->mount, tb_axis(1), -length)),
                 tb_quat_multiply(tb_quat_from_angles(tb_vec3(0, -wheel->steer_angle, 0)),
                                  tb_quat_from_angles(tb_vec3(-wheel->angle, 0, 0)))};
  TbPose local = tb_frame_localize((TbFrame){TB_ZERO, TB_NO_ROTATION, car->scale}, pose);
  TbTransform *transform = tb_placement_move(car->space->world, tyre->slot);
  transform->position = local.position;
  transform->angles = tb_quat_to_angles(local.rotation);
}

// To the islands, a body that touches nothing is falling. One that does touch something sleeps with its
// island.
static void doze(const TbCar *car) {
  if (!is_asleep(car) && car->vehicle->wheels_on_ground > 0 && !tb_body_is_held(car->space, tb_chassis(car)))
    tb_body_sleep_alone(car->space, car->body);
}

static void follow(TbCar *car) {
  TbVehicle *vehicle = car->vehicle;
  if (!vehicle->was_driven) return;
  tb_car_cast(car);
  vehicle->wheels_on_ground = 0;
  tb_array_each (tyre, &car->tyres) vehicle->wheels_on_ground += tyre->ground != TB_NONE;
  doze(car);
  vehicle->speed = tb_length_out(car->space, 0 - tb_dot(tb_chassis(car)->sim.velocity, tb_car_axis(car, 2)));
  tb_array_each (tyre, &car->tyres) {
    write_readings(car, tyre);
    pose_wheel(car, tyre);
  }
  if (is_asleep(car)) vehicle->controls = digest_controls(car);
}

static void visit_cars(TbWorld *world, double seconds, void (*visit)(TbCar *car)) {
  TbCar car = {tb_space(world, 3), .seconds = seconds};
  tb_array_each (entry, &world->with_trait[TB_VEHICLE_3D].entries) {
    if (tb_car_gather(&car, entry->entity) && !tb_chassis(&car)->is_parked) visit(&car);
  }
  tb_array_free(&car.tyres);
}

void tb_vehicles_drive(TbWorld *world, double seconds) { visit_cars(world, seconds, drive); }

void tb_vehicles_follow(TbWorld *world, double seconds) { visit_cars(world, seconds, follow); }

void tb_vehicles_visit_grounds(TbWorld *world, void (*visit)(TbSpace *space, const int bodies[2])) {
  TbCar car = {tb_space(world, 3), .seconds = world->tick_length};
  tb_array_each (entry, &world->with_trait[TB_VEHICLE_3D].entries) {
    if (!tb_car_gather(&car, entry->entity) || is_asleep(&car)) continue;
    tb_car_cast(&car);
    tb_array_each (tyre, &car.tyres) {
      if (tyre->ground != TB_NONE) visit(car.space, (int[]){car.body, tyre->ground});
    }
  }
  tb_array_free(&car.tyres);
}

uint64_t tb_vehicles_hash(const TbWorld *world, uint64_t hash) {
  tb_array_each (entry, &world->with_trait[TB_VEHICLE_3D].entries) {
    const TbVehicle *vehicle = tb_entity_trait(world, entry->entity, TB_VEHICLE_3D);
    for (int i = 0; vehicle && i < 2; i++)
      hash = tb_hash_vec3(tb_hash_vec3(hash, vehicle->expected[i]), vehicle->unseen[i]);
  }
  tb_array_each (entry, &world->with_trait[TB_WHEEL_3D].entries) {
    const TbWheel *wheel = tb_entity_trait(world, entry->entity, TB_WHEEL_3D);
    if (wheel) hash = tb_hash_vec3(hash, wheel->force);
  }
  return hash;
}
