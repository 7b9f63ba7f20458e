// Rays: the trees find the fixtures and their pieces, and the provider tests each piece.
#include "physics/contacts/filter.h"
#include "physics/queries/seams.h"

typedef struct Trace {
  const TbSpace *space;
  const TbSearch *search; // whose seams it must not see, or NULL
  const TbFixture *fixture;
  TbSweep sweep; // in the fixture's own axes
  TbImpact first;
  int inside; // the piece that the ray starts in, or TB_NONE
} Trace;

// The libraries lose precision on a ray that is much longer than it needs to be. Its length also must not
// depend on the hits so far, or their order would reach the last bits.
static TbCastResult cast_at_piece(const Trace *trace, int index, TbVec3 origin, TbVec3 direction,
                                  TbImpact *impact) {
  const TbGeometry *geometry = trace->fixture->placed.geometry;
  TbPlacedPiece placed = tb_shape_piece(&(TbPlacedShape){geometry, TB_ORIGIN}, index);
  TbQuat turn = placed.pose.rotation;
  TbRay ray = {tb_unrotate(turn, origin), tb_unrotate(turn, direction),
               tb_length(origin) + 2 * geometry->reach};
  TbCastResult result =
      trace->space->provider->collision.raycast(trace->space->scratch->backend, &placed.piece, &ray, impact);
  if (result == TB_CAST_HITS) impact->normal = tb_rotate(turn, impact->normal);
  return result;
}

// Most rays land in the middle of a face, where no neighbour need be looked for. The point is in its own
// axes.
static bool may_be_at_edge(const TbPiece *piece, TbVec3 point, int dimensions) {
  const double near = 1e-3;
  if (piece->kind == TB_SHAPE_BOX) {
    TbVec3 room = tb_sub(piece->half_size, tb_abs(point));
    return (room.x < near) + (room.y < near) + (dimensions == 3 && room.z < near) > 1;
  }
  if (piece->kind != TB_SHAPE_CONVEX || piece->face_count > 0) return piece->kind != TB_SHAPE_BALL;
  for (int i = 0; i < piece->count; i++) {
    TbVec3 offset = tb_sub(point, piece->points[i]);
    if (dimensions == 3)
      offset = tb_reject(
          offset, tb_unit_or(tb_sub(piece->points[(i + 1) % piece->count], piece->points[i]), TB_ZERO));
    if (tb_within(offset, near)) return true;
  }
  return false;
}

// The impact is in the fixture's own axes.
static bool mend_hit(const Trace *trace, int index, TbImpact *impact) {
  const TbSearch *search = trace->search;
  const TbFixture *fixture = trace->fixture;
  if (!search || !tb_may_have_seams(fixture)) return true;
  TbPlacedPiece piece = tb_shape_piece(&fixture->placed, index);
  TbVec3 local = tb_add_scaled(trace->sweep.origin, trace->sweep.direction, impact->distance);
  if (search->query->solid && !may_be_at_edge(&piece.piece, local, trace->space->dimensions)) return true;
  TbPose pose = fixture->placed.pose;
  TbImpact mended = {impact->distance, tb_rotate(pose.rotation, impact->normal), tb_pose_apply(pose, local)};
  TbPlacedPiece ray = tb_piece_ball(search->sweep.origin, 0);
  if (!tb_search_mend_hit(search, &(TbStrike){&ray, &piece, fixture, index}, &mended)) return false;
  impact->normal = tb_unrotate(pose.rotation, mended.normal);
  return true;
}

static void trace_piece(void *context, int index) {
  Trace *trace = context;
  TbImpact impact;
  TbCastResult result = cast_at_piece(trace, index, trace->sweep.origin, trace->sweep.direction, &impact);
  if (result == TB_CAST_STARTS_INSIDE) trace->inside = index;
  if (result != TB_CAST_HITS || impact.distance > trace->sweep.length ||
      impact.distance >= trace->first.distance || !mend_hit(trace, index, &impact) ||
      !tb_fixture_faces(trace->fixture, tb_rotate(trace->fixture->placed.pose.rotation, impact.normal)))
    return;
  trace->first = impact;
  trace->sweep.length = impact.distance;
}

// From inside, `first` is the way out.
static void trace_plane(Trace *trace) {
  double up = trace->fixture->placed.geometry->is_flipped ? -1 : 1, height = trace->sweep.origin.y * up;
  if (height < 0) trace->inside = 0;
  TbVec3 normal = {0, height < 0 ? -up : up, 0};
  double closing = -tb_dot(trace->sweep.direction, normal);
  if (closing > 0 && fabs(height) <= closing * trace->sweep.length)
    trace->first = (TbImpact){fabs(height) / closing, normal, TB_ZERO};
}

static Trace trace_fixture(const TbSpace *space, const TbSearch *search, const TbFixture *fixture,
                           TbRay ray) {
  TbPose pose = fixture->placed.pose;
  const TbGeometry *geometry = fixture->placed.geometry;
  Trace trace = {
      space,
      search,
      fixture,
      {tb_pose_unapply(pose, ray.origin), tb_unrotate(pose.rotation, ray.direction), TB_ZERO, ray.length},
      {.distance = INFINITY},
      TB_NONE};
  if (geometry->kind == TB_SHAPE_PLANE)
    trace_plane(&trace);
  else if (geometry->has_parts)
    tb_tree_sweep((TbTree *)&geometry->tree, &trace.sweep, trace_piece, &trace);
  else
    trace_piece(&trace, 0);
  return trace;
}

static TbCastResult raycast(const TbSpace *space, const TbSearch *search, const TbFixture *fixture, TbRay ray,
                            TbImpact *impact) {
  Trace trace = trace_fixture(space, search, fixture, ray);
  if (trace.inside != TB_NONE && !fixture->is_one_way) return TB_CAST_STARTS_INSIDE;
  if (trace.first.distance == INFINITY) return TB_CAST_MISSES;
  *impact = (TbImpact){trace.first.distance, tb_rotate(fixture->placed.pose.rotation, trace.first.normal),
                       tb_add_scaled(ray.origin, ray.direction, trace.first.distance)};
  return TB_CAST_HITS;
}

TbCastResult tb_fixture_raycast(const TbSpace *space, const TbFixture *fixture, TbRay ray, TbImpact *impact) {
  return raycast(space, NULL, fixture, ray, impact);
}

// The way out of a convex piece is the way in from the far side. From there the ray may be in the next piece.
static TbImpact find_way_out(const TbSpace *space, const TbFixture *fixture, TbRay ray) {
  const TbGeometry *geometry = fixture->placed.geometry;
  const double nudge = 1e-6, across = 2 * tb_length(tb_sub(geometry->bounds.high, geometry->bounds.low));
  Trace trace = trace_fixture(space, NULL, fixture, ray);
  TbImpact out = geometry->kind == TB_SHAPE_PLANE ? trace.first : (TbImpact){.distance = -nudge};
  for (int i = 0;
       geometry->kind != TB_SHAPE_PLANE && trace.inside != TB_NONE && i < tb_geometry_piece_count(geometry);
       i++) {
    TbImpact back;
    TbVec3 far = tb_add_scaled(trace.sweep.origin, trace.sweep.direction, across);
    if (cast_at_piece(&trace, trace.inside, far, tb_negate(trace.sweep.direction), &back) != TB_CAST_HITS)
      return (TbImpact){.distance = INFINITY};
    out =
        (TbImpact){out.distance + nudge + tb_max(across - back.distance, 0), tb_negate(back.normal), TB_ZERO};
    trace = trace_fixture(
        space, NULL, fixture,
        (TbRay){tb_add_scaled(ray.origin, ray.direction, out.distance + nudge), ray.direction, 0});
  }
  return (TbImpact){out.distance, tb_rotate(fixture->placed.pose.rotation, out.normal),
                    tb_add_scaled(ray.origin, ray.direction, out.distance)};
}

// The same through all the fixtures of one surface. `fixture` becomes the last of them.
static TbImpact find_way_through(const TbSearch *search, const TbFixture **fixture, TbRay ray) {
  const double nudge = 1e-5;
  TbImpact out = find_way_out(search->space, *fixture, ray);
  while (!search->all && !(*fixture)->is_sensor && out.distance <= ray.length) {
    TbRay beyond = {tb_add_scaled(out.point, ray.direction, nudge), ray.direction, ray.length};
    const TbFixture *next = tb_search_find_holder(search, *fixture, beyond.origin);
    if (!next) break;
    TbImpact farther = find_way_out(search->space, next, beyond);
    if (farther.distance < 0) break;
    farther.distance += out.distance + nudge;
    out = farther;
    *fixture = next;
  }
  return out;
}

static void visit(void *context, int index) {
  TbSearch *search = context;
  const TbFixture *fixture = tb_fixture(search->space, index);
  tb_prefetch(fixture, offsetof(TbFixture, serial));
  tb_prefetch(fixture->placed.geometry, offsetof(TbGeometry, bounds));
  TbRay ray = {search->sweep.origin, search->sweep.direction, search->sweep.length};
  TbImpact impact;
  TbCastResult result = tb_search_wants(search, fixture)
                            ? raycast(search->space, search, fixture, ray, &impact)
                            : TB_CAST_MISSES;
  if (result == TB_CAST_STARTS_INSIDE)
    impact = search->query->solid ? (TbImpact){0, tb_negate(ray.direction), ray.origin}
                                  : find_way_through(search, &fixture, ray);
  if (result != TB_CAST_MISSES) tb_search_add_hit(search, fixture, &impact);
}

const TbHitList *tb_query_ray(TbWorld *world, const TbQuery *query, bool all) {
  TbSearch search;
  if (!tb_search_begin(&search, world, query, true)) return NULL;
  const TbProvider *provider = search.space->provider;
  if (!(provider->capabilities & TB_CAN_RAYCAST)) {
    tb_text_append(tb_world_new_error(world),
                   "needs the capability \"raycast\", which the provider \"%s\" lacks", provider->name);
    return NULL;
  }
  search.all = all;
  return tb_search_sweep(&search, visit, &search);
}
