// Finding the islands that need shorter steps than the rest.
//
// Contacts and joints are springs whose stiffness is that of the lighter body over h². So a light body under
// a heavy load gives way, and a step that is k times shorter makes it k² times stiffer.
#pragma once

#include "physics/solver/solver.h"

enum { TB_MOST_REFINEMENT = 5 };

typedef struct TbIslandNeed {
  float least_inverse_mass, most_inverse_mass, typical_inverse_mass;
  int bodies, exponents; // the sum of those of their inverse masses
  float steps;           // in a tick
  int size;              // in constraints
  int refinement;
} TbIslandNeed;

typedef struct TbRefinement {
  TbInts islands;
  TB_ARRAY(TbIslandNeed) needs;            // for the first body of each island
  TB_ARRAY(float) inverse_masses, burdens; // for each body
  TB_ARRAY(uint8_t) idle_sides;            // for each contact, a bit for a body that is known not to press
} TbRefinement;

// Sets each body's `refinement`. Returns a bit for each of them but 0.
unsigned tb_refinement_choose(TbRefinement *scratch, const TbSolve *solve);
void tb_refinement_release(TbRefinement *scratch);
