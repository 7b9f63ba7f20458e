// From traits to a car: what is wrong with it, and the wheels that it gets if it has none.
#include "physics/state/units.h"
#include "physics/vehicles/vehicle.h"
#include "world/hierarchy.h"
#include "world/trait.h"

static const TbFixture *find_solid(const TbSpace *space, const TbBody *body) {
  tb_each_fixture (index, space, body) {
    if (!tb_fixture(space, index)->is_sensor) return tb_fixture(space, index);
  }
  return NULL;
}

static const char *find_vehicle_fault(TbWorld *world, int slot) {
  const TbRigidBody *body = tb_record_trait(tb_record(world, slot), TB_RIGID_BODY_3D);
  if (!body) return "Vehicle3D needs a RigidBody3D on the same entity; add one";
  if (body->type != TB_DYNAMIC) return "Vehicle3D does nothing until its bodyType is \"dynamic\"";
  const TbSpace *space = tb_space(world, 3);
  if (!find_solid(space, tb_body(space, tb_link(world, slot)->body)))
    return "Vehicle3D needs a Collider3D that is not a sensor, for its mass and its layer; add one";
  return NULL;
}

static bool has_solids(const TbWorld *world, int slot) {
  tb_each_child (child, world, slot) {
    if (has_solids(world, child)) return true;
  }
  return tb_record_dimensions(tb_record(world, slot)) != 0;
}

static const char *find_wheel_fault(const TbWorld *world, int slot) {
  int parent = tb_record(world, slot)->parent;
  if (parent == TB_NONE || !tb_record_trait(tb_record(world, parent), TB_VEHICLE_3D))
    return "Wheel3D does nothing here; make it a direct child of an entity that has a Vehicle3D";
  if (has_solids(world, slot))
    return "Wheel3D is a ray, and does nothing with a body or a collider on it or below it; remove that";
  return NULL;
}

static void warn_once(TbWorld *world, int slot, const char *fault, const char **last) {
  if (fault && fault != *last) tb_world_warn(world, slot, "%s", fault);
  *last = fault;
}

static TbBounds measure_chassis(const TbSpace *space, const TbBody *body) {
  TbBounds bounds = TB_NO_BOUNDS;
  tb_each_fixture (index, space, body) {
    const TbFixture *fixture = tb_fixture(space, index);
    if (!fixture->is_sensor)
      bounds = tb_bounds_union(bounds, tb_bounds_place(fixture->placed.geometry->bounds, fixture->local));
  }
  return (TbBounds){tb_vector_out(space, bounds.low), tb_vector_out(space, bounds.high)};
}

// Returns its slot, or TB_NONE if the world has no room.
static int add_wheel(TbWorld *world, int car, const char *name, TbText *why) {
  int slot = tb_record_create(world, car, why);
  if (slot == TB_NONE) return TB_NONE;
  const TbRecord *parent = tb_record(world, car);
  TbText id = {0};
  if (parent->id && !parent->id_is_generated) {
    tb_text_append(&id, "%s/%s", parent->id, name);
    tb_record_name(world, slot, id.items, why); // if the id is taken, it goes without
  }
  tb_array_free(&id);
  tb_record_add_trait(world, slot, TB_WHEEL_3D, why);
  if (tb_record_trait(parent, TB_RENDERABLE_3D)) tb_record_add_trait(world, slot, TB_RENDERABLE_3D, why);
  return slot;
}

static double fit_length(double length) { return tb_clamp(length, 1e-6, TB_MAX_SIZE); }

static void add_four_wheels(TbWorld *world, int car) {
  static const char *const names[] = {"frontLeft", "frontRight", "rearLeft", "rearRight"};
  const TbSpace *space = tb_space(world, 3);
  TbBounds bounds = measure_chassis(space, tb_body(space, tb_link(world, car)->body));
  TbVec3 center = tb_lerp(bounds.low, bounds.high, 0.5), half = tb_sub(bounds.high, center);
  TbFrame frame = {TB_ZERO, TB_NO_ROTATION, tb_frame_in_world(world, car).scale};
  TbVec3 stretch = tb_highest(tb_abs(frame.scale), tb_splat(1e-9));
  double radius = 0.2 * tb_max(half.x, half.z);
  for (int i = 0; i < TB_COUNT(names); i++) {
    int slot = add_wheel(world, car, names[i], tb_world_new_error(world));
    if (slot == TB_NONE) {
      tb_world_warn(world, car, "cannot be given wheels: %s", tb_world_error(world));
      return;
    }
    bool is_front = i < 2;
    TbVec3 offset = {i % 2 ? half.x : -half.x, 0.7 * radius - half.y, (is_front ? -0.65 : 0.65) * half.z};
    TbPose mount = {tb_add(center, offset), TB_NO_ROTATION};
    tb_placement_jump(world, slot)->position = tb_frame_localize(frame, mount).position;
    TbWheel *wheel = tb_record_trait(tb_record(world, slot), TB_WHEEL_3D);
    wheel->radius = wheel->rest_length = fit_length(radius / stretch.y);
    wheel->travel = fit_length(0.8 * wheel->radius);
    wheel->is_steered = is_front;
    // With more grip behind, a car that is asked too much runs wide instead of spinning.
    if (!is_front) wheel->grip *= 1.25;
  }
}

static void prepare_vehicle(TbWorld *world, int slot) {
  TbVehicle *vehicle = tb_record_trait(tb_record(world, slot), TB_VEHICLE_3D);
  const char *fault = find_vehicle_fault(world, slot);
  warn_once(world, slot, fault, &vehicle->last_warning);
  if (fault) {
    vehicle->speed = vehicle->wheels_on_ground = 0;
    vehicle->was_driven = false;
  }
  if (fault || !vehicle->auto_wheels) return;
  vehicle->auto_wheels = false;
  tb_each_child (child, world, slot) {
    if (tb_record_trait(tb_record(world, child), TB_WHEEL_3D)) return;
  }
  add_four_wheels(world, slot);
}

static void prepare_wheel(TbWorld *world, int slot) {
  TbWheel *wheel = tb_record_trait(tb_record(world, slot), TB_WHEEL_3D);
  warn_once(world, slot, find_wheel_fault(world, slot), &wheel->last_warning);
  if (wheel->last_warning) wheel->has_contact = false;
  if (wheel->last_warning || wheel->has_mount) return;
  wheel->mount = tb_placement_jump(world, slot)->position;
  wheel->has_mount = true;
}

void tb_vehicles_prepare(TbWorld *world) {
  tb_array_each (entry, &world->with_trait[TB_VEHICLE_3D].entries) {
    if (entry->entity) prepare_vehicle(world, tb_slot_of(entry->entity));
  }
  tb_array_each (entry, &world->with_trait[TB_WHEEL_3D].entries) {
    if (entry->entity) prepare_wheel(world, tb_slot_of(entry->entity));
  }
  tb_reconcile(world);
}

bool tb_car_gather(TbCar *car, TbEntity entity) {
  if (!entity) return false;
  TbWorld *world = car->space->world;
  car->slot = tb_slot_of(entity);
  car->vehicle = tb_record_trait(tb_record(world, car->slot), TB_VEHICLE_3D);
  if (car->vehicle->last_warning) return false;
  car->body = tb_link(world, car->slot)->body;
  car->scale = tb_frame_in_world(world, car->slot).scale;
  car->tyres.count = 0;
  double meters = tb_length_in(car->space, tb_max(fabs(car->scale.y), 1e-9));
  tb_each_child (child, world, car->slot) {
    TbWheel *wheel = tb_record_trait(tb_record(world, child), TB_WHEEL_3D);
    if (!wheel || wheel->last_warning) continue;
    tb_array_push(&car->tyres,
                  (TbTyre){wheel, child, tb_vector_in(car->space, tb_times(wheel->mount, car->scale)),
                           wheel->radius * meters, wheel->rest_length * meters,
                           tb_min(wheel->travel, wheel->rest_length) * meters, .ground = TB_NONE});
  }
  return true;
}
