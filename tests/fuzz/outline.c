// Concave colliders. An input that begins with "g" is points on a grid of 16 by 16, a byte for each
// coordinate. There the arithmetic is exact, so the pieces are checked too. Any other input is numbers as
// text.
#include "fuzz.h"

#include "physics/shapes/geometry.h"
#include "world/world.h"

#include <string.h>

typedef TB_ARRAY(double) Numbers;

static void read_text(const uint8_t *data, size_t size, Numbers *numbers) {
  char *text = memcpy(tb_alloc(size + 1), data, size);
  for (char *at = text, *end = NULL; *at; at = end + (end == at)) {
    double number = strtod(at, &end);
    if (end > at && fabs(number) <= TB_MAX_SIZE) tb_array_push(numbers, number);
  }
  free(text);
}

static double side(TbVec3 a, TbVec3 b, TbVec3 p) { return tb_cross(tb_sub(b, a), tb_sub(p, a)).z; }

static int winding(const TbVec3 *points, int count, TbVec3 p) {
  int turns = 0;
  for (int i = 0; i < count; i++) {
    TbVec3 a = points[i], b = points[(i + 1) % count];
    if ((a.y > p.y) != (b.y > p.y) && (side(a, b, p) > 0) == (b.y > a.y)) turns += b.y > a.y ? 1 : -1;
  }
  return turns;
}

// Whether no edge meets another, but for neighbours at their corner.
static bool is_simple(const TbPoints *outline) {
  const TbVec3 *p = outline->items;
  for (int i = 0, n = outline->count; i < n; i++) {
    for (int j = 0; j < n; j++) {
      TbVec3 a = p[i], b = p[(i + 1) % n], c = p[j], d = p[(j + 1) % n];
      bool touches =
          j != i && j != (i + 1) % n && side(a, b, c) == 0 && tb_dot(tb_sub(a, c), tb_sub(b, c)) <= 0;
      if (touches || (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0)) return false;
    }
  }
  return outline->count >= 3;
}

static void check_cover(const TbPoints *outline, const TbGeometry *geometry) {
  if (geometry->warning && is_simple(outline)) report_finding("a simple outline was refused");
  for (int i = 0; i < 30 * 30 && !geometry->warning; i++) {
    // No line between two points of the grid passes through these.
    TbVec3 sample = tb_vec3((i % 30 + M_1_PI) / 2, (floor(i / 30.0) + M_LN2) / 2, 0);
    int covers = 0;
    tb_array_each (piece, &geometry->polygons.spans)
      covers += winding(geometry->polygons.points.items + piece->first, piece->count, sample);
    if (covers != (winding(outline->items, outline->count, sample) != 0))
      report_finding("the pieces do not cover the outline exactly");
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Numbers numbers = {0};
  TbPoints outline = {0};
  bool is_grid = size > 0 && data[0] == 'g';
  for (size_t i = 1; is_grid && i < size; i++) tb_array_push(&numbers, data[i] % 16);
  if (!is_grid) read_text(data, size, &numbers);
  for (int i = 1; i < numbers.count; i += 2)
    tb_array_push(&outline, tb_vec3(numbers.items[i - 1], numbers.items[i], 0));
  TbCollider collider = {.shape = TB_SHAPE_CONCAVE, .radius = 1, .points = {numbers.items, outline.count, 2}};
  TbGeometry *geometry = tb_geometry_create(NULL, &(TbRecipe){&collider, NULL, TB_ONES, 2});
  tb_array_each (piece, &geometry->polygons.spans) {
    if (piece->count < 3 || piece->count > TB_MAX_CORNERS)
      report_finding("a piece has too few or many corners");
  }
  if (is_grid) check_cover(&outline, geometry);
  tb_geometry_destroy(NULL, geometry);
  tb_array_free(&outline);
  tb_array_free(&numbers);
  return 0;
}
