// 2D on Chipmunk, driven from its exported pieces. There is no cpSpace: that would move bodies before it
// solves, order its callbacks by address, crash on changes to sleepers, and print a banner.
#pragma once

#include "physics/seam/provider.h"

#include <chipmunk/chipmunk_private.h>

typedef struct Chipmunk {
  const cpShapeClass *circle_class, *polygon_class;
} Chipmunk;

static inline cpVect to_cp(TbVec3 v) { return cpv(v.x, v.y); }
static inline TbVec3 from_cp(cpVect v) { return tb_vec3(v.x, v.y, 0); }

void tb_chipmunk_find_classes(Chipmunk *chipmunk);
TbMass tb_chipmunk_compute_mass(TbBackend *backend, const TbPiece *piece);
bool tb_chipmunk_collide(TbBackend *backend, const TbPlacedPiece *a, const TbPlacedPiece *b, double margin,
                         TbWarmStart *start, TbRawManifold *raw);
TbCastResult tb_chipmunk_raycast(TbBackend *backend, const TbPiece *piece, const TbRay *ray,
                                 TbImpact *impact);

extern const TbSolver tb_chipmunk_solver;
