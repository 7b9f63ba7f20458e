// Questions about what is where. Each sees every earlier write.
#pragma once

#include "tumble/types.h"

typedef struct TbQuery {
  int dimensions;
  TbVec3 origin;
  TbVec3 direction;    ///< of any length but zero
  double max_distance; ///< may be infinite
  uint32_t layers;     ///< a mask of the layers to look at
  bool sensors;        ///< whether sensors count
  bool solid;          ///< a ray that starts inside a shape hits at distance 0, rather than on its way out
  const TbEntity *exclude; ///< colliders to skip; a body stands for all of its colliders
  int exclude_count;
} TbQuery;

typedef struct TbHit {
  TbEntity entity;
  TbVec3 point;
  TbVec3 normal; ///< faces the ray
  double distance;
} TbHit;

/// The world owns it, until the next query. Nearest first, and in creation order where distances are equal.
typedef struct TbHitList {
  TbHit *items;
  int count, capacity;
} TbHitList;

/// The nearest hit, or all of them. NULL with an error if the query is not valid.
TB_API const TbHitList *tb_query_ray(TbWorld *world, const TbQuery *query, bool all);
