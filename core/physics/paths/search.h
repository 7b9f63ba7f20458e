// The shortest ways through a roadmap to one target, found only as far as someone has asked. What it answers
// does not depend on what was asked before.
#pragma once

#include "physics/paths/roadmap.h"

typedef struct TbVisit {
  double cost;  // to the target
  double entry; // from the point that is being asked about, if that has a road here
  int next;     // on the way there; TB_NONE for the target itself
  bool is_settled;
} TbVisit;

typedef struct TbFrontier {
  double rank;
  int node;
} TbFrontier;

typedef struct TbRouteSearch {
  TbVec3 target, aim;
  bool is_aimed; // it is A*, for one start; else Dijkstra's search, for any
  int anchor;    // a node that the target has a road to, or TB_NONE
  TB_ARRAY(TbVisit) visits;
  TB_ARRAY(TbFrontier) heap;
  TbRoads links;
} TbRouteSearch;

void tb_route_search_release(TbRouteSearch *search);
// `aim` may be NULL.
void tb_route_search_begin(TbRouteSearch *search, TbRoadmap *map, TbVec3 target, const TbVec3 *aim);
// The first node of the way from a clear point, or TB_NONE. The rest follow by `next`.
int tb_route_search_from(TbRouteSearch *search, TbRoadmap *map, TbVec3 start);
