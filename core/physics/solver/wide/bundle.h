// The kernel's data: bodies in bodies, and contacts in bundles of LANES. DIMENSIONS is 2 or 3.
#pragma once

#include "physics/solver/wide/kernel.h"
#include "physics/solver/wide/lanes.h"

enum {
  LINEAR = DIMENSIONS,
  ANGULAR = DIMENSIONS == 2 ? 1 : 3,
  TANGENTS = DIMENSIONS - 1,
  FREEDOM_QUADS = (LINEAR + ANGULAR + 3) / 4,
  INERTIA_QUADS = (LINEAR + ANGULAR * ANGULAR + 3) / 4,
};

// One number for each way a body can move: the linear ones, then the angular ones.
typedef struct Freedoms {
  Quad quads[FREEDOM_QUADS];
} Freedoms;

// The inverse mass along each axis, then the inverse inertia.
typedef struct Inertia {
  Quad quads[INERTIA_QUADS];
} Inertia;

// Arrays with one item a body.
typedef struct Bodies {
  int count;
  Freedoms *velocity, *first_velocity;
  Freedoms *shift;       // since the tick began
  Freedoms *free_flight; // the velocity that this substep would end with if nothing touched the body
  Freedoms *kick, *decay;
  Inertia *inertia;
} Bodies;

// The Freedoms of one side of a bundle.
typedef struct Side {
  Wide of[4 * FREEDOM_QUADS];
} Side;

// One direction in which a contact pushes. Its linear part is shared between rows, and kept in the bundle.
typedef struct Row {
  Wide arm[2][ANGULAR];  // the angular part of the Jacobian, for a and b
  Wide turn[2][ANGULAR]; // the spin that a unit impulse gives
  Wide mass;
  Wide impulse;
} Row;

typedef struct Point {
  Row row;
  Wide first_separation, separation;
  Wide total_impulse;
  Wide bounce; // the speed to part at
#if DIMENSIONS == 3
  Wide lever; // its distance from the centre of friction
#endif
} Point;

// Friction acts once a manifold, amid its points, rather than at each.
typedef struct Bundle {
  int bodies[2][LANES];
  Wide inverse_mass[2][LINEAR];
  Wide normal[LINEAR];
  Wide tangent[TANGENTS][LINEAR];
  Wide surface_speed[TANGENTS];
  Wide friction;
  Row slide[TANGENTS];
#if DIMENSIONS == 3
  Row twist;
#endif
  Point *points;
  const int *contacts; // in TbKernel.order
  int point_count, lane_count;
  bool bounces;
} Bundle;

TB_INLINE void point_at_bodies(const void *array, size_t item_size, const int indices[LANES],
                               void *out[LANES]) {
  for (int lane = 0; lane < LANES; lane++) out[lane] = (char *)array + (size_t)indices[lane] * item_size;
}

TB_INLINE Side load_side(const Freedoms *array, const int indices[LANES]) {
  void *from[LANES];
  point_at_bodies(array, sizeof *array, indices, from);
  Side side;
  for (size_t q = 0; q < FREEDOM_QUADS; q++) gather(from, q * sizeof(Quad), &side.of[4 * q]);
  return side;
}

// Lanes may share a body only if the solver cannot move its body, and then they all store the same values.
TB_INLINE void store_side(Freedoms *array, const int indices[LANES], const Side *side) {
  void *to[LANES];
  point_at_bodies(array, sizeof *array, indices, to);
  for (size_t q = 0; q < FREEDOM_QUADS; q++) scatter(to, q * sizeof(Quad), &side->of[4 * q]);
}

TB_INLINE Wide dot(const Wide *a, const Wide *b, int count) {
  Wide sum = a[0] * b[0];
  for (int i = 1; i < count; i++) sum += a[i] * b[i];
  return sum;
}

TB_INLINE Wide spin_along(const Row *row, const Side *a, const Side *b) {
  return dot(row->arm[1], &b->of[LINEAR], ANGULAR) - dot(row->arm[0], &a->of[LINEAR], ANGULAR);
}

// How fast b's point leaves a's along the row; or how far it has, if the sides hold shifts.
TB_INLINE Wide speed_along(const Row *row, const Wide direction[LINEAR], const Side *a, const Side *b) {
  Wide relative[LINEAR];
  for (int i = 0; i < LINEAR; i++) relative[i] = b->of[i] - a->of[i];
  return dot(direction, relative, LINEAR) + spin_along(row, a, b);
}

TB_INLINE void turn_sides(const Row *row, Wide impulse, Side *a, Side *b) {
  for (int i = 0; i < ANGULAR; i++) {
    a->of[LINEAR + i] -= row->turn[0][i] * impulse;
    b->of[LINEAR + i] += row->turn[1][i] * impulse;
  }
}

TB_INLINE void push_sides(const Bundle *bundle, const Row *row, const Wide direction[LINEAR], Wide impulse,
                          Side *a, Side *b) {
  for (int i = 0; i < LINEAR; i++) {
    a->of[i] -= bundle->inverse_mass[0][i] * direction[i] * impulse;
    b->of[i] += bundle->inverse_mass[1][i] * direction[i] * impulse;
  }
  turn_sides(row, impulse, a, b);
}
