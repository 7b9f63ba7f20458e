// Explosions: each body in sight of one gains a velocity away from it.
#include "tumble/fields.h"

#include "physics/characters/character.h"
#include "physics/queries/query.h"
#include "physics/state/units.h"

// A blast that is on or in a wall is seen from this far outside it, in metres.
#define CLEARANCE 0.002

// The nearest point of a collider that is in sight.
typedef struct Reached {
  int body;
  uint64_t serial; // of the collider
  double distance;
  TbVec3 point;
} Reached;

typedef struct Blast {
  TbSearch search, wall_search;
  TbVec3 origin, eye;
  double radius;
  bool through_walls;
  Reached nearest; // of the collider that is being looked at
} Blast;

static bool can_be_thrown(const TbBody *body) {
  return body->type == TB_DYNAMIC || body->character != TB_NONE;
}

static bool is_wall(const Blast *blast, const TbFixture *fixture) {
  return !can_be_thrown(tb_body(blast->search.space, fixture->body)) &&
         tb_search_wants(&blast->wall_search, fixture);
}

static void step_out_of(void *context, const TbPlacedPiece *wall, int index) {
  (void)index;
  Blast *blast = context;
  const TbSpace *space = blast->search.space;
  TbPlacedPiece eye = tb_piece_ball(blast->eye, CLEARANCE);
  TbRawManifold raw = {0};
  if (space->provider->collision.collide(space->scratch->backend, wall, &eye, 0, NULL, &raw))
    blast->eye = tb_add_scaled(blast->eye, raw.normal, -tb_min(tb_raw_manifold_separation(&raw), 0));
}

static void place_eye(Blast *blast) {
  TbSpace *space = blast->search.space;
  TbBounds bounds = tb_bounds_around(blast->origin, tb_splat(CLEARANCE));
  blast->eye = blast->origin;
  tb_space_find_neighbours(space, bounds);
  tb_array_sort(&space->scratch->neighbours, tb_ints_compare);
  tb_array_each (index, &space->scratch->neighbours) {
    const TbFixture *fixture = tb_fixture(space, *index);
    if (is_wall(blast, fixture)) tb_shape_visit(&fixture->placed, bounds, step_out_of, blast);
  }
}

// A wall that is hit ends the sweep.
static void look_past(void *context, int index) {
  Blast *blast = context;
  TbSweep *sweep = &blast->wall_search.sweep;
  const TbFixture *fixture = tb_fixture(blast->search.space, index);
  TbImpact impact;
  if (sweep->length > 0 && is_wall(blast, fixture) &&
      tb_fixture_raycast(blast->search.space, fixture,
                         (TbRay){sweep->origin, sweep->direction, sweep->length}, &impact) == TB_CAST_HITS)
    sweep->length = 0;
}

static bool is_in_sight(Blast *blast, TbVec3 point) {
  TbVec3 way = tb_sub(point, blast->eye);
  if (blast->through_walls || tb_length(way) <= CLEARANCE) return true;
  blast->wall_search.sweep = (TbSweep){blast->eye, tb_unit_or(way, TB_ZERO), TB_ZERO, tb_length(way)};
  tb_search_sweep(&blast->wall_search, look_past, blast);
  return blast->wall_search.sweep.length > 0;
}

static void try_point(Blast *blast, TbVec3 point, TbVec3 seen) {
  double distance = tb_length(tb_sub(point, blast->origin));
  if (distance >= blast->nearest.distance || !is_in_sight(blast, seen)) return;
  blast->nearest.distance = distance;
  blast->nearest.point = point;
}

// Its nearest point, else its middle or an edge that shows past a wall. A body rests a little way into a
// wall, so each point is looked for somewhat inside it.
static void look_at(void *context, const TbPlacedPiece *piece, int index) {
  (void)index;
  Blast *blast = context;
  int dimensions = blast->search.space->dimensions;
  TbPlacedPiece origin = tb_piece_ball(blast->origin, 0);
  TbVec3 middle = tb_pose_apply(piece->pose, tb_piece_middle(&piece->piece));
  TbSimplex simplex;
  TbGap gap;
  bool is_apart = tb_gjk_separate(&origin, piece, &simplex, &gap) && gap.distance > 0;
  TbVec3 nearest = is_apart ? gap.point : blast->origin;
  try_point(blast, nearest, tb_lerp(nearest, middle, 0.2));
  try_point(blast, middle, middle);
  TbVec3 way = tb_unit_or(tb_sub(middle, blast->origin), tb_axis(0)), aside = tb_perpendicular(way);
  for (int i = 0; i < 2 * (dimensions - 1); i++) {
    TbVec3 out = tb_scale(i < 2 ? aside : tb_cross(way, aside), i % 2 ? 1 : -1);
    TbVec3 edge = tb_add_scaled(tb_piece_support(piece, out), out, tb_piece_padding(&piece->piece));
    try_point(blast, edge, tb_lerp(edge, middle, 0.2));
  }
}

static int by_distance(const void *left, const void *right) {
  const Reached *a = left, *b = right;
  return a->distance != b->distance ? tb_compare(a->distance, b->distance) : tb_compare(a->serial, b->serial);
}

// It is struck at its nearest point, so it spins too. Returns the way that it goes.
static TbVec3 throw_body(const Blast *blast, const Reached *reached, double speed) {
  TbSpace *space = blast->search.space;
  TbBody *body = tb_body(space, reached->body);
  TbSolverBody *sim = &body->sim;
  TbVec3 way = tb_unit_or(tb_sub(sim->center, blast->origin), tb_space_up(space));
  TbVec3 change = tb_scale(way, speed * (1 - reached->distance / blast->radius));
  TbCharacter *controller = body->character == TB_NONE ? NULL : tb_character_controller(space, body);
  if (controller && controller->mass > 0)
    controller->knock = tb_limit(tb_add(controller->knock, tb_vector_out(space, change)), TB_MAX_SPEED);
  if (body->type != TB_DYNAMIC || speed == 0) return way;
  TbRigidBody *trait = tb_body_trait(space, body);
  TbVec3 twist = tb_cross(tb_sub(reached->point, sim->center), tb_scale(change, body->mass));
  trait->velocity = tb_limit(tb_add(trait->velocity, tb_vector_out(space, change)), TB_MAX_SPEED);
  trait->angular_velocity =
      tb_limit(tb_add(trait->angular_velocity, tb_mat3_apply(sim->inverse_inertia, twist)), TB_MAX_SPEED);
  tb_world_mark(space->world, tb_slot_of(body->entity), TB_DIRTY_VELOCITY);
  return way;
}

static void throw_all(Blast *blast, double speed) {
  TbSpace *space = blast->search.space;
  TbBounds bounds = tb_bounds_around(blast->origin, tb_splat(blast->radius));
  TB_ARRAY(Reached) all = {0};
  tb_space_find_neighbours(space, bounds);
  tb_array_each (index, &space->scratch->neighbours) {
    const TbFixture *fixture = tb_fixture(space, *index);
    if (!can_be_thrown(tb_body(space, fixture->body)) || !tb_search_wants(&blast->search, fixture)) continue;
    blast->nearest = (Reached){fixture->body, fixture->serial, blast->radius, TB_ZERO};
    tb_shape_visit(&fixture->placed, bounds, look_at, blast);
    if (blast->nearest.distance < blast->radius) tb_array_push(&all, blast->nearest);
  }
  tb_array_sort(&all, by_distance);
  TbMap thrown = {0};
  tb_array_each (reached, &all) {
    if (tb_map_get(&thrown, (uint64_t)reached->body) != TB_NONE) continue;
    tb_map_put(&thrown, (uint64_t)reached->body, 0);
    TbVec3 point = tb_vector_out(space, reached->point);
    TbHit hit = {tb_body(space, reached->body)->entity, point, point, throw_body(blast, reached, speed),
                 tb_length_out(space, reached->distance)};
    tb_array_push(&space->world->physics->scratch->hits, hit);
  }
  tb_map_free(&thrown);
  tb_array_free(&all);
}

const TbHitList *tb_physics_explode(TbWorld *world, const TbQuery *query, double speed, bool through_walls) {
  Blast blast = {.through_walls = through_walls};
  if (!(query->max_distance >= 0 && query->max_distance <= TB_MAX_SIZE && fabs(speed) <= TB_MAX_SPEED)) {
    tb_text_append(tb_world_new_error(world), "the radius must be from 0 to %g, and the speed from %g to %g",
                   TB_MAX_SIZE, -TB_MAX_SPEED, TB_MAX_SPEED);
    return NULL;
  }
  if (!tb_search_begin(&blast.search, world, query, false)) return NULL;
  TbSpace *space = blast.search.space;
  TbQuery walls = *query;
  walls.layers = UINT32_MAX;
  walls.sensors = false;
  blast.wall_search = (TbSearch){.space = space, .query = &walls};
  blast.origin = blast.search.sweep.origin;
  blast.radius = blast.search.sweep.length;
  place_eye(&blast);
  throw_all(&blast, tb_length_in(space, speed));
  TbSpaceScratch *scratch = space->scratch;
  scratch->blasts[scratch->blast_count++ % TB_COUNT(scratch->blasts)] =
      (TbBlastMark){tb_direction_in(space, query->origin), query->max_distance, world->tick};
  return &world->physics->scratch->hits;
}

bool tb_physics_blast(const TbWorld *world, int dimensions, int index, TbBlastView *view) {
  const TbSpaceScratch *scratch = world->physics->spaces[dimensions == 3].scratch;
  if (index < 0 || index >= TB_COUNT(scratch->blasts) || index >= scratch->blast_count) return false;
  const TbBlastMark *mark = &scratch->blasts[(scratch->blast_count - 1 - index) % TB_COUNT(scratch->blasts)];
  *view = (TbBlastView){mark->origin, mark->radius, (double)(world->tick - mark->tick) * world->tick_length};
  return true;
}
