// One impact that continuous collision has found.
#include "physics/contacts/filter.h"
#include "physics/contacts/pair.h"
#include "physics/contacts/seams.h"
#include "physics/continuous/flight.h"
#include "physics/shapes/meeting.h"
#include "physics/solver/gyroscope.h"

#define NEAR 1e-3 // metres within which a point is part of the impact

typedef struct Strike {
  TbSpace *space;
  double time;
  TbPath paths[2];
  TbSolverBody bodies[2]; // as they are at that time
  const TbFixture *fixtures[2];
  TbContactMaterial material;
  double skin;
  bool skips_seams;
} Strike;

static TbSolverBody body_at(const TbSpace *space, int index, const TbPath *path, double time) {
  TbSolverBody body = tb_body(space, index)->sim;
  const TbFlight *flight = tb_flight_of(space, index);
  TbPose moved = tb_path_at(path, time);
  body.center = moved.position;
  if (flight && flight->is_frozen) return (TbSolverBody){.center = moved.position};
  if (!flight || !body.is_gyroscopic) return body;
  body.inverse_inertia = tb_mat3_rotate(body.inverse_inertia, flight->spin_rotation);
  tb_gyroscope_reorient(&body, tb_quat_multiply(moved.rotation, tb_quat_inverse(flight->spin_rotation)));
  return body;
}

static void add_point(Strike *strike, TbVec3 normal, TbRawPoint point) {
  const TbSpace *space = strike->space;
  TbSolverBody *a = &strike->bodies[0], *b = &strike->bodies[1];
  TbImpactRow row =
      tb_impact_row(a, b, normal, tb_sub(point.position, a->center), tb_sub(point.position, b->center));
  row.friction = strike->material.friction;
  row.surface_velocity = tb_sub(tb_fixture_surface_velocity(strike->fixtures[1]),
                                tb_fixture_surface_velocity(strike->fixtures[0]));
  // The velocities are those of the tick's end.
  double lag =
      tb_dot(tb_sub(b->acceleration, a->acceleration), normal) * (1 - strike->time) * space->step_seconds;
  double pressure = tb_max(fabs(tb_dot(a->acceleration, normal)), fabs(tb_dot(b->acceleration, normal)));
  if (strike->material.restitution > 0 &&
      lag - tb_impact_row_speed(&row) > tb_bounce_threshold(space->settings.bounce_threshold, pressure))
    tb_impact_row_bounce(&row, strike->material.restitution, lag);
  tb_array_push(&space->scratch->flights.rows, row);
  tb_array_push(&space->scratch->flights.gaps, point.separation - strike->skin);
}

static void add_points(void *context, const TbPlacedPiece *a, int index_a, const TbPlacedPiece *b,
                       int index_b) {
  (void)index_a;
  Strike *strike = context;
  TbSpace *space = strike->space;
  const TbFixture *const *fixtures = strike->fixtures;
  TbRawManifold raw;
  if (!space->provider->collision.collide(space->scratch->backend, a, b, NEAR + strike->skin, NULL, &raw) ||
      !tb_fixture_faces(fixtures[0], raw.normal) || !tb_fixture_faces(fixtures[1], tb_negate(raw.normal)))
    return;
  for (const TbRawPoint *point = raw.points; point < raw.points + raw.count; point++) {
    TbVec3 on_other = tb_add_scaled(point->position, raw.normal, point->separation / 2);
    if (!strike->skips_seams ||
        !tb_is_on_seam(space, fixtures[1], index_b, on_other, tb_negate(raw.normal), fixtures[0]))
      add_point(strike, raw.normal, *point);
  }
}

static TbPlacedShape shape_at(const Strike *strike, int side) {
  const TbPlacedShape *shape = &strike->fixtures[side]->placed;
  return (TbPlacedShape){shape->geometry, tb_path_carry(&strike->paths[side], shape->pose, strike->time)};
}

static void meet(Strike *strike, const TbFixture *own) {
  strike->fixtures[0] = own;
  strike->material = tb_fixtures_material(own, strike->fixtures[1]);
  strike->skin = tb_fixtures_skin(strike->space, own, strike->fixtures[1]);
  TbPlacedShape a = shape_at(strike, 0), b = shape_at(strike, 1);
  tb_shapes_visit(&a, TB_ZERO, &b, NEAR + strike->skin, add_points, strike);
}

// All of the body's fixtures, so that a table lands on both its legs.
static void gather(Strike *strike, const TbCourse *course) {
  TbSpace *space = strike->space;
  const TbFixture *own = tb_fixture(space, course->fixtures[0]), *other = strike->fixtures[1];
  TbFlights *flights = &space->scratch->flights;
  flights->rows.count = flights->gaps.count = 0;
  // Once it has come as deep as it may, even a seam must stop it.
  strike->skips_seams = other->is_static && course->toi.is_on_surface;
  meet(strike, own);
  strike->skips_seams = true;
  for (int index = tb_body(space, own->body)->first_fixture; other->is_static && index != TB_NONE;
       index = tb_fixture(space, index)->next) {
    const TbFixture *fixture = tb_fixture(space, index);
    if (fixture != own && !fixture->is_sensor && tb_fixtures_collide(space, fixture, other))
      meet(strike, fixture);
  }
}

static void report(TbSpace *space, const TbCourse *course, const TbSolverBody before[2]) {
  const TbFlights *flights = &space->scratch->flights;
  const TbImpactRow *rows = flights->rows.items;
  TbVec3 anchors[2] = {TB_ZERO, TB_ZERO}, velocities[2];
  double impulse = 0;
  for (int i = 0; i < flights->rows.count; i++) {
    impulse += rows[i].impulse;
    for (int side = 0; side < 2; side++)
      anchors[side] = tb_lerp(anchors[side], rows[i].anchors[side], 1.0 / (i + 1));
  }
  for (int side = 0; side < 2; side++)
    velocities[side] = tb_add(before[side].velocity, tb_cross(before[side].spin, anchors[side]));
  tb_pair_report_hit(space, course->fixtures[0], course->fixtures[1],
                     &(TbPairHit){.point = tb_add(before[0].center, anchors[0]),
                                  .normal = rows->jacobian.linear[1],
                                  .relative_velocity = tb_sub(velocities[1], velocities[0]),
                                  .impulse = impulse});
}

// A path also holds what pushed the body out of errors, which is no velocity. So it is kept out of the
// surface apart.
static void keep_paths_out(Strike *strike, double most_depth) {
  const TbFlights *flights = &strike->space->scratch->flights;
  for (int side = 0; side < 2; side++) {
    strike->bodies[side].velocity = strike->paths[side].travel;
    strike->bodies[side].spin = strike->paths[side].turn;
  }
  for (int i = 0; i < flights->rows.count; i++)
    flights->rows.items[i].goal = tb_max(-flights->gaps.items[i] - most_depth / 2, 0);
  tb_impact_project(flights->rows.items, flights->rows.count);
}

void tb_flight_strike(TbSpace *space, TbFlight *a, TbFlight *b) {
  const TbCourse *course = &a->course;
  TbFlight *flights[2] = {a, b};
  Strike strike = {
      .space = space, .time = course->toi.time, .fixtures[1] = tb_fixture(space, course->fixtures[1])};
  double thickness = INFINITY;
  for (int side = 0; side < 2; side++) {
    int body = tb_fixture(space, course->fixtures[side])->body;
    strike.paths[side] = tb_body_path(space, body);
    strike.bodies[side] = body_at(space, body, &strike.paths[side], strike.time);
    if (tb_body(space, body)->type == TB_DYNAMIC)
      thickness = tb_min(thickness, tb_body(space, body)->inner_radius);
    if (tb_body(space, body)->type != TB_DYNAMIC || flights[side]->is_frozen) flights[side] = NULL;
  }
  gather(&strike, course);
  TbFlights *scratch = &space->scratch->flights;
  TbSolverBody before[2] = {strike.bodies[0], strike.bodies[1]};
  if (scratch->rows.count > 0) {
    tb_impact_solve(scratch->rows.items, scratch->rows.count);
    report(space, course, before);
  }
  for (int side = 0; side < 2; side++) {
    if (!flights[side]) continue;
    const TbSolverBody *after = &strike.bodies[side];
    TbSolverBody *sim = &tb_body(space, flights[side]->body)->sim;
    TbPath *path = &strike.paths[side];
    flights[side]->was_driven |= !strike.fixtures[1 - side]->is_static ||
                                 strike.fixtures[0]->surface_speed != 0 ||
                                 strike.fixtures[1]->surface_speed != 0;
    flights[side]->turned += path->turn.z * (strike.time - path->start);
    path->moved = tb_path_at(path, strike.time);
    path->start = strike.time;
    path->travel =
        tb_add_scaled(path->travel, tb_sub(after->velocity, before[side].velocity), space->step_seconds);
    path->turn = tb_scale(after->spin, space->step_seconds);
    sim->velocity = after->velocity;
    sim->spin = after->spin;
    flights[side]->spin_rotation = path->moved.rotation;
  }
  keep_paths_out(&strike, tb_most_depth(thickness));
  for (int side = 0; side < 2; side++) {
    if (!flights[side]) continue;
    flights[side]->path = strike.paths[side];
    flights[side]->path.travel = strike.bodies[side].velocity;
    flights[side]->path.turn = strike.bodies[side].spin;
  }
}
