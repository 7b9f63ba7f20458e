// Questions about what is where. Each sees every earlier write.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef struct TbQuery {
  int dimensions;
  TbVec3 origin;
  TbVec3 angles;       ///< of a shape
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
  TbVec3 position; ///< where the ray, or the shape's origin, has got to
  TbVec3 point;    ///< of contact
  TbVec3 normal;   ///< faces the ray or the shape
  double distance;
} TbHit;

/// The world owns it, until the next query. Nearest first, and in creation order where distances are equal.
typedef struct TbHitList {
  TbHit *items;
  int count, capacity;
} TbHitList;

/// The nearest hit, or all of them. NULL with an error if the query is not valid.
TB_API const TbHitList *tb_query_ray(TbWorld *world, const TbQuery *query, bool all);
/// The nearest hit of a shape that moves from the origin. If it starts in something and the query is not
/// solid, it passes through that.
TB_API const TbHitList *tb_query_cast(TbWorld *world, const TbQuery *query, const TbCollider *shape);

/// These use only the query's origin, angles and filters, and list in creation order.
TB_API const TbEntityList *tb_query_overlap(TbWorld *world, const TbQuery *query, const TbCollider *shape);
TB_API const TbEntityList *tb_query_point(TbWorld *world, const TbQuery *query);
/// The colliders whose bounding boxes overlap the box from the origin to `corner`.
TB_API const TbEntityList *tb_query_bounds(TbWorld *world, const TbQuery *query, const TbVec3 *corner);
