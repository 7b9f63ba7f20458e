// The kernel's bodies, in single precision. DIMENSIONS is 2 or 3.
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
  Freedoms *kick, *decay, *lead;
  Inertia *inertia;
} Bodies;

// The Freedoms of one side of a bundle.
typedef struct Side {
  Wide of[4 * FREEDOM_QUADS];
} Side;

// The Inertia of both sides of a bundle.
typedef struct Inertias {
  Wide of[2][4 * INERTIA_QUADS];
} Inertias;

// The bodies of a bundle, as offsets into arrays of Freedoms. Many lanes may hold one that the solver cannot
// move, so what they would store there goes to a place of the bundle's own, past the bodies.
typedef struct Ends {
  uint32_t from[2][LANES], to[2][LANES];
} Ends;

// All that the stages of a tick share.
typedef struct Tick {
  TbKernel *kernel;
  const TbSolve *solve;
  Bodies bodies;
  float h, rate; // a substep's length, and its inverse
  float time;    // at the middle of this substep
  TbSoftness contact_softness, joint_softness;
  struct Bundle *contacts;
  struct JointBundle *joints;
  int contact_count, joint_count; // of bundles
  int first;                      // bundle of the colour that is being solved
  bool is_first_pass;             // of its substep
} Tick;

TB_INLINE void set_ends(Ends *ends, const TbKernel *kernel, int lane, int a, int b, int sink) {
  for (int side = 0; side < 2; side++) {
    int body = side ? b : a, index = kernel->index_of.items[body];
    ends->from[side][lane] = (uint32_t)(index * sizeof(Freedoms));
    ends->to[side][lane] =
        (uint32_t)((kernel->roles.items[body] & TB_MOVABLE ? index : sink) * sizeof(Freedoms));
  }
}

TB_INLINE Side load_side(const Freedoms *array, const Ends *ends, int which) {
  void *from[LANES];
  UNROLLED for (int lane = 0; lane < LANES; lane++) from[lane] = (char *)array + ends->from[which][lane];
  Side side;
  for (size_t q = 0; q < FREEDOM_QUADS; q++) gather(from, q * sizeof(Quad), &side.of[4 * q]);
  return side;
}

TB_INLINE void store_side(Freedoms *array, const Ends *ends, int which, const Side *side) {
  void *to[LANES];
  UNROLLED for (int lane = 0; lane < LANES; lane++) to[lane] = (char *)array + ends->to[which][lane];
  for (size_t q = 0; q < FREEDOM_QUADS; q++) scatter(to, q * sizeof(Quad), &side->of[4 * q]);
}

TB_INLINE void load_inertias(Inertias *inertias, const Bodies *bodies, const Ends *ends) {
  for (int side = 0; side < 2; side++) {
    void *from[LANES];
    UNROLLED for (int lane = 0; lane < LANES; lane++) from[lane] =
        &bodies->inertia[ends->from[side][lane] / sizeof(Freedoms)];
    for (size_t q = 0; q < INERTIA_QUADS; q++) gather(from, q * sizeof(Quad), &inertias->of[side][4 * q]);
  }
}

TB_INLINE Wide dot(const Wide *a, const Wide *b, int count) {
  Wide sum = a[0] * b[0];
  for (int i = 1; i < count; i++) sum += a[i] * b[i];
  return sum;
}

TB_INLINE void cross(const Wide *a, const Wide *b, Wide out[ANGULAR]) {
#if DIMENSIONS == 3
  out[0] = a[1] * b[2] - a[2] * b[1];
  out[1] = a[2] * b[0] - a[0] * b[2];
#endif
  out[ANGULAR - 1] = a[0] * b[1] - a[1] * b[0];
}

// The velocity that a spin gives the end of an arm.
TB_INLINE void spin_cross(const Wide spin[ANGULAR], const Wide *arm, Wide out[LINEAR]) {
#if DIMENSIONS == 2
  out[0] = -spin[0] * arm[1];
  out[1] = spin[0] * arm[0];
#else
  cross(spin, arm, out);
#endif
}

TB_INLINE Freedoms to_freedoms(TbVec3 linear, TbVec3 angular) {
#if DIMENSIONS == 2
  return (Freedoms){{{(float)linear.x, (float)linear.y, (float)angular.z, 0}}};
#else
  return (Freedoms){{{(float)linear.x, (float)linear.y, (float)linear.z, (float)angular.x},
                     {(float)angular.y, (float)angular.z, 0, 0}}};
#endif
}

TB_INLINE TbVec3 linear_part(Freedoms f) {
  return tb_vec3(f.quads[0][0], f.quads[0][1], DIMENSIONS == 2 ? 0 : f.quads[0][2]);
}

TB_INLINE TbVec3 angular_part(Freedoms f) {
#if DIMENSIONS == 2
  return tb_vec3(0, 0, f.quads[0][2]);
#else
  return tb_vec3(f.quads[0][3], f.quads[1][0], f.quads[1][1]);
#endif
}

TB_INLINE Inertia to_inertia(TbVec3 mass, const TbMat3 *m) {
#if DIMENSIONS == 2
  return (Inertia){{{(float)mass.x, (float)mass.y, (float)m->z.z, 0}}};
#else
  return (Inertia){{{(float)mass.x, (float)mass.y, (float)mass.z, (float)m->x.x},
                    {(float)m->x.y, (float)m->x.z, (float)m->y.x, (float)m->y.y},
                    {(float)m->y.z, (float)m->z.x, (float)m->z.y, (float)m->z.z}}};
#endif
}

static void pack_bodies(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  const Bodies *bodies = &tick->bodies;
  const TbKernel *kernel = tick->kernel;
  const TbSolve *solve = tick->solve;
  double h = solve->seconds / solve->substeps;
  for (int i = first; i < end; i++) {
    if (i + 8 < end) tb_prefetch(solve->bodies[kernel->packed.items[i + 8]], sizeof(TbSolverBody));
    const TbSolverBody *sim = solve->bodies[kernel->packed.items[i]];
    bodies->velocity[i] = bodies->first_velocity[i] = bodies->free_flight[i] =
        to_freedoms(sim->velocity, sim->spin);
    bodies->shift[i] = to_freedoms(TB_ZERO, TB_ZERO);
    bodies->kick[i] = to_freedoms(tb_scale(sim->acceleration, h), tb_scale(sim->spin_acceleration, h));
    bodies->lead[i] = to_freedoms(tb_solver_body_lead(sim, h), TB_ZERO);
    bodies->decay[i] =
        to_freedoms(tb_splat(tb_decay(sim->linear_damping, h)), tb_splat(tb_decay(sim->angular_damping, h)));
    bodies->inertia[i] = to_inertia(sim->inverse_mass, &sim->inverse_inertia);
  }
}

// Only the change is taken from single precision, so a velocity that the solver left alone stays exact.
// Rounding the old velocity again here would not do: GCC 12 drops such a round trip when it vectorises.
static void unpack_body(const Bodies *bodies, int index, TbSolverBody *sim) {
  Freedoms before = bodies->first_velocity[index], after = bodies->velocity[index];
  sim->velocity = tb_add(sim->velocity, tb_sub(linear_part(after), linear_part(before)));
  sim->spin = tb_add(sim->spin, tb_sub(angular_part(after), angular_part(before)));
  sim->travel = linear_part(bodies->shift[index]);
  sim->turn = angular_part(bodies->shift[index]);
}

static void unpack_bodies(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  for (int i = first > 0 ? first : 1; i < end; i++)
    unpack_body(&tick->bodies, i, tick->solve->bodies[tick->kernel->packed.items[i]]);
}

// Lends a body to one of the solvers that work in double precision.
static void load_body(void *context, int body) {
  const Tick *tick = context;
  int index = tick->kernel->index_of.items[body];
  unpack_body(&tick->bodies, index, tick->solve->bodies[body]);
  tick->bodies.first_velocity[index] = tick->bodies.velocity[index];
}

// What that one added is not the kernel's to repeat, so it counts as free flight.
static void store_body(void *context, int body) {
  const Tick *tick = context;
  const Bodies *bodies = &tick->bodies;
  const TbSolverBody *sim = tick->solve->bodies[body];
  int index = tick->kernel->index_of.items[body];
  Freedoms now = to_freedoms(sim->velocity, sim->spin);
  for (int q = 0; q < FREEDOM_QUADS; q++)
    bodies->free_flight[index].quads[q] += now.quads[q] - bodies->velocity[index].quads[q];
  bodies->velocity[index] = bodies->first_velocity[index] = now;
  bodies->shift[index] = to_freedoms(sim->travel, sim->turn);
}

// Applying every impulse again would give each body the change that they gave it in the last substep, so only
// the first substep has to warm start constraint by constraint.
static void accelerate(void *context, int first, int end, int worker) {
  (void)worker;
  const Bodies *bodies = &((const Tick *)context)->bodies;
  float *restrict velocity = (float *)bodies->velocity, *restrict free_flight = (float *)bodies->free_flight;
  const float limit = 1e8F;
  const float *decay = (const float *)bodies->decay, *kick = (const float *)bodies->kick;
  for (int i = 4 * FREEDOM_QUADS * first; i < 4 * FREEDOM_QUADS * end; i++) {
    float from_constraints = velocity[i] - free_flight[i];
    // Joints that contradict each other can run away, and must stay finite until they are stopped.
    from_constraints = from_constraints > limit ? limit : from_constraints;
    from_constraints = from_constraints < -limit ? -limit : from_constraints;
    free_flight[i] = velocity[i] * decay[i] + kick[i];
    velocity[i] = free_flight[i] + from_constraints;
  }
}

static void move(void *context, int first, int end, int worker) {
  (void)worker;
  const Tick *tick = context;
  float *restrict shift = (float *)tick->bodies.shift, h = tick->h;
  const float *velocity = (const float *)tick->bodies.velocity,
              *free_flight = (const float *)tick->bodies.free_flight,
              *leads = (const float *)tick->bodies.lead;
  for (int i = 4 * FREEDOM_QUADS * first; i < 4 * FREEDOM_QUADS * end; i++) {
    float lead = leads[i];
    shift[i] += (velocity[i] - (velocity[i] == free_flight[i] ? lead : 0)) * h;
  }
}
