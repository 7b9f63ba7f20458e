#include "physics/paths/barriers.h"

#include <limits.h>

#define LEAST_CLEARANCE 5e-4 // closes the seam between two tiles

enum { MOST_ARC_STEPS = 1024 };

static double clearance_of(const TbBarriers *barriers) {
  return tb_max(barriers->clearance, LEAST_CLEARANCE);
}

// How far the polygon that stands for a rounded corner may lie outside the arc.
static double excess_of(double clearance, double radius) {
  return tb_max(0.04 * clearance, tb_clamp(0.005 * radius, LEAST_CLEARANCE, TB_CONTACT_MARGIN / 2));
}

// Anticlockwise. A ball has one point, and a capsule or a segment two.
static int core_of(const TbPlacedPiece *placed, TbVec3 core[TB_MAX_CORNERS]) {
  const TbPiece *piece = &placed->piece;
  TbVec3 half = piece->half_size;
  const TbVec3 box[] = {
      {-half.x, -half.y, 0}, {half.x, -half.y, 0}, {half.x, half.y, 0}, {-half.x, half.y, 0}};
  const TbVec3 axis[] = {{0, piece->kind == TB_SHAPE_BALL ? 0 : -half.y, 0}, {0, half.y, 0}};
  const TbVec3 *points = piece->kind == TB_SHAPE_CONVEX ? piece->points
                         : piece->kind == TB_SHAPE_BOX  ? box
                                                        : axis;
  int given = points == box    ? 4
              : points == axis ? 1 + (piece->kind != TB_SHAPE_BALL)
                               : piece->count,
      count = 0;
  bool is_mirrored = tb_rotate(placed->pose.rotation, tb_axis(2)).z < 0;
  for (int i = 0; i < given; i++) {
    core[count] = tb_pose_apply(placed->pose, points[is_mirrored ? given - 1 - i : i]);
    core[count].z = 0;
    count += count == 0 || !tb_equal(core[count], core[count - 1]);
  }
  return count;
}

static double normal_angle(TbVec3 from, TbVec3 to) { return atan2(from.x - to.x, to.y - from.y); }

static TbVec3 at_angle(double angle) { return tb_vec3(cos(angle), sin(angle), 0); }

static int add_barrier(TbBarriers *barriers, const TbPlacedPiece *placed, double clearance) {
  TbVec3 core[TB_MAX_CORNERS];
  int count = core_of(placed, core);
  double radius = clearance + tb_piece_padding(&placed->piece);
  double widest = tb_min(2 * acos(radius / (radius + excess_of(clearance, radius))), M_PI / 2) + 1e-9;
  widest = tb_max(widest, 2 * M_PI / MOST_ARC_STEPS);
  TbBarrier barrier = {{barriers->corners.count, 0}, TB_NO_BOUNDS, *placed};
  for (int i = 0; i < count; i++) {
    double start = count == 1 ? 0 : normal_angle(core[(i + count - 1) % count], core[i]);
    double turn = count == 1   ? 2 * M_PI
                  : count == 2 ? M_PI
                               : normal_angle(core[i], core[(i + 1) % count]) - start;
    turn = tb_max(turn < -1e-6 ? turn + 2 * M_PI : turn, 0);
    int steps = (int)tb_max(ceil(turn / widest), 1);
    double step = turn / steps, reach = radius / cos(step / 2);
    for (int k = 0; k < steps; k++) {
      TbVec3 point = tb_add_scaled(core[i], at_angle(start + (k + 0.5) * step), reach);
      tb_array_push(&barriers->corners, (TbBarrierCorner){point, at_angle(start + (k + 1) * step), TB_NONE});
      barrier.bounds = tb_bounds_union(barrier.bounds, (TbBounds){point, point});
      barrier.corners.count++;
    }
  }
  tb_array_push(&barriers->all, barrier);
  return barriers->all.count - 1;
}

void tb_barriers_release(TbBarriers *barriers) {
  tb_array_free(&barriers->all);
  tb_array_free(&barriers->corners);
  tb_map_free(&barriers->by_piece);
}

static bool reaches_into(const TbBarriers *barriers, const TbBarrier *barrier, TbBounds bounds) {
  for (int i = 0; i < barrier->corners.count; i++) {
    const TbBarrierCorner *corner = &barriers->corners.items[barrier->corners.first + i];
    TbVec3 deepest = {corner->normal.x > 0 ? bounds.low.x : bounds.high.x,
                      corner->normal.y > 0 ? bounds.low.y : bounds.high.y, 0};
    if (tb_dot(corner->normal, tb_sub(deepest, corner->point)) > TB_BARRIER_SLACK) return false;
  }
  return tb_bounds_overlap(barrier->bounds, bounds);
}

typedef struct Gathering {
  TbBarriers *barriers;
  TbBounds bounds;
  int room, fixture;
  TbInts *found;
} Gathering;

typedef bool Visitor(Gathering *gathering, int item);

// Unlike the tree's own searches, this can stop early: a large cell need only learn that it must be split.
static bool visit_while(const TbTree *tree, int index, const TbBox *box, Visitor *visit,
                        Gathering *gathering) {
  const TbBranch *branch = &tree->branches.items[index];
  tb_each_lane (lane, tb_branch_overlaps(branch, box)) {
    int child = branch->children[lane];
    if (!(child < 0 ? visit(gathering, ~child) : visit_while(tree, child, box, visit, gathering)))
      return false;
  }
  return true;
}

static bool offer_piece(Gathering *gathering, int piece) {
  TbBarriers *barriers = gathering->barriers;
  uint64_t key = (uint64_t)gathering->fixture << 32 | (uint32_t)piece;
  int index = tb_map_get(&barriers->by_piece, key);
  if (index == TB_NONE) {
    TbPlacedPiece placed = tb_shape_piece(&tb_fixture(barriers->space, gathering->fixture)->placed, piece);
    tb_map_put(&barriers->by_piece, key, index = add_barrier(barriers, &placed, clearance_of(barriers)));
  }
  if (!reaches_into(barriers, &barriers->all.items[index], gathering->bounds)) return true;
  tb_array_push(gathering->found, index);
  return gathering->room-- > 0;
}

static TbBounds with_reach(const Gathering *gathering) {
  return tb_bounds_grow(gathering->bounds, 2 * clearance_of(gathering->barriers) + 2 * LEAST_CLEARANCE);
}

static bool offer_fixture(Gathering *gathering, int index) {
  const TbFixture *fixture = tb_fixture(gathering->barriers->space, index);
  uint32_t layers = gathering->barriers->layers;
  if (fixture->is_sensor || (layers != UINT32_MAX && !(fixture->groups & layers))) return true;
  gathering->fixture = index;
  const TbPlacedShape *shape = &fixture->placed;
  if (!shape->geometry->has_parts) return offer_piece(gathering, 0);
  TbPose inverse = {tb_pose_unapply(shape->pose, TB_ZERO), tb_quat_inverse(shape->pose.rotation)};
  TbBox box = tb_box_from(tb_bounds_place(with_reach(gathering), inverse));
  const TbTree *tree = &shape->geometry->tree;
  return tree->root == TB_NONE || visit_while(tree, tree->root, &box, offer_piece, gathering);
}

bool tb_barriers_gather(TbBarriers *barriers, TbBounds bounds, int most, TbInts *found) {
  TbTree *tree = &barriers->space->static_tree;
  Gathering gathering = {barriers, bounds, most, 0, found};
  TbBox box = tb_box_from(with_reach(&gathering));
  tb_tree_settle(tree);
  return tree->root == TB_NONE || visit_while(tree, tree->root, &box, offer_fixture, &gathering);
}

// Cyrus and Beck's clipping.
bool tb_barrier_clip(const TbBarriers *barriers, int index, TbVec3 a, TbVec3 b, double span[2]) {
  const TbBarrier *barrier = &barriers->all.items[index];
  if (!tb_bounds_overlap(barrier->bounds, (TbBounds){tb_lowest(a, b), tb_highest(a, b)})) return false;
  double enter = 0, leave = 1;
  for (int i = 0; i < barrier->corners.count; i++) {
    const TbBarrierCorner *corner = &barriers->corners.items[barrier->corners.first + i];
    double at_a = tb_dot(corner->normal, tb_sub(a, corner->point)) + TB_BARRIER_SLACK;
    double at_b = tb_dot(corner->normal, tb_sub(b, corner->point)) + TB_BARRIER_SLACK;
    if (at_a >= 0 && at_b >= 0) return false;
    if (at_a >= 0) enter = tb_max(enter, at_a / (at_a - at_b));
    if (at_b >= 0) leave = tb_min(leave, at_a / (at_a - at_b));
  }
  span[0] = enter;
  span[1] = leave;
  return enter < leave;
}

typedef struct Escape {
  TbBarriers *barriers;
  TbInts near;
  TbVec3 from, best;
  double distance;
} Escape;

static bool is_blocked(const TbBarriers *barriers, const TbInts *near, TbVec3 a, TbVec3 b) {
  tb_array_each (index, near) {
    if (tb_barrier_blocks(barriers, *index, a, b)) return true;
  }
  return false;
}

static void try_point(Escape *escape, TbVec3 point) {
  double distance = tb_length(tb_sub(point, escape->from));
  bool is_nearer = distance < escape->distance ||
                   (distance == escape->distance && tb_points_compare(point, escape->best) < 0);
  if (!is_nearer || is_blocked(escape->barriers, &escape->near, point, point)) return;
  escape->best = point;
  escape->distance = distance;
}

// The nearest clear point is the nearest of some edge, or where that edge goes into another barrier.
static void try_edge(Escape *escape, TbVec3 a, TbVec3 b) {
  TbVec3 along = tb_sub(b, a);
  double size = tb_length_squared(along), span[2];
  TbVec3 nearest =
      tb_lerp(a, b, size > 0 ? tb_clamp(tb_dot(tb_sub(escape->from, a), along) / size, 0, 1) : 0);
  if (tb_length(tb_sub(nearest, escape->from)) > escape->distance) return;
  try_point(escape, nearest);
  double margin = size > 0 ? 4 * TB_BARRIER_SLACK / sqrt(size) : 0;
  tb_array_each (other, &escape->near) {
    if (!tb_barrier_clip(escape->barriers, *other, a, b, span)) continue;
    try_point(escape, tb_lerp(a, b, span[0] - margin));
    try_point(escape, tb_lerp(a, b, span[1] + margin));
  }
}

// Whether the line crosses a collider itself.
static bool is_walled(const Escape *escape) {
  TbBarriers bare = {0};
  bool is_crossed = false;
  tb_array_each (index, &escape->near) {
    int added = add_barrier(&bare, &escape->barriers->all.items[*index].piece, 2 * TB_BARRIER_SLACK);
    is_crossed = is_crossed || tb_barrier_blocks(&bare, added, escape->from, escape->best);
  }
  tb_barriers_release(&bare);
  return is_crossed;
}

bool tb_barriers_step_clear(TbBarriers *barriers, TbVec3 *point) {
  // That is enough to leave the very corner of a room.
  double most = 1.5 * clearance_of(barriers) + 2 * LEAST_CLEARANCE;
  Escape escape = {barriers, .from = *point, .best = *point, .distance = most};
  tb_barriers_gather(barriers, tb_bounds_around(*point, tb_splat(most)), INT_MAX, &escape.near);
  bool is_clear = !is_blocked(barriers, &escape.near, *point, *point);
  for (int n = 0; !is_clear && n < escape.near.count; n++) {
    int index = escape.near.items[n];
    for (int i = 0; i < barriers->all.items[index].corners.count; i++)
      try_edge(&escape, tb_barrier_corner(barriers, index, i)->point,
               tb_barrier_corner(barriers, index, i + 1)->point);
  }
  is_clear = is_clear || (escape.distance < most && !is_walled(&escape));
  tb_array_free(&escape.near);
  *point = escape.best;
  return is_clear;
}
