// The seam between the core and a physics library. There is one vtable for both dimensions.
//
// All simulation state lives in the core, which lends it to a provider call by call. So a provider keeps only
// scratch memory, and nothing in it needs saving, hashing or rolling back. Everything here is in
// metres, kilograms and seconds, is finite and in range, and has z = 0 in 2D.
#pragma once

#include "physics/shapes/geometry.h"
#include "physics/shapes/gjk.h"
#include "physics/shapes/raw_manifold.h"
#include "physics/solver/solver.h"
#include "tumble/schema.h"

typedef struct TbBackend TbBackend; // a provider's own state for one world

typedef struct TbProvider {
  const char *name;
  int dimensions;
  uint32_t capabilities; // TbCapability; the core asks for nothing else

  TbBackend *(*create)(void);
  void (*destroy)(TbBackend *backend);

  // The core cuts every shape into convex pieces. This is one's mass at a density of 1, in its own axes.
  TbMass (*compute_mass)(TbBackend *backend, const TbPiece *piece);
  // False if the pieces are more than `margin` apart.
  bool (*collide)(TbBackend *backend, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                  TbRawManifold *raw);
  // The ray is in the piece's own axes. Fills `impact` only for TB_CAST_HITS.
  TbCastResult (*raycast)(TbBackend *backend, const TbPiece *piece, const TbRay *ray, TbImpact *impact);

  // Advances some or all of the awake islands by one tick: see TbSolve.
  void (*solve)(TbBackend *backend, const TbSolve *solve);
} TbProvider;

// A world on providers of the caller's choice. They must outlive it.
TbWorld *tb_world_create_on(const TbProvider *provider_2d, const TbProvider *provider_3d);
