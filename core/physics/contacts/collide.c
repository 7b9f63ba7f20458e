// From two fixtures to the raw manifolds where they meet: piece by piece, looking ahead, without seams.
#include "physics/contacts/filter.h"
#include "physics/contacts/pair.h"
#include "physics/contacts/seams.h"
#include "physics/shapes/meeting.h"

// A contact deeper than this is kept even on a seam: the body is inside, and any way out will do.
#define SEAM_DEPTH 0.05
// A body that is less deep than this in a one-way fixture, from its solid side, stands on it.
#define ONE_WAY_DEPTH 0.02

// Shapes that pass each other by less than this before they would touch, in metres, meet where they are
// nearest now.
#define CREEP 1e-3
#define CLEARANCE 1e-4
// How far beyond the margin to look for pieces, at most, so as not to have to look again soon.
#define MOST_RANGE 0.1

typedef struct Meeting {
  TbSpace *space;
  TbCollideScratch *scratch;
  const TbFixture *fixtures[2];
  TbVec3 travel; // of the second, as the first sees it; zero if there is no looking ahead
  bool is_solid;
  double margin;
  bool is_touching;
  TbWarmStart *start; // the pair's, if each shape is one piece; else NULL
  bool is_near;       // they are one piece each, and had a manifold last time
} Meeting;

// Fast pieces would be deep in each other, or through, by the next tick. They get the raw manifold of the
// moment that they meet instead. Widening the margin would do that too, but would also stop pieces that
// merely pass close by.
static bool look_ahead(const Meeting *meeting, const TbPlacedPiece *a, const TbPlacedPiece *b, double ticks,
                       TbWarmStart *start, TbRawManifold *raw) {
  double length = tb_length(meeting->travel);
  TbVec3 direction = tb_scale(meeting->travel, 1 / length);
  TbImpact impact;
  if (tb_gjk_cast_from(start, a, tb_negate(direction), ticks * length, CLEARANCE, b, &impact) != TB_CAST_HITS)
    return false;
  TbPlacedPiece ahead = *b;
  raw->lead = tb_scale(direction, impact.distance);
  ahead.pose.position = tb_add(b->pose.position, raw->lead);
  return meeting->space->provider->collision.collide(meeting->scratch->backend, a, &ahead, TB_CONTACT_MARGIN,
                                                     start, raw);
}

// A manifold across a gap is a wall without end, which would stop pieces that are about to miss each other,
// and give the wrong normal to those that hit farther on.
static bool needs_second_look(const Meeting *meeting, const TbRawManifold *raw) {
  double gap = tb_raw_manifold_separation(raw), closing = -tb_dot(meeting->travel, raw->normal);
  if (meeting->is_touching || gap <= CLEARANCE || TB_FORESIGHT * closing <= gap) return false;
  return tb_length(tb_reject(meeting->travel, raw->normal)) * gap / closing > CREEP;
}

static bool find_manifold(const Meeting *meeting, const TbPlacedPiece *a, const TbPlacedPiece *b,
                          TbRawManifold *raw) {
  TbWarmStart cold = {0}, *start = meeting->start ? meeting->start : &cold;
  bool is_fast = tb_length_squared(meeting->travel) > TB_CONTACT_MARGIN * TB_CONTACT_MARGIN;
  raw->lead = TB_ZERO;
  // A parting axis costs much less than the library's answer, and lasts.
  if (!meeting->is_near && (a->piece.kind != TB_SHAPE_BALL || b->piece.kind != TB_SHAPE_BALL)) {
    TbVec3 axis;
    double gap = tb_gjk_find_parting_axis(start, a, b, meeting->margin, &axis);
    if (gap > 0) {
      TbGap *parting = &meeting->scratch->parting;
      parting->distance = tb_min(parting->distance, gap);
      if (meeting->start) parting->normal = axis;
      return is_fast && gap + tb_dot(meeting->travel, axis) <= CLEARANCE &&
             look_ahead(meeting, a, b, 1, start, raw);
    }
  }
  meeting->scratch->parting.distance = 0;
  if (meeting->space->provider->collision.collide(meeting->scratch->backend, a, b, meeting->margin, start,
                                                  raw))
    return !needs_second_look(meeting, raw) || look_ahead(meeting, a, b, TB_FORESIGHT, start, raw);
  return is_fast && look_ahead(meeting, a, b, 1, start, raw);
}

static bool lies_on_seam(const Meeting *meeting, const TbRawManifold *raw, int side, int piece) {
  const TbFixture *fixture = meeting->fixtures[side];
  if (!fixture->placed.geometry->has_parts && tb_body(meeting->space, fixture->body)->type == TB_DYNAMIC)
    return false;
  TbVec3 outward = side ? tb_negate(raw->normal) : raw->normal;
  for (const TbRawPoint *point = raw->points; point < raw->points + raw->count; point++) {
    TbVec3 position = tb_add_scaled(side ? tb_sub(point->position, raw->lead) : point->position, outward,
                                    -point->separation / 2);
    if (point->separation < -SEAM_DEPTH ||
        !tb_is_on_seam(meeting->space, fixture, piece, position, outward, meeting->fixtures[1 - side]))
      return false;
  }
  return true;
}

static bool is_one_piece(const TbGeometry *geometry) {
  return !geometry->has_parts && geometry->kind != TB_SHAPE_PLANE;
}

// Of the triangles or segments that a shape's box reaches, the ball around it clears many.
static bool is_clear_of(const Meeting *meeting, int side, const TbPlacedPiece *piece) {
  const TbPlacedShape *shape = &meeting->fixtures[side]->placed;
  if (meeting->start || !tb_piece_is_simplex(&piece->piece) || !is_one_piece(shape->geometry)) return false;
  TbPlacedPiece ball = tb_piece_ball(shape->pose.position, shape->geometry->reach);
  return tb_gjk_distance(&ball, piece) > tb_max(tb_max(meeting->scratch->parting.distance, meeting->margin),
                                                tb_length(meeting->travel) + CLEARANCE);
}

static void meet(void *context, const TbPlacedPiece *a, int index_a, const TbPlacedPiece *b, int index_b) {
  const Meeting *meeting = context;
  TbRawManifold raw;
  if (is_clear_of(meeting, 0, b) || is_clear_of(meeting, 1, a) || !find_manifold(meeting, a, b, &raw)) return;
  if (meeting->is_solid ? lies_on_seam(meeting, &raw, 0, index_a) || lies_on_seam(meeting, &raw, 1, index_b)
                        : tb_raw_manifold_separation(&raw) >= 0)
    return;
  double skin =
      meeting->is_solid ? tb_fixtures_skin(meeting->space, meeting->fixtures[0], meeting->fixtures[1]) : 0;
  for (int i = 0; skin > 0 && i < raw.count; i++) raw.points[i].separation -= skin;
  tb_array_push(&meeting->scratch->raw_manifolds, raw);
}

// A body that has entered a one-way fixture passes through until it is clear of it, or on top.
static void pass_one_way(TbRawManifolds *raws, TbPair *pair, const TbFixture *a, const TbFixture *b) {
  bool stood = pair->manifold_count > 0;
  int kept = 0;
  tb_array_each (raw, raws) {
    double separation = tb_raw_manifold_separation(raw) - tb_dot(raw->lead, raw->normal);
    if (tb_fixture_faces(a, raw->normal) && tb_fixture_faces(b, tb_negate(raw->normal)) &&
        (separation > -ONE_WAY_DEPTH || stood || !pair->is_passing))
      raws->items[kept++] = *raw;
  }
  pair->is_passing = kept == 0 && raws->count > 0;
  raws->count = kept;
}

// Half of the pairs in a crowd are only near, and the balls around the two shapes show that quickly.
static bool may_reach(const TbFixture *a, const TbFixture *b, TbVec3 travel) {
  TbVec3 offset = tb_sub(b->placed.pose.position, a->placed.pose.position);
  double nearest_at = -tb_dot(offset, travel) / (tb_length_squared(travel) + 1e-30);
  offset = tb_add_scaled(offset, travel, tb_clamp(nearest_at, 0, 1));
  double reach = a->placed.geometry->reach + b->placed.geometry->reach + TB_CONTACT_MARGIN;
  return tb_box_overlaps(&a->swept, &b->swept) & (tb_length_squared(offset) <= reach * reach);
}

static void visit_pieces(Meeting *meeting, TbPair *pair) {
  const TbPlacedShape *a = &meeting->fixtures[0]->placed, *b = &meeting->fixtures[1]->placed;
  bool was_near = meeting->is_solid ? pair->manifold_count > 0 : pair->is_touching;
  double range = TB_CONTACT_MARGIN;
  if (is_one_piece(a->geometry) && is_one_piece(b->geometry)) {
    meeting->start = &pair->start;
    meeting->is_near = was_near;
    range = INFINITY;
  } else if (meeting->is_solid && !was_near && tb_length(meeting->travel) < TB_CONTACT_MARGIN) {
    // No one axis parts many pieces. But if none is near for some way around, slow shapes can be left alone a
    // while.
    range += tb_min(tb_min(a->geometry->reach, b->geometry->reach) / 4, MOST_RANGE);
  }
  meeting->scratch->parting = (TbGap){.distance = range};
  tb_shapes_visit(a, tb_negate(meeting->travel), b, range, meet, meeting);
}

void tb_pair_collide(TbSpace *space, TbPair *pair, TbCollideScratch *scratch) {
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  Meeting meeting = {.space = space,
                     .scratch = scratch,
                     .fixtures = {a, b},
                     .is_solid = !pair->is_sensor,
                     .margin = pair->is_sensor ? 0 : TB_CONTACT_MARGIN,
                     .is_touching = pair->is_touching};
  TbRawManifolds *raws = &scratch->raw_manifolds;
  raws->count = 0;
  scratch->parting.distance = 0;
  if (meeting.is_solid) {
    TbVec3 travel = tb_pair_travel(space, pair);
    double squared = tb_length_squared(travel);
    if (squared > CREEP * CREEP && squared < TB_LOOK_AHEAD * TB_LOOK_AHEAD) meeting.travel = travel;
  }
  if (may_reach(a, b, meeting.travel)) visit_pieces(&meeting, pair);
  if (meeting.is_solid && (a->is_one_way || b->is_one_way)) pass_one_way(raws, pair, a, b);
  if (raws->count > 1) tb_raw_manifolds_merge(raws, space->dimensions);
}

void tb_pair_find_nearby(TbSpace *space, const TbPair *pair, double margin) {
  const TbFixture *a = tb_fixture(space, pair->fixtures[0]), *b = tb_fixture(space, pair->fixtures[1]);
  Meeting meeting = {.space = space,
                     .scratch = space->scratch->workers,
                     .fixtures = {a, b},
                     .is_solid = true,
                     .margin = margin};
  meeting.scratch->raw_manifolds.count = 0;
  meeting.scratch->parting.distance = 0;
  if (tb_box_overlaps(&a->swept, &b->swept))
    tb_shapes_visit(&a->placed, TB_ZERO, &b->placed, margin, meet, &meeting);
}
