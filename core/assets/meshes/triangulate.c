// Ear clipping, as the face is seen from its front.
#include "assets/meshes/triangulate.h"

typedef struct Corner {
  int previous, next;
  bool is_ear;
} Corner;

typedef struct Face {
  const TbVec3 *points;
  TbVec3 normal;
  Corner *corners;
  TbInts reflex; // only these can lie within an ear
  double tests;
} Face;

// Positive if the way from `a` through `b` to `c` turns left.
static double turn(const Face *face, int a, int b, int c) {
  const TbVec3 *p = face->points;
  return tb_dot(face->normal, tb_cross(tb_sub(p[b], p[a]), tb_sub(p[c], p[b])));
}

static void add_triangle(TbInts *triangles, int a, int b, int c) {
  tb_array_push(triangles, a);
  tb_array_push(triangles, b);
  tb_array_push(triangles, c);
}

// A face with a hole goes along one edge twice, so corners may share a point.
static bool is_ear(Face *face, int b) {
  int a = face->corners[b].previous, c = face->corners[b].next;
  if (turn(face, a, b, c) <= 0) return false;
  const TbVec3 *p = face->points;
  tb_array_each (other, &face->reflex) {
    face->tests++;
    if (turn(face, c, a, *other) < 0 || turn(face, a, b, *other) < 0 || turn(face, b, c, *other) < 0)
      continue;
    bool is_cut = face->corners[*other].next == TB_NONE;
    if (!is_cut && !tb_equal(p[*other], p[a]) && !tb_equal(p[*other], p[b]) && !tb_equal(p[*other], p[c]))
      return false;
  }
  return true;
}

// A face that crosses itself may have no ear, and then any corner goes.
static void clip_ears(Face *face, int count, TbInts *triangles) {
  Corner *corners = face->corners = tb_alloc(count * sizeof *corners);
  for (int i = 0; i < count; i++) corners[i] = (Corner){(i + count - 1) % count, (i + 1) % count, false};
  for (int i = 0; i < count; i++) corners[i].is_ear = is_ear(face, i);
  for (int left = count, at = 0; left >= 3; left--) {
    for (int passed = 0; passed < left && !corners[at].is_ear; passed++, face->tests++) at = corners[at].next;
    int before = corners[at].previous, after = corners[at].next;
    add_triangle(triangles, before, at, after);
    corners[before].next = after;
    corners[after].previous = before;
    corners[at].next = TB_NONE;
    corners[before].is_ear = is_ear(face, before);
    corners[after].is_ear = is_ear(face, after);
    at = after;
  }
  free(corners);
}

double tb_triangulate(const TbVec3 *points, int count, TbInts *triangles) {
  Face face = {.points = points, .normal = tb_polygon_area(points, count)};
  for (int i = 0; count > 3 && i < count; i++)
    if (turn(&face, (i + count - 1) % count, i, (i + 1) % count) <= 0) tb_array_push(&face.reflex, i);
  if (face.reflex.count == 0 || count == 4) {
    int hub = face.reflex.count > 0 ? face.reflex.items[0] : 0;
    for (int i = 2; i < count; i++) add_triangle(triangles, hub, (hub + i - 1) % count, (hub + i) % count);
  } else {
    clip_ears(&face, count, triangles);
  }
  tb_array_free(&face.reflex);
  return face.tests;
}
