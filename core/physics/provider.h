// The seam between the core and a physics library. There is one vtable for both dimensions.
//
// All simulation state lives in the core, which lends it to a provider call by call. So a provider keeps only
// shapes and scratch memory, and nothing in it needs saving, hashing or rolling back. Everything here is in
// metres, kilograms and seconds, is finite and in range, and has z = 0 in 2D.
#pragma once

#include "base/memory.h"
#include "physics/geometry.h"
#include "physics/solve.h"
#include "tumble/schema.h"

typedef struct TbBackend TbBackend; // a provider's own state for one world
typedef struct TbShape TbShape;     // a provider's own form of a geometry

typedef struct TbPlacedShape {
  TbShape *shape;
  TbPose pose;
} TbPlacedShape;

// Where two shapes touch, or nearly do, across one plane.
typedef struct TbPatch {
  TbVec3 normal; // from the first shape to the second
  int count;
  struct {
    TbVec3 position;   // between the two surfaces
    double separation; // negative where they overlap
  } points[TB_MAX_POINTS];
} TbPatch;

typedef TB_ARRAY(TbPatch) TbPatches;

typedef struct TbRay {
  TbVec3 origin;
  TbVec3 direction; // of unit length
  double length;
} TbRay;

typedef struct TbRayHit {
  double distance;
  TbVec3 normal; // out of the shape
} TbRayHit;

typedef enum TbRayResult { TB_RAY_MISSES, TB_RAY_HITS, TB_RAY_STARTS_INSIDE } TbRayResult;

typedef struct TbProvider {
  const char *name;
  int dimensions;
  uint32_t capabilities; // TbCapability; the core asks for nothing else

  TbBackend *(*create)(void);
  // Every shape has been destroyed by now.
  void (*destroy)(TbBackend *backend);

  // The geometry outlives the shape.
  TbShape *(*create_shape)(TbBackend *backend, const TbGeometry *geometry);
  void (*destroy_shape)(TbBackend *backend, TbShape *shape);
  // At a density of 1, in the shape's own axes.
  TbMass (*weigh)(TbBackend *backend, TbShape *shape);

  // Appends a patch for each place where the shapes are less than `margin` apart.
  void (*collide)(TbBackend *backend, const TbPlacedShape *a, const TbPlacedShape *b, double margin,
                  TbPatches *patches);
  // The ray is in the shape's own axes. Fills `hit` only for TB_RAY_HITS.
  TbRayResult (*raycast)(TbBackend *backend, TbShape *shape, const TbRay *ray, TbRayHit *hit);

  // Advances all that is awake by one tick: see TbSolve.
  void (*solve)(TbBackend *backend, const TbSolve *solve);
} TbProvider;

// A world on providers of the caller's choice. They must outlive it.
TbWorld *tb_world_create_on(const TbProvider *provider_2d, const TbProvider *provider_3d);
