#include "physics/shapes/meeting.h"

typedef struct Meeting {
  const TbPlacedShape *b;
  TbVec3 travel;
  double margin;
  TbMeetingVisitor *visit;
  void *context;
  const TbPlacedPiece *piece_a;
  int index_a;
} Meeting;

static void visit_second(void *context, const TbPlacedPiece *piece, int index) {
  const Meeting *meeting = context;
  meeting->visit(meeting->context, meeting->piece_a, meeting->index_a, piece, index);
}

static void visit_first(void *context, const TbPlacedPiece *piece, int index) {
  Meeting *meeting = context;
  meeting->piece_a = piece;
  meeting->index_a = index;
  TbBounds bounds =
      tb_bounds_sweep(tb_piece_bounds(piece, meeting->b->geometry->dimensions), meeting->travel);
  tb_shape_visit(meeting->b, tb_bounds_grow(bounds, meeting->margin), visit_second, meeting);
}

void tb_shapes_visit(const TbPlacedShape *a, TbVec3 travel, const TbPlacedShape *b, double margin,
                     TbMeetingVisitor *visit, void *context) {
  int planes = (a->geometry->kind == TB_SHAPE_PLANE) + (b->geometry->kind == TB_SHAPE_PLANE);
  if (planes == 0 && !a->geometry->has_parts && !b->geometry->has_parts) {
    TbPlacedPiece first = tb_shape_piece(a, 0), second = tb_shape_piece(b, 0);
    visit(context, &first, 0, &second, 0);
  } else if (planes < 2) {
    Meeting meeting = {.b = b, .travel = travel, .margin = margin, .visit = visit, .context = context};
    TbBounds bounds = tb_bounds_sweep(tb_shape_rough_bounds(b), tb_negate(travel));
    tb_shape_visit(a, tb_bounds_grow(bounds, margin), visit_first, &meeting);
  }
}

typedef struct Distance {
  const TbPlacedPiece *from;
  int except;
  double least;
} Distance;

static void measure(void *context, const TbPlacedPiece *piece, int index) {
  Distance *distance = context;
  if (index != distance->except)
    distance->least = tb_min(distance->least, tb_gjk_distance(distance->from, piece));
}

double tb_shape_distance(const TbPlacedShape *shape, int except, const TbPlacedPiece *piece, double reach) {
  Distance distance = {piece, except, INFINITY};
  tb_shape_visit(shape, tb_bounds_grow(tb_piece_bounds(piece, shape->geometry->dimensions), reach), measure,
                 &distance);
  return distance.least <= reach ? distance.least : INFINITY;
}

static void note_overlap(void *context, const TbPlacedPiece *a, int index_a, const TbPlacedPiece *b,
                         int index_b) {
  (void)index_a, (void)index_b;
  bool *overlap = context;
  *overlap = *overlap || tb_gjk_distance(a, b) <= 0;
}

bool tb_shapes_overlap(const TbPlacedShape *a, const TbPlacedShape *b) {
  bool overlap = false;
  tb_shapes_visit(a, TB_ZERO, b, 0, note_overlap, &overlap);
  return overlap;
}

typedef struct Cast {
  TbVec3 direction;
  double length;
  TbImpact first;
  bool starts_inside;
  TbImpactSieve *sift; // or NULL
  void *context;
} Cast;

static void cast_piece(void *context, const TbPlacedPiece *a, int index_a, const TbPlacedPiece *b,
                       int index_b) {
  (void)index_a;
  Cast *cast = context;
  TbImpact impact;
  TbCastResult result =
      tb_gjk_cast(a, cast->direction, tb_min(cast->length, cast->first.distance), 0, b, &impact);
  cast->starts_inside |= result == TB_CAST_STARTS_INSIDE;
  if (result == TB_CAST_HITS && impact.distance < cast->first.distance &&
      (!cast->sift || cast->sift(cast->context, a, b, index_b, &impact)))
    cast->first = impact;
}

// An endless cast must end before pieces can be gathered along it.
static double useful_length(const TbPlacedShape *mover, TbVec3 direction, const TbPlacedShape *target) {
  TbBounds from = tb_shape_rough_bounds(mover);
  if (target->geometry->kind != TB_SHAPE_PLANE) {
    TbBounds both = tb_bounds_union(from, tb_shape_rough_bounds(target));
    return tb_length(tb_sub(both.high, both.low));
  }
  TbVec3 up = tb_rotate(target->pose.rotation, tb_vec3(0, target->geometry->is_flipped ? -1 : 1, 0));
  double height =
      tb_dot(tb_sub(from.low, target->pose.position), up) + tb_length(tb_sub(from.high, from.low));
  return tb_dot(direction, up) < -1e-6 ? tb_max(height, 0) / -tb_dot(direction, up) + 1 : 0;
}

TbCastResult tb_shapes_cast(const TbPlacedShape *mover, TbVec3 direction, double length,
                            const TbPlacedShape *target, TbImpact *impact) {
  return tb_shapes_cast_sifted(mover, direction, length, target, NULL, NULL, impact);
}

TbCastResult tb_shapes_cast_sifted(const TbPlacedShape *mover, TbVec3 direction, double length,
                                   const TbPlacedShape *target, TbImpactSieve *sift, void *context,
                                   TbImpact *impact) {
  Cast cast = {
      direction, tb_min(length, useful_length(mover, direction, target)), {.distance = INFINITY}, false, sift,
      context};
  tb_shapes_visit(mover, tb_scale(direction, cast.length), target, 1e-6, cast_piece, &cast);
  *impact = cast.first;
  return cast.starts_inside               ? TB_CAST_STARTS_INSIDE
         : cast.first.distance < INFINITY ? TB_CAST_HITS
                                          : TB_CAST_MISSES;
}
