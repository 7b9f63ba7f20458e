#include "physics/paths/taut.h"

#include <string.h>

static double distance(TbVec3 a, TbVec3 b) { return tb_length(tb_sub(a, b)); }

static void drop_needless_points(TbRoadmap *map, TbPoints *path) {
  int kept = 1;
  for (int i = 1; i < path->count; i++)
    if (i == path->count - 1 || !tb_roadmap_is_clear(map, path->items[kept - 1], path->items[i + 1]))
      path->items[kept++] = path->items[i];
  path->count = kept;
}

// How far inside a triangle a point is, given the unit normals that point in from its sides.
static double depth_in(const TbVec3 triangle[3], const TbVec3 normals[3], TbVec3 point) {
  double depth = INFINITY;
  for (int i = 0; i < 3; i++) depth = tb_min(depth, tb_dot(normals[i], tb_sub(point, triangle[i])));
  return depth;
}

// The two legs of a bend are clear, so a barrier that reaches inside it has corners there.
static void find_corners(TbRoadmap *map, const TbVec3 bend[3], double side, TbPoints *corners) {
  TbInts cells = {0};
  TbVec3 normals[3];
  for (int i = 0; i < 3; i++)
    normals[i] = tb_unit_or(tb_cross(tb_vec3(0, 0, side), tb_sub(bend[(i + 1) % 3], bend[i])), TB_ZERO);
  TbBounds around = tb_triangle_bounds(bend);
  tb_roadmap_find_cells(map, bend, &cells);
  tb_array_each (cell, &cells) {
    TbSpan barriers = map->cells.items[*cell].barriers;
    for (int n = 0; n < barriers.count; n++) {
      int index = map->members.items[barriers.first + n], before = corners->count;
      if (!tb_bounds_overlap(around, map->barriers.all.items[index].bounds)) continue;
      bool is_inside = tb_barrier_blocks(&map->barriers, index, bend[0], bend[2]);
      for (int i = 0; i < map->barriers.all.items[index].corners.count; i++) {
        TbVec3 point = tb_barrier_corner(&map->barriers, index, i)->point;
        double depth = depth_in(bend, normals, point);
        is_inside |= depth > 2 * TB_BARRIER_SLACK;
        if (depth > -2 * TB_BARRIER_SLACK) tb_array_push(corners, point);
      }
      if (!is_inside) corners->count = before;
    }
  }
  tb_array_free(&cells);
}

static int by_place(const void *a, const void *b) {
  return tb_points_compare(*(const TbVec3 *)a, *(const TbVec3 *)b);
}

// Jarvis's march from the first point of a bend to its last, round the corners within it.
static double wrap(TbRoadmap *map, const TbVec3 bend[3], TbPoints *chain) {
  double side = tb_turn_of(bend[0], bend[1], bend[2]) > 0 ? 1 : -1, length = 0;
  TbPoints corners = {0};
  find_corners(map, bend, side, &corners);
  tb_array_sort(&corners, by_place);
  chain->count = 0;
  for (TbVec3 at = bend[0]; !tb_equal(at, bend[2]) && length < INFINITY;) {
    TbVec3 next = bend[2];
    tb_array_each (corner, &corners) {
      double turn = side * tb_turn_of(at, next, *corner),
             slack = 1e-3 * TB_BARRIER_SLACK * distance(at, next);
      bool is_beyond =
          turn <= slack && tb_dot(tb_sub(*corner, next), tb_sub(next, at)) > 0 && !tb_equal(next, bend[2]);
      if (distance(at, *corner) > TB_BARRIER_SLACK && (turn < -slack || is_beyond)) next = *corner;
    }
    bool is_sound = chain->count <= corners.count && tb_roadmap_is_clear(map, at, next);
    length += is_sound ? distance(at, next) : INFINITY;
    if (!tb_equal(next, bend[2])) tb_array_push(chain, next);
    at = next;
  }
  tb_array_free(&corners);
  return length;
}

static void replace_point(TbPoints *path, int place, const TbPoints *chain) {
  int after = path->count - place - 1;
  tb_array_resize(path, place + chain->count + after);
  memmove(path->items + place + chain->count, path->items + place + 1, (size_t)after * sizeof *path->items);
  for (int i = 0; i < chain->count; i++) path->items[place + i] = chain->items[i];
}

void tb_route_tighten(TbRoadmap *map, TbPoints *path) {
  TbPoints chain = {0};
  drop_needless_points(map, path);
  for (int place = 1, tries = 20 * path->count; place < path->count - 1 && tries > 0; tries--) {
    const TbVec3 *bend = path->items + place - 1;
    double before = distance(bend[0], bend[1]) + distance(bend[1], bend[2]), after = wrap(map, bend, &chain);
    if (after < before - TB_BARRIER_SLACK || (after < INFINITY && chain.count == 0)) {
      replace_point(path, place, &chain);
      place -= place > 1;
    } else {
      place++;
    }
  }
  tb_array_free(&chain);
}
