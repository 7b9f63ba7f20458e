#include "physics/bodies/body.h"

#include "physics/bodies/fixture.h"

// A body's mass and inertia are held within these, so that their inverses suit single precision.
#define MIN_MASS 1e-9
#define MAX_MASS 1e15
#define MIN_GYRATION_SQUARED 1e-10

int tb_body_create(TbSpace *space, TbEntity entity) {
  int index = tb_slots_take(space->pools, &space->bodies);
  *tb_body(space, index) = (TbBody){.sim.rotation = TB_NO_ROTATION,
                                    .entity = entity,
                                    .type = TB_STATIC,
                                    .character = TB_NONE,
                                    .first_fixture = TB_NONE,
                                    .next_asleep = TB_NONE};
  return index;
}

TbBodyExtras *tb_body_extras(const TbSpace *space, TbBody *body) {
  if (!body->extras) body->extras = tb_pools_take(space->pools, sizeof *body->extras);
  return body->extras;
}

void tb_body_destroy(TbSpace *space, int index) {
  tb_body_activate(space, index);
  tb_body_deactivate(space, index);
  space->ccd_count -= tb_body(space, index)->has_ccd;
  tb_body(space, index)->entity = TB_NO_ENTITY;
  tb_pooled_free(space->pools, &tb_body(space, index)->joints);
  tb_pools_give_back(space->pools, tb_body(space, index)->extras, sizeof(TbBodyExtras));
  tb_slots_release(space->pools, &space->bodies, index);
}

void tb_body_place(TbSpace *space, int index, TbPose pose) {
  TbBody *body = tb_body(space, index);
  body->origin = pose.position;
  body->sim.rotation = pose.rotation;
  body->sim.center = tb_pose_apply(pose, body->local_center);
  tb_body_orient_inertia(space, body);
  tb_each_fixture (fixture, space, body) tb_fixture_follow(space, tb_fixture(space, fixture), body);
}

void tb_body_orient_inertia(const TbSpace *space, TbBody *body) {
  if (body->type != TB_DYNAMIC) return;
  TbMat3 inertia = body->local_inertia;
  if (space->dimensions == 3) inertia = tb_mat3_rotate(inertia, body->sim.rotation);
  body->sim.inverse_inertia = tb_mat3_invert(inertia, tb_body_free_rotation(body));
}

bool tb_body_is_held(const TbSpace *space, const TbBody *body) {
  tb_each_fixture (fixture, space, body) {
    tb_each_edge (edge, space, tb_fixture(space, fixture)) {
      const TbPair *pair = tb_pair(space, edge / 2);
      if (pair->is_touching && !pair->is_sensor) return true;
    }
  }
  return body->joints.count > 0;
}

static TbMass sum_fixtures(const TbSpace *space, const TbBody *body, bool sensors) {
  TbMass sum = {0};
  tb_each_fixture (index, space, body) {
    const TbFixture *fixture = tb_fixture(space, index);
    if (fixture->is_sensor != sensors) continue;
    sum =
        tb_mass_combine(sum, tb_mass_place(fixture->placed.geometry->mass, fixture->local, fixture->density));
  }
  return sum;
}

// Sensors weigh nothing unless they are all that the body has. With no shape at all, it is a ball of 1 kg.
static TbMass find_mass(const TbSpace *space, const TbBody *body, double wanted) {
  TbMass found = sum_fixtures(space, body, false);
  if (found.mass == 0) found = sum_fixtures(space, body, true);
  if (found.mass == 0) found = (TbMass){1, TB_ZERO, tb_mat3_diagonal(tb_splat(0.1))};
  double mass = tb_clamp(wanted > 0 ? wanted : found.mass, MIN_MASS, MAX_MASS);
  TbMat3 inertia = tb_mat3_scale(found.inertia, mass / found.mass);
  double least = tb_max(mass * MIN_GYRATION_SQUARED, 1e-8 * (inertia.x.x + inertia.y.y + inertia.z.z));
  return (TbMass){mass, found.center, tb_mat3_add(inertia, tb_mat3_diagonal(tb_splat(least)))};
}

static double find_reach(const TbSpace *space, const TbBody *body) {
  double reach = 0;
  tb_each_fixture (index, space, body) {
    const TbFixture *fixture = tb_fixture(space, index);
    TbBounds bounds = tb_shape_rough_bounds(&(TbPlacedShape){fixture->placed.geometry, fixture->local});
    TbVec3 corner = tb_highest(tb_abs(tb_sub(bounds.low, body->local_center)),
                               tb_abs(tb_sub(bounds.high, body->local_center)));
    reach = tb_max(reach, tb_min(tb_length(corner), TB_MAX_SIZE / 1e3));
  }
  return reach;
}

// A sliver is followed as if it were this thick, in metres.
#define LEAST_INNER_RADIUS 4e-4

static void measure_thickness(const TbSpace *space, TbBody *body) {
  double inner_radius = INFINITY, core_reach = 0;
  tb_each_fixture (index, space, body) {
    const TbFixture *fixture = tb_fixture(space, index);
    const TbGeometry *geometry = fixture->placed.geometry;
    if (!fixture->is_sensor)
      inner_radius = tb_min(inner_radius, tb_max(geometry->inner_radius, tb_fixture_skin(space, fixture)));
    double arm = tb_length(tb_sub(fixture->local.position, body->local_center));
    core_reach = tb_max(core_reach, arm + (geometry->kind == TB_SHAPE_BALL ? 0 : geometry->reach));
  }
  body->inner_radius = (float)tb_max(inner_radius, LEAST_INNER_RADIUS);
  body->core_reach = (float)core_reach;
}

static bool differs_by_axis(const TbMat3 *inertia) {
  double mean = (inertia->x.x + inertia->y.y + inertia->z.z) / 3;
  TbMat3 rest = tb_mat3_add(*inertia, tb_mat3_diagonal(tb_splat(-mean)));
  return !tb_within(rest.x, 1e-6 * mean) || !tb_within(rest.y, 1e-6 * mean) ||
         !tb_within(rest.z, 1e-6 * mean);
}

static TbVec3 unlocked(const bool locks[3]) { return tb_vec3(!locks[0], !locks[1], !locks[2]); }

// They are measured from the centre of mass.
static void forget_manifolds(const TbSpace *space, const TbBody *body) {
  tb_each_fixture (fixture, space, body) {
    tb_each_edge (edge, space, tb_fixture(space, fixture)) tb_pair(space, edge / 2)->is_cached = false;
  }
}

void tb_body_update_mass(TbSpace *space, int index, const TbRigidBody *trait) {
  TbBody *body = tb_body(space, index);
  TbMass mass = find_mass(space, body, trait->mass);
  bool dynamic = body->type == TB_DYNAMIC, flat = space->dimensions == 2;
  body->mass = mass.mass;
  body->local_inertia = mass.inertia;
  TbVec3 center = dynamic ? mass.center : TB_ZERO;
  if (!tb_equal(center, body->local_center)) forget_manifolds(space, body);
  body->local_center = center;
  body->reach = find_reach(space, body);
  TbVec3 free_rotation = trait->fixed_rotation ? TB_ZERO : flat ? tb_axis(2) : unlocked(trait->lock_rotation);
  body->free_axes = (uint8_t)(free_rotation.x + 2 * free_rotation.y + 4 * free_rotation.z);
  measure_thickness(space, body);
  body->sim.is_gyroscopic = dynamic && tb_equal(free_rotation, TB_ONES) && differs_by_axis(&mass.inertia);
  TbVec3 free_translation = flat ? tb_vec3(1, 1, 0) : unlocked(trait->lock_translation);
  body->sim.inverse_mass = dynamic ? tb_scale(free_translation, 1 / mass.mass) : TB_ZERO;
  body->sim.inverse_inertia = tb_mat3_diagonal(TB_ZERO);
  tb_body_place(space, index, tb_body_pose(body));
}
