// 3D on ODE. It uses none of ODE's spaces, which are many times slower than the core's tree, nor its sleep.
#pragma once

#include "physics/provider.h"

#include <ode/ode.h>

// The library's solver works on copies, which last one tick.
typedef struct Ode {
  dGeomID ray;
  dWorldID world;
  dJointGroupID joints;
  TB_ARRAY(dBodyID) bodies; // one for each motion; NULL for the still one
  TB_ARRAY(dJointFeedback) feedback;
} Ode;

static inline TbVec3 from_ode(const dReal *v) { return tb_vec3(v[0], v[1], v[2]); }
static inline void to_ode(dReal *out, TbVec3 v) {
  out[0] = v.x;
  out[1] = v.y;
  out[2] = v.z;
}

TbShape *tb_ode_create_shape(TbBackend *backend, const TbGeometry *geometry);
void tb_ode_destroy_shape(TbBackend *backend, TbShape *shape);
TbMass tb_ode_weigh(TbBackend *backend, TbShape *shape);
void tb_ode_collide(TbBackend *backend, const TbPlacedShape *a, const TbPlacedShape *b, double margin,
                    TbPatches *patches);
TbRayResult tb_ode_raycast(TbBackend *backend, TbShape *shape, const TbRay *ray, TbRayHit *hit);
void tb_ode_solve(TbBackend *backend, const TbSolve *solve);
