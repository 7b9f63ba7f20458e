// Ways round the static colliders, in 2D. Each call sees every earlier write.
#pragma once

#include "tumble/types.h"

typedef struct TbRouteQuery {
  TbVec3 from, to;
  double radius;   ///< to keep clear
  uint32_t layers; ///< a mask of the layers that are in the way
} TbRouteQuery;

/// The world owns it, until the next path is asked for.
typedef struct TbRoute {
  TbVec3 *items; ///< none if there is no way
  int count, capacity;
  double length;
} TbRoute;

/// From `from` to `to`, or to the nearest clear point if that is too near a collider. NULL with an error if
/// the query is not valid.
TB_API const TbRoute *tb_route_find(TbWorld *world, const TbRouteQuery *query);
/// Only the first point to head for, and an estimate of the length. Calls with one `to` share their search.
TB_API const TbRoute *tb_route_chase(TbWorld *world, const TbRouteQuery *query);
