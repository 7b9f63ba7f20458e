// The seam between the core and a physics library. There is one vtable for both dimensions, with a part for
// collision and a part for solving.
//
// All simulation state lives in the core, which lends it to a provider call by call. So a provider keeps only
// scratch memory, and nothing in it needs saving, hashing or rolling back. Everything here is in
// metres, kilograms and seconds, is finite and in range, and has z = 0 in 2D.
#pragma once

#include "physics/shapes/geometry.h"
#include "physics/shapes/gjk.h"
#include "physics/shapes/raw_manifold.h"
#include "physics/solver/wide/wide_solver.h"
#include "tumble/schema.h"

typedef struct TbBackend TbBackend; // the scratch memory of a provider's collision, for one thread of a world

// The core cuts every shape into convex pieces, and these answer for one or two of them under every solver.
typedef struct TbCollision {
  TbBackend *(*create)(void);
  void (*destroy)(TbBackend *backend);
  // At a density of 1, in the piece's own axes.
  TbMass (*compute_mass)(TbBackend *backend, const TbPiece *piece);
  // False if the pieces are more than `margin` apart. It may begin from `start` and update that, unless it is
  // NULL. Several threads call it at once, each with a backend of its own.
  bool (*collide)(TbBackend *backend, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                  TbWarmStart *start, TbRawManifold *raw);
  // The ray is in the piece's own axes. Fills `impact` only for TB_CAST_HITS.
  TbCastResult (*raycast)(TbBackend *backend, const TbPiece *piece, const TbRay *ray, TbImpact *impact);
} TbCollision;

typedef struct TbProvider {
  const char *name;
  int dimensions;
  uint32_t capabilities; // TbCapability; the core asks for nothing else
  TbCollision collision;
  const TbSolver *solver; // the library's own, or NULL
} TbProvider;

static inline const TbSolver *tb_provider_solver(const TbProvider *provider, TbSolverKind kind) {
  return kind == TB_SOLVER_LIBRARY && provider->solver ? provider->solver : &tb_wide_solver;
}

// A world on providers of the caller's choice. They must outlive it.
TbWorld *tb_world_create_on(const TbProvider *provider_2d, const TbProvider *provider_3d);
