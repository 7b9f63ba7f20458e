#include "physics/paths/roadmap.h"

#include "base/hash.h"

#include <limits.h>

enum { MOST_BARRIERS = 8 }; // in a cell that can still be split

// The origin lies well inside a cell at every depth, and no side lies along a grid of tiles.
#define ROOT_LOW (-1431655765.3291015625)
#define ROOT_SIZE 0x1p32

void tb_roadmap_release(TbRoadmap *map) {
  tb_barriers_release(&map->barriers);
  tb_array_free(&map->cells);
  tb_array_free(&map->nodes);
  tb_array_free(&map->roads);
  tb_array_free(&map->members);
  tb_map_free(&map->gates);
}

static void add_cell(TbRoadmap *map, int parent, TbVec3 low, double size) {
  TbBounds bounds = {low, tb_add(low, tb_vec3(size, size, 0))};
  tb_array_push(&map->cells, (TbCellOfMap){bounds, parent, .first_child = TB_NONE, .nodes.first = TB_NONE});
}

static double size_of(TbBounds bounds) { return bounds.high.x - bounds.low.x; }

static int first_child_of(TbRoadmap *map, int index) {
  TbCellOfMap cell = map->cells.items[index];
  if (cell.first_child != TB_NONE) return cell.first_child;
  double size = size_of(cell.bounds);
  int first = map->members.count,
      most = size > tb_max(4 * map->barriers.clearance, 0.05) ? MOST_BARRIERS : INT_MAX;
  if (tb_barriers_gather(&map->barriers, cell.bounds, most, &map->members)) {
    map->cells.items[index].barriers = (TbSpan){first, map->members.count - first};
    return map->cells.items[index].first_child = 0;
  }
  map->members.count = first;
  for (int i = 0; i < 4; i++)
    add_cell(map, index, tb_add_scaled(cell.bounds.low, tb_vec3(i & 1, i >> 1, 0), size / 2), size / 2);
  return map->cells.items[index].first_child = map->cells.count - 4;
}

static bool is_inside(TbBounds inner, TbBounds outer) {
  return inner.low.x > outer.low.x && inner.low.y > outer.low.y && inner.high.x < outer.high.x &&
         inner.high.y < outer.high.y;
}

// Their bounds overlap.
static bool touches(TbBounds bounds, const TbVec3 triangle[3]) {
  for (int i = 0; i < 3; i++) {
    TbVec3 a = triangle[i], b = triangle[(i + 1) % 3];
    double third = tb_turn_of(a, b, triangle[(i + 2) % 3]);
    TbVec3 left = {b.y > a.y ? bounds.low.x : bounds.high.x, b.x > a.x ? bounds.high.y : bounds.low.y, 0};
    TbVec3 right = {b.y > a.y ? bounds.high.x : bounds.low.x, b.x > a.x ? bounds.low.y : bounds.high.y, 0};
    if (tb_turn_of(a, b, left) < tb_min(third, 0) || tb_turn_of(a, b, right) > tb_max(third, 0)) return false;
  }
  return true;
}

// False ends the search.
typedef bool LeafVisitor(TbRoadmap *map, int cell, const TbVec3 triangle[3], void *context);

typedef struct Descent {
  const TbVec3 *triangle;
  TbBounds around;
  LeafVisitor *visit;
  void *context;
} Descent;

static bool descend(TbRoadmap *map, int index, const Descent *descent) {
  int first = first_child_of(map, index);
  if (first == 0) return descent->visit(map, map->last_cell = index, descent->triangle, descent->context);
  TbVec3 middle = map->cells.items[first].bounds.high;
  int nearest = (descent->triangle->x > middle.x) + 2 * (descent->triangle->y > middle.y);
  for (int i = 0; i < 4; i++) {
    int child = first + (nearest ^ i);
    TbBounds bounds = map->cells.items[child].bounds;
    if (is_inside(descent->around, bounds)) return descend(map, child, descent);
    if (tb_bounds_overlap(bounds, descent->around) && touches(bounds, descent->triangle) &&
        !descend(map, child, descent))
      return false;
  }
  return true;
}

static bool visit_leaves(TbRoadmap *map, const TbVec3 triangle[3], LeafVisitor *visit, void *context) {
  if (map->cells.count == 0) add_cell(map, 0, tb_vec3(ROOT_LOW, ROOT_LOW, 0), ROOT_SIZE);
  Descent descent = {triangle, tb_triangle_bounds(triangle), visit, context};
  int top = map->last_cell;
  while (top > 0 && !is_inside(descent.around, map->cells.items[top].bounds))
    top = map->cells.items[top].parent;
  return descend(map, top, &descent);
}

static bool list_leaf(TbRoadmap *map, int cell, const TbVec3 triangle[3], void *cells) {
  (void)map, (void)triangle;
  tb_array_push((TbInts *)cells, cell);
  return true;
}

void tb_roadmap_find_cells(TbRoadmap *map, const TbVec3 triangle[3], TbInts *cells) {
  visit_leaves(map, triangle, list_leaf, cells);
}

static bool is_clear_in(const TbRoadmap *map, int cell, TbVec3 a, TbVec3 b) {
  TbSpan barriers = map->cells.items[cell].barriers;
  for (int i = 0; i < barriers.count; i++)
    if (tb_barrier_blocks(&map->barriers, map->members.items[barriers.first + i], a, b)) return false;
  return true;
}

static bool passes_leaf(TbRoadmap *map, int cell, const TbVec3 line[3], void *context) {
  (void)context;
  return is_clear_in(map, cell, line[0], line[1]);
}

bool tb_roadmap_is_clear(TbRoadmap *map, TbVec3 a, TbVec3 b) {
  return visit_leaves(map, (TbVec3[]){a, b, b}, passes_leaf, NULL);
}

static int add_node(TbRoadmap *map, TbVec3 point, TbVec3 before, TbVec3 after) {
  int index = map->nodes.count;
  tb_array_push(&map->nodes,
                (TbWaypoint){point, {before, after}, {TB_NONE, 0}, index, index, index, TB_NONE});
  return index;
}

static void add_corners(TbRoadmap *map, int cell, int barrier, TbInts *nodes) {
  for (int i = 0; i < map->barriers.all.items[barrier].corners.count; i++) {
    TbBarrierCorner *corner = tb_barrier_corner(&map->barriers, barrier, i);
    if (!tb_bounds_overlap(map->cells.items[cell].bounds, (TbBounds){corner->point, corner->point}) ||
        !is_clear_in(map, cell, corner->point, corner->point))
      continue;
    if (corner->node == TB_NONE)
      corner->node = add_node(map, corner->point, tb_barrier_corner(&map->barriers, barrier, i - 1)->point,
                              tb_barrier_corner(&map->barriers, barrier, i + 1)->point);
    tb_array_push(nodes, corner->node);
  }
}

// A stretch has a gate near each end, for a way round what ends it, and more between for a way straight
// through.
static void add_stretch(TbRoadmap *map, TbVec3 a, TbVec3 b, double from, double to, TbInts *nodes) {
  double side = tb_length(tb_sub(b, a)), inset = tb_max(map->barriers.clearance, 0.01) / side;
  int gaps = to - from < 4 * inset ? 0 : (int)tb_clamp(ceil(4 * (to - from)), 1, (to - from) / (3 * inset));
  for (int i = 0; i <= gaps; i++) {
    TbVec3 point = tb_lerp(a, b, gaps ? from + inset + (to - from - 2 * inset) * i / gaps : (from + to) / 2);
    uint64_t key = tb_hash_vec3(0, point);
    if (tb_map_get(&map->gates, key) == TB_NONE)
      tb_map_put(&map->gates, key, add_node(map, point, point, point));
    tb_array_push(nodes, tb_map_get(&map->gates, key));
  }
}

// The cells on both sides work out the same gates, since they have the same barriers along what they share.
static void add_gates(TbRoadmap *map, int cell, TbVec3 a, TbVec3 b, TbInts *nodes) {
  TbSpan barriers = map->cells.items[cell].barriers;
  for (double from = 0; from < 1;) {
    double to = 1, beyond = from, span[2];
    for (int i = 0; i < barriers.count; i++) {
      if (!tb_barrier_clip(&map->barriers, map->members.items[barriers.first + i], a, b, span)) continue;
      if (span[0] <= from) beyond = tb_max(beyond, span[1]);
      if (span[0] > from) to = tb_min(to, span[0]);
    }
    if (beyond == from) add_stretch(map, a, b, from, to, nodes);
    from = beyond == from ? to : beyond;
  }
}

static void add_gates_to(TbRoadmap *map, int cell, int other, TbInts *nodes) {
  TbBounds own = map->cells.items[cell].bounds, its = map->cells.items[other].bounds;
  TbVec3 a = tb_highest(own.low, its.low), b = tb_lowest(own.high, its.high);
  if (other != cell && !tb_equal(a, b)) add_gates(map, cell, a, b, nodes);
}

static TbSpan nodes_of(TbRoadmap *map, int index) {
  TbCellOfMap cell = map->cells.items[index];
  if (cell.nodes.first != TB_NONE) return cell.nodes;
  TbInts nodes = {0}, neighbours = {0};
  for (int i = 0; i < cell.barriers.count; i++)
    add_corners(map, index, map->members.items[cell.barriers.first + i], &nodes);
  TbVec3 low = cell.bounds.low, high = cell.bounds.high;
  const TbVec3 corners[] = {low, {high.x, low.y, 0}, high, {low.x, high.y, 0}, low};
  for (int side = 0; side < 4; side++)
    tb_roadmap_find_cells(map, (TbVec3[]){corners[side], corners[side + 1], corners[side + 1]}, &neighbours);
  tb_array_sort(&neighbours, tb_ints_compare);
  tb_array_each (other, &neighbours) {
    if (other == neighbours.items || *other != other[-1]) add_gates_to(map, index, *other, &nodes);
  }
  cell.nodes = (TbSpan){map->members.count, nodes.count};
  tb_array_each (node, &nodes) tb_array_push(&map->members, *node);
  tb_array_free(&nodes);
  tb_array_free(&neighbours);
  return map->cells.items[index].nodes = cell.nodes;
}

// A shortest way only ever grazes a corner.
static bool grazes(const TbWaypoint *node, TbVec3 other, double length) {
  double before = tb_turn_of(other, node->point, node->beside[0]);
  double after = tb_turn_of(other, node->point, node->beside[1]), slack = TB_BARRIER_SLACK * length;
  return !((before > slack && after < -slack) || (before < -slack && after > slack));
}

static void link_from(TbRoadmap *map, TbWaypoint from, TbRoads *roads) {
  TbInts cells = {0};
  tb_roadmap_find_cells(map, (TbVec3[]){from.point, from.point, from.point}, &cells);
  tb_array_each (cell, &cells) {
    TbSpan nodes = nodes_of(map, *cell);
    for (int i = 0; i < nodes.count; i++) {
      int index = map->members.items[nodes.first + i];
      const TbWaypoint *to = &map->nodes.items[index];
      double length = tb_length(tb_sub(to->point, from.point));
      if (grazes(&from, to->point, length) && grazes(to, from.point, length) &&
          is_clear_in(map, *cell, from.point, to->point))
        tb_array_push(roads, (TbRoad){index, length});
    }
  }
  tb_array_free(&cells);
}

void tb_roadmap_link(TbRoadmap *map, TbVec3 point, TbRoads *roads) {
  link_from(map, (TbWaypoint){.point = point, .beside = {point, point}}, roads);
}

TbSpan tb_roadmap_roads_of(TbRoadmap *map, int node) {
  if (map->nodes.items[node].roads.first == TB_NONE) {
    int first = map->roads.count;
    link_from(map, map->nodes.items[node], &map->roads);
    map->nodes.items[node].roads = (TbSpan){first, map->roads.count - first};
  }
  return map->nodes.items[node].roads;
}

static int root_of(TbRoadmap *map, int node) {
  TbWaypoint *nodes = map->nodes.items;
  for (; nodes[node].root != node; node = nodes[node].root) nodes[node].root = nodes[nodes[node].root].root;
  return node;
}

static void unite(TbRoadmap *map, int a, int b) {
  TbWaypoint *kept = &map->nodes.items[root_of(map, a)], *added = &map->nodes.items[root_of(map, b)];
  if (kept == added) return;
  added->root = kept->root;
  if (added->first_waiting == TB_NONE) return;
  *(kept->first_waiting == TB_NONE ? &kept->first_waiting
                                   : &map->nodes.items[kept->last_waiting].next_waiting) =
      added->first_waiting;
  kept->last_waiting = added->last_waiting;
}

int tb_roadmap_join(TbRoadmap *map, const TbRoads *roads) {
  tb_array_each (road, roads) unite(map, roads->items->node, road->node);
  return roads->count > 0 ? roads->items->node : TB_NONE;
}

static bool spread(TbRoadmap *map, int from) {
  TbWaypoint *root = &map->nodes.items[root_of(map, from)];
  int node = root->first_waiting;
  if (node == TB_NONE) return false;
  root->first_waiting = map->nodes.items[node].next_waiting;
  TbSpan roads = tb_roadmap_roads_of(map, node);
  for (int i = 0; i < roads.count; i++) unite(map, node, map->roads.items[roads.first + i].node);
  return true;
}

bool tb_roadmap_may_be_joined(TbRoadmap *map, int a, int b) {
  return root_of(map, a) == root_of(map, b) || (spread(map, a) && spread(map, b)) ||
         root_of(map, a) == root_of(map, b);
}
