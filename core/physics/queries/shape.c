// Queries with a shape, a point or a box.
#include "physics/bodies/geometry_cache.h"
#include "physics/contacts/filter.h"
#include "physics/queries/seams.h"
#include "physics/shapes/meeting.h"
#include "physics/state/units.h"

typedef struct ShapeSearch {
  TbSearch search;
  TbGeometry *geometry;
  TbPlacedShape placed;
} ShapeSearch;

static bool begin(ShapeSearch *self, TbWorld *world, const TbQuery *query, const TbCollider *shape,
                  bool has_direction) {
  if (!tb_search_begin(&self->search, world, query, has_direction)) return false;
  TbSpace *space = self->search.space;
  TbText *why = tb_world_new_error(world);
  if (shape->shape == TB_SHAPE_PLANE) return tb_text_refuse(why, "the shape cannot be a plane; use a box");
  if (!tb_within(query->angles, TB_MAX_ANGLE))
    return tb_text_refuse(why, "the shape's rx, ry and rz must be finite");
  self->geometry = tb_geometry_take(space, shape, tb_mesh_part_whole(space->world, shape->mesh),
                                    tb_vector_in(space, TB_ONES));
  if (self->geometry->warning) {
    tb_text_append(tb_world_new_error(world),
                   "the shape's points cross, or are too few or in line; mend them");
    tb_geometry_give_back(space, self->geometry);
    return false;
  }
  self->placed = (TbPlacedShape){
      self->geometry,
      tb_pose_in(space, (TbFrame){query->origin, tb_quat_from_angles(query->angles), TB_ONES})};
  self->placed.pose.position = tb_pose_apply(self->placed.pose, tb_vector_in(space, shape->offset));
  return true;
}

typedef struct Target {
  const TbSearch *search;
  const TbFixture *fixture;
} Target;

static bool mend_hit(void *context, const TbPlacedPiece *mover, const TbPlacedPiece *piece, int index,
                     TbImpact *impact) {
  const Target *target = context;
  return !tb_may_have_seams(target->fixture) ||
         tb_search_mend_hit(target->search, &(TbStrike){mover, piece, target->fixture, index}, impact);
}

static void cast_at(void *context, int index) {
  ShapeSearch *self = context;
  TbSearch *search = &self->search;
  const TbFixture *fixture = tb_fixture(search->space, index);
  if (!tb_search_wants(search, fixture)) return;
  TbImpact impact;
  TbVec3 direction = search->sweep.direction;
  TbCastResult result =
      tb_shapes_cast_sifted(&self->placed, direction, search->sweep.length, &fixture->placed, mend_hit,
                            &(Target){search, fixture}, &impact);
  if (result == TB_CAST_STARTS_INSIDE && search->query->solid && !fixture->is_one_way)
    impact = (TbImpact){0, tb_negate(direction), self->placed.pose.position};
  else if (result != TB_CAST_HITS || !tb_fixture_faces(fixture, impact.normal))
    return;
  tb_search_add_hit(search, fixture, &impact);
}

const TbHitList *tb_query_cast(TbWorld *world, const TbQuery *query, const TbCollider *shape) {
  ShapeSearch self;
  if (!begin(&self, world, query, shape, true)) return NULL;
  TbBounds bounds = tb_shape_bounds(&self.placed);
  self.search.sweep.origin = tb_lerp(bounds.low, bounds.high, 0.5);
  self.search.sweep.half_size = tb_scale(tb_sub(bounds.high, bounds.low), 0.5);
  const TbHitList *hits = tb_search_sweep(&self.search, cast_at, &self);
  tb_geometry_give_back(self.search.space, self.geometry);
  return hits;
}

typedef bool Test(const void *context, const TbPlacedShape *shape);

static const TbEntityList *list_within(const TbSearch *search, TbBounds bounds, Test *passes,
                                       const void *context) {
  TbSpace *space = search->space;
  TbWorld *world = space->world;
  world->scratch->list.count = 0;
  tb_space_find_neighbours(space, bounds);
  tb_array_each (index, &space->scratch->neighbours) {
    const TbFixture *fixture = tb_fixture(space, *index);
    if (tb_search_wants(search, fixture) && passes(context, &fixture->placed))
      tb_array_push(&world->scratch->list, fixture->entity);
  }
  return tb_world_order_list(world);
}

static bool overlaps_shape(const void *context, const TbPlacedShape *shape) {
  return tb_shapes_overlap(context, shape);
}

const TbEntityList *tb_query_overlap(TbWorld *world, const TbQuery *query, const TbCollider *shape) {
  ShapeSearch self;
  if (!begin(&self, world, query, shape, false)) return NULL;
  const TbEntityList *list =
      list_within(&self.search, tb_shape_bounds(&self.placed), overlaps_shape, &self.placed);
  tb_geometry_give_back(self.search.space, self.geometry);
  return list;
}

static bool holds_point(const void *context, const TbPlacedShape *shape) {
  return tb_shape_distance(shape, TB_NONE, context, 0) <= 0;
}

const TbEntityList *tb_query_point(TbWorld *world, const TbQuery *query) {
  TbSearch search;
  if (!tb_search_begin(&search, world, query, false)) return NULL;
  TbPlacedPiece point = tb_piece_ball(search.sweep.origin, 0);
  return list_within(&search, tb_bounds_around(search.sweep.origin, TB_ZERO), holds_point, &point);
}

static bool bounds_overlap(const void *context, const TbPlacedShape *shape) {
  return tb_bounds_overlap(*(const TbBounds *)context, tb_shape_bounds(shape));
}

const TbEntityList *tb_query_bounds(TbWorld *world, const TbQuery *query, const TbVec3 *corner) {
  TbSearch search;
  if (!tb_search_begin(&search, world, query, false)) return NULL;
  if (!tb_within(*corner, TB_MAX_POSITION)) {
    tb_text_append(tb_world_new_error(world), "the corners must be from %g to %g on each axis",
                   -TB_MAX_POSITION, TB_MAX_POSITION);
    return NULL;
  }
  TbVec3 first = search.sweep.origin, second = tb_vector_in(search.space, *corner);
  TbBounds bounds = {tb_lowest(first, second), tb_highest(first, second)};
  return list_within(&search, bounds, bounds_overlap, &bounds);
}
