// Conservative advancement on a separating axis. The gap along any axis is at most the true one, so the
// pieces can go on until it closes along the last axis, and only then need a new one. The axis rides on one
// of them, a, so that a long face that turns keeps its own normal.
#include "physics/shapes/time_of_impact.h"

enum { MOST_AXES = 40, MOST_SAMPLES = 4096, MOST_BISECTIONS = 40 };
#define SURFACE 2e-4 // the gap at which they touch, in metres

typedef struct Search {
  const TbToiInput *input;
  const TbSweptPiece *a, *b;
  double speed, acceleration; // the most that a point of b has, as a sees it
  TbVec3 axis;                // in a's own axes
  double height;              // of a along it, with both paddings
  int samples;
} Search;

static TbPlacedPiece place(const TbSweptPiece *swept, double time) {
  return (TbPlacedPiece){swept->placed.piece, tb_path_carry(swept->path, swept->placed.pose, time)};
}

static double gap_between(const Search *search, TbPose a, const TbPlacedPiece *b) {
  TbVec3 normal = tb_rotate(a.rotation, search->axis);
  return tb_dot(tb_sub(tb_piece_support(b, tb_negate(normal)), a.position), normal) - search->height;
}

static double gap_at(const Search *search, double time) {
  TbPlacedPiece b = place(search->b, time);
  return gap_between(search, tb_path_carry(search->a->path, search->a->placed.pose, time), &b);
}

// Takes the best axis at a time, and returns the gap along it.
static double choose_axis(Search *search, double time, TbVec3 *normal) {
  TbPlacedPiece a = place(search->a, time), b = place(search->b, time);
  TbSimplex simplex;
  TbGap gap;
  bool is_apart = tb_gjk_separate(&a, &b, &simplex, &gap);
  // Cores that all but touch give a poor normal.
  double between_cores = gap.distance + tb_piece_padding(&a.piece) + tb_piece_padding(&b.piece);
  *normal = gap.normal;
  if ((!is_apart || between_cores < 1e-6) &&
      !search->input->way_out(search->input->context, &a, &b, normal) && !is_apart)
    *normal = tb_unit_or(tb_sub(b.pose.position, a.pose.position), tb_axis(1));
  search->axis = tb_unrotate(a.pose.rotation, *normal);
  search->height = tb_dot(tb_piece_local_support(&a.piece, search->axis), search->axis) +
                   tb_piece_padding(&a.piece) + tb_piece_padding(&b.piece) + search->input->skin;
  return gap_between(search, a.pose, &b);
}

// The last time between two at which the gap is still within `tolerance` above `target`.
static double find_crossing(const Search *search, double early, double early_gap, double late,
                            double late_gap, double target, double tolerance) {
  for (int i = 0; i < MOST_BISECTIONS && early_gap > target + tolerance; i++) {
    double share = i % 2 ? 0.5 : (early_gap - target - tolerance / 2) / (early_gap - late_gap);
    double time = early + (late - early) * share, gap = gap_at(search, time);
    *(gap >= target ? &early : &late) = time;
    *(gap >= target ? &early_gap : &late_gap) = gap;
  }
  return early;
}

// Between two samples Δ apart, a point dips below the line between them by at most acceleration·Δ² / 8.
static double follow_axis(Search *search, double time, double gap, double target, double tolerance) {
  double stride = sqrt(8 * tb_max(tolerance, SURFACE / 2) / tb_max(search->acceleration, 1e-30));
  while (time < 1) {
    if (search->samples++ > MOST_SAMPLES) return time;
    double next = tb_min(time + tb_max(stride, (gap - target) / search->speed), 1),
           next_gap = gap_at(search, next);
    if (next_gap < target) return find_crossing(search, time, gap, next, next_gap, target, tolerance);
    time = next;
    gap = next_gap;
  }
  return INFINITY;
}

// An axis has been chosen at `time`. Where it runs out of work it stops short, which is safe.
static double advance(Search *search, double time, double gap, double target, double tolerance,
                      TbVec3 *normal) {
  for (int i = 0; i < MOST_AXES && search->samples <= MOST_SAMPLES; i++) {
    time = follow_axis(search, time, gap, target, tolerance);
    if (time == INFINITY) break;
    gap = choose_axis(search, time, normal);
    if (gap <= target + 2 * tolerance) break;
  }
  return time;
}

// In a's turning frame, a point of b has the centripetal and the Coriolis accelerations of both turns.
static Search begin(const TbToiInput *input, bool is_swapped) {
  Search search = {
      .input = input, .a = is_swapped ? &input->b : &input->a, .b = is_swapped ? &input->a : &input->b};
  const TbPath *a = search.a->path, *b = search.b->path;
  double turn_a = tb_length(a->turn), turns = turn_a + tb_length(b->turn),
         travel = tb_length(tb_sub(b->travel, a->travel));
  double distance =
      turn_a == 0
          ? 0
          : tb_length(tb_sub(tb_path_at(b, input->from).position, tb_path_at(a, input->from).position)) +
                travel;
  double swing = turns == 0 ? 0 : turns * search.b->radius;
  search.speed = travel + turn_a * distance + swing + 1e-30;
  search.acceleration = turns * swing + turn_a * (turn_a * distance + 2 * travel);
  return search;
}

TbToi tb_time_of_impact(const TbToiInput *input) {
  bool is_swapped = input->b.radius > input->a.radius;
  Search search = begin(input, is_swapped);
  TbToi toi = {0};
  toi.first_gap = choose_axis(&search, input->from, &toi.normal);
  Search first = search;
  double depth = tb_max(-toi.first_gap, 0), allowance = tb_max((input->most_depth - depth) / 4, 1e-5);
  toi.time = advance(&search, input->from, toi.first_gap, -depth - allowance, allowance / 8, &toi.normal);
  if (toi.time < INFINITY && toi.first_gap > 3 * SURFACE) {
    TbVec3 normal = toi.normal;
    double time = advance(&first, input->from, toi.first_gap, SURFACE / 2, SURFACE / 2, &normal);
    toi.is_on_surface = time <= toi.time;
    if (toi.is_on_surface)
      toi = (TbToi){.time = time, .normal = normal, .first_gap = toi.first_gap, .is_on_surface = true};
  }
  if (is_swapped) toi.normal = tb_negate(toi.normal);
  return toi;
}
