// 3D on ODE. It uses none of ODE's spaces, which are many times slower than the core's tree, nor its sleep.
#pragma once

#include "physics/seam/provider.h"

#include <ode/ode.h>

typedef struct Ode {
  dGeomID ray, box, cylinder, balls[2], capsules[2];
} Ode;

static inline TbVec3 from_ode(const dReal *v) { return tb_vec3(v[0], v[1], v[2]); }
static inline void to_ode(dReal *out, TbVec3 v) {
  out[0] = v.x;
  out[1] = v.y;
  out[2] = v.z;
}

TbMass tb_ode_compute_mass(TbBackend *backend, const TbPiece *piece);
bool tb_ode_collide(TbBackend *backend, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                    TbWarmStart *start, TbRawManifold *raw);
TbCastResult tb_ode_raycast(TbBackend *backend, const TbPiece *piece, const TbRay *ray, TbImpact *impact);

extern const TbSolver tb_ode_solver;
