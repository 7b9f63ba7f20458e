// Finding the first thing on a body's path.
#include "physics/contacts/filter.h"
#include "physics/contacts/pair.h"
#include "physics/continuous/flight.h"

// A ball that moves in a line, and holds a shape for the rest of the tick.
static TbSweep capsule_around(const TbPath *path, TbVec3 center, double radius, double from) {
  TbVec3 arm = tb_sub(center, path->origin), travel = tb_scale(path->travel, 1 - from);
  TbPose moved = tb_path_at(path, from);
  double swing = tb_length(path->turn) * (1 - from);
  return (TbSweep){.origin = swing > 1 ? moved.position : tb_pose_apply(moved, arm),
                   .direction = tb_unit_or(travel, tb_axis(0)),
                   .half_size = tb_splat(radius + tb_min(swing, 1) * tb_length(arm) + 3 * TB_SHEET_SKIN),
                   .length = tb_length(travel)};
}

static TbSweep fixture_sweep(const TbFixture *fixture, const TbPath *path, double from) {
  return capsule_around(path, fixture->placed.pose.position, fixture->placed.geometry->reach, from);
}

TbBounds tb_flight_bounds(const TbFixture *fixture, const TbPath *path, double from) {
  TbPlacedShape shape = {fixture->placed.geometry, tb_path_carry(path, fixture->placed.pose, from)};
  double arm = tb_length(tb_sub(fixture->placed.pose.position, path->origin));
  double core = arm + (shape.geometry->kind == TB_SHAPE_BALL ? 0 : shape.geometry->reach);
  TbBounds bounds =
      tb_bounds_grow(tb_shape_rough_bounds(&shape), tb_min(tb_length(path->turn) * (1 - from), 2) * core);
  return tb_bounds_sweep(bounds, tb_scale(path->travel, 1 - from));
}

typedef struct Plot {
  TbSpace *space;
  TbFlight *flight;
  double from;
  TbSweep sweep;
  int own, other;  // fixtures
  bool is_swapped; // `input.a` is a piece of the other
  const TbFixture *target;
  TbToiInput input;
} Plot;

static bool way_out(void *context, const TbPlacedPiece *a, const TbPlacedPiece *b, TbVec3 *normal) {
  const TbSpace *space = context;
  TbRawManifold raw;
  bool is_found = space->provider->collision.collide(space->scratch->backend, a, b, 1e-3, NULL, &raw);
  if (is_found) *normal = raw.normal;
  return is_found;
}

// The ball round its core.
static double core_radius(const TbPlacedPiece *placed, TbVec3 *center) {
  const TbPiece *piece = &placed->piece;
  *center = placed->pose.position;
  if (piece->kind != TB_SHAPE_CONVEX)
    return tb_length(piece->half_size) + piece->radius - tb_piece_padding(piece);
  TbVec3 middle = TB_ZERO;
  double squared = 0;
  for (int i = 0; i < piece->count; i++) middle = tb_add_scaled(middle, piece->points[i], 1.0 / piece->count);
  for (int i = 0; i < piece->count; i++)
    squared = tb_max(squared, tb_length_squared(tb_sub(piece->points[i], middle)));
  *center = tb_pose_apply(placed->pose, middle);
  return sqrt(squared);
}

static bool is_passing(const Plot *plot, const TbToi *toi) {
  const TbSpace *space = plot->space;
  const TbFixture *own = tb_fixture(space, plot->own), *other = tb_fixture(space, plot->other);
  if (!own->is_one_way && !other->is_one_way) return false;
  int pair = tb_map_get(&space->pair_by_fixtures, tb_pair_key(plot->own, plot->other));
  return !tb_fixture_faces(own, toi->normal) || !tb_fixture_faces(other, tb_negate(toi->normal)) ||
         (toi->first_gap < 0 && (pair == TB_NONE || tb_pair(space, pair)->manifold_count == 0));
}

static void try_piece(void *context, const TbPlacedPiece *piece, int index) {
  (void)index;
  Plot *plot = context;
  TbVec3 center;
  plot->input.b.placed = *piece;
  plot->input.b.radius = core_radius(piece, &center);
  plot->input.b.radius += tb_length(tb_sub(center, plot->input.b.path->origin));
  // Riding on what is still costs nothing, whatever its size.
  if (tb_is_zero(plot->input.b.path->turn) && tb_is_zero(plot->input.b.path->travel))
    plot->input.b.radius = INFINITY;
  TbToi toi = tb_time_of_impact(&plot->input);
  if (plot->is_swapped) toi.normal = tb_negate(toi.normal);
  TbCourse *course = &plot->flight->course;
  // The order in which the trees offer fixtures must not matter.
  bool is_first = toi.time < course->toi.time ||
                  (toi.time == course->toi.time && toi.time < INFINITY && plot->other < course->fixtures[1]);
  if (!is_first || is_passing(plot, &toi)) return;
  const TbFlight *other = tb_flight_of(plot->space, tb_fixture(plot->space, plot->other)->body);
  *course =
      (TbCourse){.toi = toi, .fixtures = {plot->own, plot->other}, .other_stamp = other ? other->stamp : 0};
}

static void try_part(void *context, int index) {
  TbPlacedPiece piece = tb_shape_piece(&((Plot *)context)->target->placed, index);
  try_piece(context, &piece, index);
}

// The target's pieces are found where they were at time 0, so the search is widened by how far they may have
// gone.
static void try_against(Plot *plot, const TbPlacedPiece *piece) {
  const TbFixture *target = plot->target;
  const TbPath *path = plot->input.b.path;
  TbVec3 center;
  double radius = core_radius(piece, &center);
  plot->input.a.placed = *piece;
  plot->input.a.radius = radius + tb_length(tb_sub(center, plot->input.a.path->origin));
  TbSweep sweep =
      capsule_around(plot->input.a.path, center, radius + tb_piece_padding(&piece->piece), plot->from);
  double drift = tb_length(tb_sub(path->moved.position, path->origin)) + tb_length(path->travel);
  double angle =
      tb_length(tb_quat_turn_between(TB_NO_ROTATION, path->moved.rotation)) + tb_length(path->turn);
  drift += tb_min(angle, 2) *
           (tb_length(tb_sub(sweep.origin, path->origin)) + sweep.length + sweep.half_size.x + drift);
  sweep.half_size = tb_add(sweep.half_size, tb_splat(drift));
  if (!target->placed.geometry->has_parts) {
    TbBounds bounds = tb_bounds_sweep(tb_bounds_around(sweep.origin, sweep.half_size),
                                      tb_scale(sweep.direction, sweep.length));
    tb_shape_visit(&target->placed, bounds, try_piece, plot);
    return;
  }
  sweep.origin = tb_pose_unapply(target->placed.pose, sweep.origin);
  sweep.direction = tb_unrotate(target->placed.pose.rotation, sweep.direction);
  // The tree was settled when it was made, so searching it changes nothing.
  tb_tree_sweep((TbTree *)&target->placed.geometry->tree, &sweep, try_part, plot);
}

static double swing_of(const TbFixture *fixture, const TbPath *path) {
  double core = fixture->placed.geometry->kind == TB_SHAPE_BALL ? 0 : fixture->placed.geometry->reach;
  return tb_length(path->turn) * (core + tb_length(tb_sub(fixture->placed.pose.position, path->origin)));
}

static void try_fixture(void *context, int index) {
  Plot *plot = context;
  TbSpace *space = plot->space;
  const TbFixture *own = tb_fixture(space, plot->own), *other = tb_fixture(space, index);
  const TbBody *body = tb_body(space, own->body), *other_body = tb_body(space, other->body);
  plot->flight->may_sense |= other->is_sensor;
  if (own->is_sensor || other->is_sensor || (body->type != TB_DYNAMIC && other_body->type != TB_DYNAMIC))
    return;
  if ((!other->is_static && !body->has_ccd && !other_body->has_ccd) ||
      !tb_fixtures_collide(space, own, other))
    return;
  const TbFlight *other_flight = tb_flight_of(space, other->body);
  if (body->type != TB_DYNAMIC && other_flight && other_flight->is_frozen) return;
  TbPath other_path = tb_body_path(space, other->body);
  const TbPath *path = &plot->flight->path;
  double thickness = tb_min(body->type == TB_DYNAMIC ? body->inner_radius : INFINITY,
                            other_body->type == TB_DYNAMIC ? other_body->inner_radius : INFINITY);
  double closing =
      tb_length(tb_sub(path->travel, other_path.travel)) + swing_of(own, path) + swing_of(other, &other_path);
  if (!other->is_static && closing < tb_sweep_threshold(thickness) && plot->flight->stamp == 0) return;

  const TbGeometry *geometry = own->placed.geometry;
  plot->other = index;
  plot->is_swapped = geometry->kind == TB_SHAPE_PLANE ||
                     (other->placed.geometry->kind != TB_SHAPE_PLANE &&
                      tb_geometry_piece_count(geometry) > tb_geometry_piece_count(other->placed.geometry) &&
                      !other->is_static);
  const TbFixture *mover = plot->is_swapped ? other : own;
  plot->target = plot->is_swapped ? own : other;
  plot->input = (TbToiInput){.a.path = plot->is_swapped ? &other_path : path,
                             .b.path = plot->is_swapped ? path : &other_path,
                             .from = plot->from,
                             .skin = tb_fixtures_skin(space, own, other),
                             .most_depth = tb_most_depth(thickness),
                             .way_out = way_out,
                             .context = space};
  for (int i = 0; i < tb_geometry_piece_count(mover->placed.geometry); i++) {
    TbPlacedPiece piece = tb_shape_piece(&mover->placed, i);
    try_against(plot, &piece);
  }
}

static void try_static(void *context, int index) {
  Plot *plot = context;
  plot->flight->is_near_static = true;
  try_fixture(plot, index);
  double time = plot->flight->course.toi.time;
  if (time < 1) plot->sweep.length = tb_length(plot->flight->path.travel) * (time - plot->from) + 1e-3;
}

static void try_moving(Plot *plot, const TbFixture *fixture) {
  TbSpace *space = plot->space;
  TbFlights *flights = &space->scratch->flights;
  TbBounds bounds = tb_flight_bounds(fixture, &plot->flight->path, plot->from);
  flights->found.count = 0;
  tb_tree_find_overlaps(&flights->tree, tb_box_from(bounds), &flights->found);
  int flying = flights->found.count;
  tb_tree_find_overlaps(&space->moving_tree, tb_box_from(tb_bounds_grow(bounds, TB_CREEP)), &flights->found);
  for (int i = 0; i < flights->found.count; i++) {
    int index = flights->found.items[i];
    if (i < flying || !tb_flight_of(space, tb_fixture(space, index)->body)) try_fixture(plot, index);
  }
}

void tb_flight_plot(TbSpace *space, TbFlight *flight, double from, bool meets_moving) {
  const TbBody *body = tb_body(space, flight->body);
  Plot plot = {.space = space, .flight = flight, .from = from};
  flight->course.toi.time = INFINITY;
  tb_each_fixture (index, space, body) {
    const TbFixture *fixture = tb_fixture(space, plot.own = index);
    flight->may_sense |= fixture->is_sensor;
    plot.sweep = fixture_sweep(fixture, &flight->path, from);
    if (flight->is_fast || body->has_ccd) tb_tree_sweep(&space->static_tree, &plot.sweep, try_static, &plot);
    if (meets_moving) try_moving(&plot, fixture);
  }
}
