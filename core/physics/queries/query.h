// What all queries share: checks, filters, and keeping hits in order.
#pragma once

#include "physics/reconcile/reconcile.h"

typedef struct TbSearch {
  TbSpace *space;
  const TbQuery *query;
  TbSweep sweep; // in metres
  bool all;
} TbSearch;

// Checks the query and reconciles. False with an error.
bool tb_search_begin(TbSearch *search, TbWorld *world, const TbQuery *query, bool has_direction);
bool tb_search_wants(const TbSearch *search, const TbFixture *fixture);
// Adds a hit to the world's list. Unless all are wanted, only the nearest stays, and the sweep ends there.
void tb_search_add_hit(TbSearch *search, const TbFixture *fixture, const TbImpact *impact);
// Visits the fixtures along the sweep, and returns the hits.
const TbHitList *tb_search_sweep(TbSearch *search, TbItemVisitor *visit, void *context);

// A ray against one fixture, in the world. It passes through the back and sides of a one-way fixture.
TbCastResult tb_fixture_raycast(const TbSpace *space, const TbFixture *fixture, TbRay ray, TbImpact *impact);
