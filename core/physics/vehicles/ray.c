// The ground under a car's wheels.
#include "physics/contacts/filter.h"
#include "physics/queries/query.h"
#include "physics/vehicles/vehicle.h"

// A surface that faces the suspension less than this is a wall, which is for the chassis to meet.
#define LEAST_FACING 0.3
// Ground with this much friction, the default, gives a tyre all its grip.
#define FULL_FRICTION 0.5

typedef struct Probe {
  const TbCar *car;
  TbSweep sweep;
  const TbFixture *ground;
  TbImpact impact;
} Probe;

static bool can_stand_on(const TbCar *car, const TbFixture *ground) {
  if (ground->is_sensor) return false;
  tb_each_fixture (index, car->space, tb_chassis(car)) {
    const TbFixture *own = tb_fixture(car->space, index);
    if (!own->is_sensor && tb_fixtures_collide(car->space, own, ground)) return true;
  }
  return false;
}

static void visit(void *context, int index) {
  Probe *probe = context;
  const TbFixture *fixture = tb_fixture(probe->car->space, index);
  TbRay ray = {probe->sweep.origin, probe->sweep.direction, probe->sweep.length};
  TbImpact impact;
  if (!can_stand_on(probe->car, fixture) ||
      tb_fixture_raycast(probe->car->space, fixture, ray, &impact) != TB_CAST_HITS ||
      -tb_dot(impact.normal, ray.direction) < LEAST_FACING)
    return;
  if (probe->ground && impact.distance == ray.length && fixture->serial > probe->ground->serial) return;
  probe->ground = fixture;
  probe->impact = impact;
  probe->sweep.length = impact.distance;
}

static void cast(const TbCar *car, TbTyre *tyre) {
  TbVec3 up = tb_car_axis(car, 1);
  double reach = tyre->rest_length + tyre->radius;
  Probe probe = {car, .sweep = {tb_pose_apply(tb_body_pose(tb_chassis(car)), tyre->mount), tb_negate(up),
                                TB_ZERO, 2 * reach}};
  tb_tree_sweep(&car->space->static_tree, &probe.sweep, visit, &probe);
  tb_tree_sweep(&car->space->moving_tree, &probe.sweep, visit, &probe);
  if (!probe.ground) return;

  const TbBody *ground = tb_body(car->space, probe.ground->body);
  TbVec3 point = probe.impact.point, normal = probe.impact.normal;
  TbVec3 velocity = tb_velocity_at(&ground->sim, point);
  double compression = reach - probe.impact.distance;
  // Rays see a kinematic body at its target already, and the car is still a step behind. Hence the long ray.
  if (ground->has_target) {
    TbVec3 travel = tb_sub(
        point, tb_pose_apply(ground->extras->other_pose, tb_pose_unapply(tb_body_pose(ground), point)));
    velocity = tb_limit(tb_scale(travel, 1 / car->seconds), TB_MAX_SPEED);
    compression -= tb_dot(travel, normal) / tb_dot(up, normal);
  }
  if (compression < 0) return;
  TbVec3 belt = tb_reject(tb_rotate(probe.ground->placed.pose.rotation, tb_axis(0)), normal);
  tyre->ground = probe.ground->body;
  tyre->compression = compression;
  tyre->grip = tyre->wheel->grip * tb_min(probe.ground->friction / FULL_FRICTION, 1);
  tyre->point = tb_add_scaled(probe.sweep.origin, up, compression - reach);
  tyre->normal = normal;
  tyre->ground_velocity = tb_add_scaled(velocity, belt, probe.ground->surface_speed);
}

void tb_car_cast(TbCar *car) {
  tb_array_each (tyre, &car->tyres) cast(car, tyre);
}
