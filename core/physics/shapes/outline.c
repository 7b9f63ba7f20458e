// Outlines in the plane. Chipmunk's own decomposition crashes on some valid input, so this is ours:
// clip ears until only triangles are left, then remove every diagonal that convexity can spare.
#include "physics/shapes/polygons.h"

void tb_polygons_add(TbPolygons *polygons, const TbVec3 *points, int count) {
  tb_array_push(&polygons->spans, (TbSpan){polygons->points.count, count});
  for (int i = 0; i < count; i++) tb_array_push(&polygons->points, points[i]);
}

void tb_polygons_free(TbPolygons *polygons) {
  tb_array_free(&polygons->points);
  tb_array_free(&polygons->spans);
}

// 1 if the path turns left at b, -1 if right, and 0 if it is straight to within rounding.
static int turn(TbVec3 a, TbVec3 b, TbVec3 c) {
  TbVec3 in = tb_sub(b, a), out = tb_sub(c, b);
  double cross = tb_cross(in, out).z, doubt = 1e-10 * (tb_length_squared(in) + tb_length_squared(out));
  return (cross > doubt) - (cross < -doubt);
}

static int by_x_then_y(const void *left, const void *right) {
  const TbVec3 *a = left, *b = right;
  return a->x != b->x ? tb_compare(a->x, b->x) : tb_compare(a->y, b->y);
}

// Andrew's monotone chain.
bool tb_outline_wrap(TbPoints *outline) {
  tb_array_sort(outline, by_x_then_y);
  TbPoints hull = {0};
  for (int pass = 0; pass < 2 && outline->count > 0; pass++) {
    int start = hull.count;
    for (int i = 0; i < outline->count; i++) {
      TbVec3 point = outline->items[pass == 0 ? i : outline->count - 1 - i];
      while (hull.count >= start + 2 &&
             turn(hull.items[hull.count - 2], hull.items[hull.count - 1], point) <= 0)
        hull.count--;
      tb_array_push(&hull, point);
    }
    hull.count--;
  }
  tb_array_free(outline);
  *outline = hull;
  return hull.count >= 3;
}

static void drop_straight_corners(TbPoints *outline) {
  for (int before = -1; before != outline->count && outline->count > 0;) {
    before = outline->count;
    TbVec3 *points = outline->items;
    outline->count = 0;
    for (int i = 0; i < before; i++) {
      TbVec3 previous = points[outline->count > 0 ? outline->count - 1 : before - 1];
      if (turn(previous, points[i], points[(i + 1) % before]) != 0) points[outline->count++] = points[i];
    }
  }
}

static bool crosses_itself(const TbPoints *outline) {
  const TbVec3 *p = outline->items;
  for (int i = 0, n = outline->count; i < n; i++) {
    for (int j = i + 2; j < n; j++) {
      TbVec3 a = p[i], b = p[i + 1], c = p[j], d = p[(j + 1) % n];
      if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
    }
  }
  return false;
}

// Whether it goes round no part backwards, or more than `most` times, as it does if it crosses at a corner or
// along an edge. That shows on a level line between the heights of two corners.
static bool winds_at_most(const TbPoints *outline, int most) {
  TbPoints heights = {0}, cuts = {0}; // along x; a cut's y is 1 on the way in and -1 on the way out
  double doubt = 0;
  tb_array_each (point, outline) {
    tb_array_push(&heights, tb_vec3(point->y, 0, 0));
    doubt = tb_max(doubt, 1e-9 * (fabs(point->x) + fabs(point->y)));
  }
  tb_array_sort(&heights, by_x_then_y);
  bool holds = true;
  for (int h = 1; h < heights.count && holds; h++) {
    if (heights.items[h].x - heights.items[h - 1].x <= doubt) continue;
    double y = (heights.items[h - 1].x + heights.items[h].x) / 2, turns = 0;
    cuts.count = 0;
    for (const TbVec3 *b = outline->items, *end = b + outline->count, *a = end - 1; b < end; a = b++)
      if ((a->y > y) != (b->y > y))
        tb_array_push(&cuts, tb_vec3(tb_lerp(*a, *b, (y - a->y) / (b->y - a->y)).x, a->y > y ? 1 : -1, 0));
    tb_array_sort(&cuts, by_x_then_y);
    for (int i = 1; i < cuts.count; i++) {
      turns += cuts.items[i - 1].y;
      holds &= (turns >= 0 && turns <= most) || cuts.items[i].x - cuts.items[i - 1].x <= doubt;
    }
  }
  tb_array_free(&heights);
  tb_array_free(&cuts);
  return holds;
}

bool tb_outline_tidy(TbPoints *outline) {
  drop_straight_corners(outline);
  TbVec3 *points = outline->items;
  int count = outline->count;
  bool clockwise = tb_polygon_area(points, count).z < 0;
  for (int i = 0; clockwise && i < count / 2; i++) {
    TbVec3 swapped = points[i];
    points[i] = points[count - 1 - i];
    points[count - 1 - i] = swapped;
  }
  return count >= 3 && !crosses_itself(outline) && winds_at_most(outline, 1);
}

// A directed edge of a piece. Each piece is a ring of them.
typedef struct Edge {
  int from; // a point
  int next, previous;
  int twin; // the same diagonal, from the piece on its other side; TB_NONE on the outline
  bool is_done;
} Edge;

typedef struct Mesh {
  const TbVec3 *points;
  TB_ARRAY(Edge) edges;
} Mesh;

static TbVec3 start_of(const Mesh *mesh, int edge) { return mesh->points[mesh->edges.items[edge].from]; }

static void join(Mesh *mesh, int first, int second) {
  mesh->edges.items[first].next = second;
  mesh->edges.items[second].previous = first;
}

// Whether the corner at the start of `edge` can be cut off with no other point in it or on the cut.
static bool is_ear(const Mesh *mesh, int edge) {
  const Edge *edges = mesh->edges.items;
  int before = edges[edge].previous, after = edges[edge].next;
  TbVec3 a = start_of(mesh, before), b = start_of(mesh, edge), c = start_of(mesh, after);
  if (turn(a, b, c) <= 0) return false;
  for (int other = edges[after].next; other != before; other = edges[other].next) {
    TbVec3 p = start_of(mesh, other);
    // Where the outline touches itself at a corner of the ear, what matters is where it goes from there.
    bool touches = tb_equal(p, a) || tb_equal(p, b) || tb_equal(p, c);
    for (int side = 0; side < 2 && tb_equal(p, b); side++) {
      TbVec3 neighbour = start_of(mesh, side ? edges[other].next : edges[other].previous);
      if (turn(a, b, neighbour) > 0 && turn(b, c, neighbour) > 0) return false;
    }
    if (!touches && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0) return false;
  }
  return true;
}

// Returns the new edge of the ring that is left.
static int cut_ear(Mesh *mesh, int edge) {
  Edge ear = mesh->edges.items[edge], before = mesh->edges.items[ear.previous];
  int inner = mesh->edges.count, outer = inner + 1, far = mesh->edges.items[ear.next].from;
  tb_array_push(&mesh->edges, (Edge){.from = far, .twin = outer});
  tb_array_push(&mesh->edges, (Edge){.from = before.from, .twin = inner});
  join(mesh, before.previous, outer);
  join(mesh, outer, ear.next);
  join(mesh, edge, inner);
  join(mesh, inner, ear.previous);
  return outer;
}

static void read_ring(const Mesh *mesh, int edge, TbPoints *ring) {
  ring->count = 0;
  for (int e = edge; ring->count == 0 || e != edge; e = mesh->edges.items[e].next)
    tb_array_push(ring, start_of(mesh, e));
}

// What is left at the end is a triangle, or has no area and so can do no harm.
static bool triangulate(Mesh *mesh, int count, double area) {
  int edge = 0;
  for (int misses = 0; count > 3 && misses < count;) {
    bool ear = is_ear(mesh, edge);
    if (ear) edge = cut_ear(mesh, edge);
    // Skipping a corner after each cut avoids a fan of slivers.
    for (int steps = ear ? 2 : 1; steps > 0; steps--) edge = mesh->edges.items[edge].next;
    count -= ear;
    misses = ear ? 0 : misses + 1;
  }
  TbPoints rest = {0};
  read_ring(mesh, edge, &rest);
  double left = tb_polygon_area(rest.items, rest.count).z;
  bool is_empty = fabs(left) <= 1e-9 * area && (count == 3 || winds_at_most(&rest, 0));
  tb_array_free(&rest);
  for (int i = 0; is_empty && i < count; i++, edge = mesh->edges.items[edge].next)
    mesh->edges.items[edge].is_done = true;
  return is_empty || (count == 3 && left > 0);
}

// Whether the corner at the start of a diagonal stays convex without it.
static bool can_spare(const Mesh *mesh, const Edge *diagonal) {
  const Edge *edges = mesh->edges.items;
  int onward = edges[edges[diagonal->twin].next].next;
  TbVec3 a = start_of(mesh, diagonal->previous), b = mesh->points[diagonal->from], c = start_of(mesh, onward);
  return turn(a, b, c) > 0 || (turn(a, b, c) == 0 && tb_dot(tb_sub(b, a), tb_sub(c, b)) > 0);
}

static void merge_triangles(Mesh *mesh) {
  tb_array_each (edge, &mesh->edges) {
    Edge *twin = edge->twin == TB_NONE ? NULL : &mesh->edges.items[edge->twin];
    if (!twin || edge->is_done || twin->is_done || !can_spare(mesh, edge) || !can_spare(mesh, twin)) continue;
    join(mesh, edge->previous, twin->next);
    join(mesh, twin->previous, edge->next);
    edge->is_done = twin->is_done = true;
  }
}

bool tb_outline_decompose(const TbPoints *outline, TbPolygons *pieces) {
  Mesh mesh = {.points = outline->items};
  int count = outline->count;
  if (count < 3) return false;
  for (int i = 0; i < count; i++)
    tb_array_push(&mesh.edges, (Edge){i, (i + 1) % count, (i + count - 1) % count, TB_NONE, false});
  double area = tb_polygon_area(outline->items, count).z;
  bool covered = area > 0 && triangulate(&mesh, count, area);
  if (covered) merge_triangles(&mesh);
  TbPoints ring = {0};
  for (int edge = 0; covered && edge < mesh.edges.count; edge++) {
    if (mesh.edges.items[edge].is_done) continue;
    read_ring(&mesh, edge, &ring);
    for (int e = edge; !mesh.edges.items[e].is_done; e = mesh.edges.items[e].next)
      mesh.edges.items[e].is_done = true;
    drop_straight_corners(&ring);
    if (ring.count >= 3) tb_polygons_add(pieces, ring.items, ring.count);
  }
  tb_array_free(&ring);
  tb_array_free(&mesh.edges);
  return covered;
}
