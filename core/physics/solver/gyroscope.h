// Euler's equations, I·dω/dt = -ω × I·ω, around a solver that takes inertia to be fixed in the world's axes.
#pragma once

#include "physics/solver/solver.h"

typedef struct TbGyroscope {
  TbSolverBody *body;
  bool is_free; // of contacts and joints
  TbMat3 inertia;
  TbVec3 first_acceleration;
  TbVec3 first_spin, kick; // the change of spin that the gyroscopic torque gives
  TbVec3 reaction;         // the change that contacts and joints are expected to give
} TbGyroscope;

typedef struct TbGyroscopes {
  TB_ARRAY(TbGyroscope) spinning;
  TB_ARRAY(TbSolverBody *) resting; // until something strikes them
  TB_ARRAY(bool) is_held;           // for each body
} TbGyroscopes;

// Either side of a solver's call. Afterwards each spin belongs to the rotation that the body's turn gives it.
void tb_gyroscopes_begin(TbGyroscopes *gyroscopes, const TbSolve *solve);
void tb_gyroscopes_end(const TbGyroscopes *gyroscopes, const TbSolve *solve);
void tb_gyroscopes_release(TbGyroscopes *gyroscopes);

// Turns a body's inertia. It keeps its energy, and the direction of its angular momentum.
void tb_gyroscope_reorient(TbSolverBody *body, TbQuat change);
