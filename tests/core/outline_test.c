// Any simple polygon becomes convex pieces that cover it exactly.
#include "check.h"

#include "physics/shapes/geometry.h"

enum { MOST_POINTS = 400 };

static TbVec3 outline[MOST_POINTS];
static int count;

static TbGeometry *make_concave(void) {
  double numbers[2 * MOST_POINTS];
  for (int i = 0; i < count; i++) {
    numbers[2 * i] = outline[i].x;
    numbers[2 * i + 1] = outline[i].y;
  }
  TbCollider collider = {.shape = TB_SHAPE_CONCAVE, .radius = 1, .points = {numbers, count, 2}};
  return tb_geometry_create(NULL, &(TbRecipe){&collider, NULL, TB_ONES, 2});
}

static bool holds(const TbVec3 *points, int size, TbVec3 p) {
  bool inside = false;
  for (int i = 0; i < size; i++) {
    TbVec3 a = points[i], b = points[(i + 1) % size];
    if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (b.x - a.x) * (p.y - a.y) / (b.y - a.y)) inside = !inside;
  }
  return inside;
}

static void check_cover(void) {
  TbGeometry *geometry = make_concave();
  assert_null(geometry->warning);
  const TbVec3 *points = geometry->polygons.points.items;
  double area = 0, whole = fabs(tb_polygon_area(outline, count).z);
  tb_array_each (piece, &geometry->polygons.spans) {
    const TbVec3 *p = points + piece->first;
    assert_in_range(piece->count, 3, TB_MAX_CORNERS);
    area += tb_polygon_area(p, piece->count).z;
    for (int i = 0, n = piece->count; i < n; i++)
      assert_true(tb_cross(tb_sub(p[(i + 1) % n], p[i]), tb_sub(p[(i + 2) % n], p[(i + 1) % n])).z > 0);
  }
  assert_near(area, whole, 1e-8 * whole);
  for (int sample = 0; sample < 40; sample++) {
    TbVec3 point = tb_add(outline[sample % count], random_point(2, 1));
    int covers = 0;
    tb_array_each (piece, &geometry->polygons.spans)
      covers += holds(points + piece->first, piece->count, point);
    assert_int_equal(covers, holds(outline, count, point));
  }
  tb_geometry_destroy(NULL, geometry);
}

static void reverse(int first, int last) {
  for (; first < last; first++, last--) {
    TbVec3 swapped = outline[first];
    outline[first] = outline[last];
    outline[last] = swapped;
  }
}

// In both windings, and then with repeated and collinear points too.
static void check_variants(void) {
  check_cover();
  reverse(0, count - 1);
  check_cover();
  for (int extra = 0; extra < 6; extra++) {
    int at = (int)uniform(0, count);
    memmove(&outline[at + 1], &outline[at], (size_t)(count++ - at) * sizeof *outline);
    if (extra % 2) outline[at + 1] = tb_lerp(outline[at], outline[(at + 2) % count], 0.5);
  }
  check_cover();
}

static void set_outline(const double *numbers, int size) {
  count = size / 2;
  for (int i = 0; i < count; i++) outline[i] = tb_vec3(numbers[2 * i], numbers[2 * i + 1], 0);
}

#define SET_OUTLINE(...) set_outline((double[]){__VA_ARGS__}, TB_COUNT(((double[]){__VA_ARGS__})))

TEST(a_skyline_and_a_ring_with_a_slit) {
  SET_OUTLINE(0, 0, 6, 0, 6, 1, 5, 1, 5, 4, 4, 4, 4, 1, 3, 1, 3, 3, 2, 3, 2, 4, 1, 4, 1, 2, 0, 2);
  check_variants();
  SET_OUTLINE(0, 0, 4, 0, 4, 4, 0, 4, 0, 0, 1, 1, 1, 3, 3, 3, 3, 1, 1, 1);
  check_cover();
}

static void check_falls_back(void) {
  TbGeometry *geometry = make_concave();
  assert_non_null(geometry->warning);
  tb_geometry_destroy(NULL, geometry);
}

TEST(an_outline_that_goes_round_a_part_twice_counts_as_crossing) {
  SET_OUTLINE(0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 6, 3, 6, 6, 3, 6, 3, 3);
  check_falls_back();
}

// What was left after the ears had two parts whose areas cancelled.
TEST(an_outline_that_retraces_itself_is_not_covered_wrongly) {
  SET_OUTLINE(0, 0, 9, 0, 9, 9, 0, 9, 0, 0, 3, 3, 6, 3, 3, 3, 3, 6, 6, 6, 6, 3, 6, 6, 3, 3, 3, 6, 6, 6, 6, 3,
              3, 3, 6, 6, 3, 6, 3, 3, 6, 6, 3, 6, 3, 3);
  check_falls_back();
}

static double side_of(int a, int b, int c) {
  return tb_cross(tb_sub(outline[b], outline[a]), tb_sub(outline[c], outline[a])).z;
}

// Reversing the stretch between two edges that cross shortens the tour, so it ends with none crossing.
static void untangle(void) {
  for (bool tangled = true; tangled;) {
    tangled = false;
    for (int i = 0; i < count; i++) {
      for (int j = i + 2; j < count; j++) {
        int after = (j + 1) % count;
        if (side_of(i, i + 1, j) * side_of(i, i + 1, after) >= 0 ||
            side_of(j, after, i) * side_of(j, after, i + 1) >= 0)
          continue;
        reverse(i + 1, j);
        tangled = true;
      }
    }
  }
}

TEST(random_tours) {
  for (int trial = 0; trial < 400; trial++) {
    count = 3 + trial % 60;
    for (int i = 0; i < count; i++) outline[i] = random_point(2, 5);
    untangle();
    check_variants();
  }
}

// On a grid, many points line up with diagonals.
TEST(random_skylines_above_and_below) {
  for (int trial = 0; trial < 400; trial++) {
    int width = 2 + trial % 15;
    count = 0;
    for (int i = 0; i < 2 * width; i++) {
      double sign = i < width ? 1 : -1, x = i < width ? i : 2 * width - i, y = sign * floor(uniform(1, 5));
      outline[count++] = tb_vec3(x, y, 0);
      outline[count++] = tb_vec3(x + sign, y, 0);
    }
    check_variants();
  }
}

TEST(a_round_outline_is_cut_into_pieces_with_few_corners) {
  count = 300;
  for (int i = 0; i < count; i++)
    outline[i] = tb_vec3(3 * cos(2 * TB_PI * i / count), 3 * sin(2 * TB_PI * i / count), 0);
  check_variants();
}

// Whatever the points are, there is some shape with an area.
TEST(scribbles_on_a_small_grid_never_fail) {
  for (int trial = 0; trial < 5000; trial++) {
    count = trial % 12;
    for (int i = 0; i < count; i++) outline[i] = tb_vec3(floor(uniform(0, 4)), floor(uniform(0, 4)), 0);
    TbGeometry *geometry = make_concave();
    assert_int_equal(geometry->kind != TB_SHAPE_CONCAVE, geometry->warning != NULL);
    assert_true(geometry->kind == TB_SHAPE_BALL || geometry->polygons.spans.count > 0);
    tb_array_each (piece, &geometry->polygons.spans)
      assert_true(tb_polygon_area(geometry->polygons.points.items + piece->first, piece->count).z > 0);
    tb_geometry_destroy(NULL, geometry);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_skyline_and_a_ring_with_a_slit),
      cmocka_unit_test(an_outline_that_goes_round_a_part_twice_counts_as_crossing),
      cmocka_unit_test(an_outline_that_retraces_itself_is_not_covered_wrongly),
      cmocka_unit_test(random_tours),
      cmocka_unit_test(random_skylines_above_and_below),
      cmocka_unit_test(a_round_outline_is_cut_into_pieces_with_few_corners),
      cmocka_unit_test(scribbles_on_a_small_grid_never_fail),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
