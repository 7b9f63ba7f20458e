// The expanding polytope algorithm: grows GJK's last simplex until it reaches the nearest surface.
#include "physics/shapes/gjk.h"

enum { MOST_CORNERS = 96, MOST_FACES = 2 * MOST_CORNERS };
#define TOLERANCE 1e-9

typedef struct Face {
  int corners[3];
  TbVec3 normal;
  double distance;
} Face;

typedef struct Polytope {
  TbCorner corners[MOST_CORNERS];
  Face faces[MOST_FACES];
  int corner_count, face_count;
} Polytope;

// A direction in which a simplex of one to three corners has no extent.
static TbVec3 flat_direction(const TbSimplex *simplex, int attempt) {
  if (simplex->count == 1) return tb_axis((attempt + 1) % 3);
  TbVec3 edge = tb_unit_or(tb_sub(simplex->corners[1].point, simplex->corners[0].point), tb_axis(0));
  TbVec3 side = tb_perpendicular(edge);
  if (simplex->count == 2) return attempt == 0 ? side : tb_cross(edge, side);
  return tb_unit_or(tb_cross(edge, tb_sub(simplex->corners[2].point, simplex->corners[0].point)), side);
}

// False if the cores span no volume between them, as when a point lies on a segment.
static bool inflate(const TbPlacedPiece *a, const TbPlacedPiece *b, TbSimplex *simplex) {
  for (int attempt = 0; simplex->count < 4;) {
    if (attempt == 6) return false;
    TbVec3 direction = tb_scale(flat_direction(simplex, attempt / 2), attempt % 2 ? -1 : 1);
    TbCorner corner = tb_corner_toward(a, b, direction);
    bool extends = tb_dot(tb_sub(corner.point, simplex->corners[0].point), direction) > TOLERANCE;
    if (extends) simplex->corners[simplex->count++] = corner;
    attempt = extends ? 0 : attempt + 1;
  }
  return true;
}

static bool add_face(Polytope *polytope, int i, int j, int k) {
  TbVec3 a = polytope->corners[i].point;
  TbVec3 normal = tb_unit_or(
      tb_cross(tb_sub(polytope->corners[j].point, a), tb_sub(polytope->corners[k].point, a)), TB_ZERO);
  if (polytope->face_count == MOST_FACES || tb_is_zero(normal)) return false;
  polytope->faces[polytope->face_count++] = (Face){{i, j, k}, normal, tb_dot(normal, a)};
  return true;
}

// Replaces the faces that a new corner can see with a fan from it. False if rounding has made that
// impossible.
static bool add_corner(Polytope *polytope, TbCorner corner) {
  if (polytope->corner_count == MOST_CORNERS) return false;
  int horizon[3 * MOST_FACES][2], edge_count = 0, apex = polytope->corner_count++;
  polytope->corners[apex] = corner;
  for (int f = polytope->face_count - 1; f >= 0; f--) {
    Face face = polytope->faces[f];
    if (tb_dot(face.normal, corner.point) - face.distance <= TOLERANCE / 10) continue;
    polytope->faces[f] = polytope->faces[--polytope->face_count];
    for (int side = 0; side < 3; side++) {
      int from = face.corners[side], to = face.corners[(side + 1) % 3], twin = 0;
      while (twin < edge_count && (horizon[twin][0] != to || horizon[twin][1] != from)) twin++;
      bool shared = twin < edge_count;
      edge_count += shared ? -1 : 1;
      horizon[twin][0] = shared ? horizon[edge_count][0] : from;
      horizon[twin][1] = shared ? horizon[edge_count][1] : to;
    }
  }
  for (int e = 0; e < edge_count; e++)
    if (!add_face(polytope, horizon[e][0], horizon[e][1], apex)) return false;
  return edge_count > 0;
}

// The point of b under the origin's foot on a face. Returns the least weight: below 0 if the foot is outside
// it.
static double find_foot(const Polytope *polytope, const Face *face, TbVec3 *on_b) {
  double weights[3], sum = 0, least = INFINITY;
  for (int i = 0; i < 3; i++) {
    TbVec3 p = polytope->corners[face->corners[(i + 1) % 3]].point,
           q = polytope->corners[face->corners[(i + 2) % 3]].point;
    weights[i] = tb_dot(tb_cross(p, q), face->normal);
    least = tb_min(least, weights[i]);
    weights[i] = tb_max(weights[i], 1e-300);
    sum += weights[i];
  }
  *on_b = TB_ZERO;
  for (int i = 0; i < 3; i++)
    *on_b = tb_add_scaled(*on_b, polytope->corners[face->corners[i]].on_b, weights[i] / sum);
  return least / sum;
}

// A flat side is made of several faces, and the one to take the point from is the one under the origin.
static TbVec3 deepest_point(const Polytope *polytope, const Face *nearest) {
  TbVec3 point, other;
  double best = find_foot(polytope, nearest, &point);
  for (const Face *face = polytope->faces; best < 0 && face < polytope->faces + polytope->face_count;
       face++) {
    double fit = tb_dot(face->normal, nearest->normal) > 1 - 1e-6 ? find_foot(polytope, face, &other) : best;
    if (fit <= best) continue;
    best = fit;
    point = other;
  }
  return point;
}

static void expand(const TbPlacedPiece *a, const TbPlacedPiece *b, const TbSimplex *simplex, TbGap *gap) {
  Polytope polytope;
  polytope.corner_count = 4;
  polytope.face_count = 0;
  for (int i = 0; i < 4; i++) polytope.corners[i] = simplex->corners[i];
  TbVec3 base = simplex->corners[0].point, up = tb_sub(simplex->corners[3].point, base);
  bool flip =
      tb_dot(tb_cross(tb_sub(simplex->corners[1].point, base), tb_sub(simplex->corners[2].point, base)), up) >
      0;
  int j = flip ? 2 : 1, k = flip ? 1 : 2;
  bool sound = add_face(&polytope, 0, j, k) && add_face(&polytope, 0, 3, j) && add_face(&polytope, j, 3, k) &&
               add_face(&polytope, k, 3, 0);
  while (sound) {
    const Face *nearest = polytope.faces;
    for (int f = 1; f < polytope.face_count; f++)
      if (polytope.faces[f].distance < nearest->distance) nearest = &polytope.faces[f];
    TbCorner corner = tb_corner_toward(a, b, nearest->normal);
    // Moving this far along any direction parts the cores, so the best so far is always a true way out.
    double depth = tb_dot(corner.point, nearest->normal);
    if (-depth > gap->distance) *gap = (TbGap){-depth, nearest->normal, deepest_point(&polytope, nearest)};
    sound = -gap->distance - nearest->distance > TOLERANCE && add_corner(&polytope, corner);
  }
}

TbGap tb_epa_penetration(const TbPlacedPiece *a, const TbPlacedPiece *b, TbSimplex simplex) {
  TbGap gap = {-INFINITY, TB_ZERO, TB_ZERO};
  for (int i = 0; i < simplex.count; i++)
    gap.point = tb_add_scaled(gap.point, simplex.corners[i].on_b, simplex.weights[i]);
  if (inflate(a, b, &simplex)) expand(a, b, &simplex, &gap);
  if (tb_is_zero(gap.normal)) {
    gap.normal = flat_direction(&simplex, 0);
    gap.distance = -tb_dot(tb_corner_toward(a, b, gap.normal).point, gap.normal);
  }
  gap.distance -= tb_piece_padding(&a->piece) + tb_piece_padding(&b->piece);
  gap.point = tb_add_scaled(gap.point, gap.normal, -tb_piece_padding(&b->piece));
  return gap;
}
