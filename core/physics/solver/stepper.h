// Runs a solver over all that is awake: most of it in one step, and the islands that need it in several.
#pragma once

#include "physics/solver/gyroscope.h"
#include "physics/solver/refinement.h"

// Scratch memory. The islands of one refinement are solved together, on copies.
typedef struct TbStepper {
  TbRefinement refinement;
  TbGyroscopes gyroscopes;
  TbInts copy_of; // for each body of the whole; 0 if it has none
  TbInts origins; // of the copies
  TB_ARRAY(TbSolverBody) copies, results;
  TbInts result_origins;
  TB_ARRAY(TbSolverBody *) bodies;
  TB_ARRAY(TbContact) contacts;
  TB_ARRAY(TbManifold) manifolds;
  TB_ARRAY(TbManifold *) real_manifolds;
  TB_ARRAY(TbConstraint) joint_copies;
  TB_ARRAY(TbConstraint *) joints, real_joints;
} TbStepper;

void tb_stepper_solve(TbStepper *stepper, const TbSolver *solver, TbSolverScratch *scratch,
                      const TbSolve *whole, bool may_refine);
void tb_stepper_release(TbStepper *stepper);
