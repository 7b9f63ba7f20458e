// Keeps rays and casts from seeing where one surface was cut into several shapes.
#pragma once

#include "physics/queries/query.h"

// One piece of a query's shape, where it starts, and the piece of a fixture that it hit. A ray is a point.
typedef struct TbStrike {
  const TbPlacedPiece *mover, *piece;
  const TbFixture *fixture;
  int index; // of the piece
} TbStrike;

// Whether other pieces may continue its surface: its own, those of its body, or static ones.
bool tb_may_have_seams(const TbFixture *fixture);
// False if the hit is on a seam that the query only skims, or is inside already. A hit that lands on a seam
// gets the normal of the surface.
bool tb_search_mend_hit(const TbSearch *search, const TbStrike *strike, TbImpact *impact);
// Another fixture of the same surface that holds the point, or NULL.
const TbFixture *tb_search_find_holder(const TbSearch *search, const TbFixture *fixture, TbVec3 point);
