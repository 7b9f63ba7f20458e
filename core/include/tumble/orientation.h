// Which way an entity faces, in the world, and points in its own axes. Forward is its own -Z in 3D, and +X in
// 2D. A negative scale mirrors it.
#pragma once

#include "tumble/types.h"

/// 2 or 3: by its own traits, else those of the nearest entity above it, else the world's.
TB_API int tb_entity_space(const TbWorld *world, TbEntity entity);

typedef enum TbSide { TB_SIDE_FORWARD, TB_SIDE_UP, TB_SIDE_RIGHT } TbSide;

/// Of unit length.
TB_API bool tb_entity_side(TbWorld *world, TbEntity entity, TbSide side, TbVec3 *direction);

typedef enum TbConversion {
  TB_POINT_TO_WORLD,
  TB_POINT_TO_LOCAL,
  TB_DIRECTION_TO_WORLD, ///< it keeps its length
  TB_DIRECTION_TO_LOCAL,
} TbConversion;

TB_API bool tb_entity_convert(TbWorld *world, TbEntity entity, TbConversion conversion, TbVec3 *vector);

/// From -pi to pi, however it is tilted: about +Y from -Z in 3D, and about +Z from +X in 2D. NaN with an
/// error.
TB_API double tb_entity_heading(TbWorld *world, TbEntity entity);
/// About an axis in the world, or with NULL about the axis of its heading.
TB_API bool tb_entity_turn(TbWorld *world, TbEntity entity, double angle, const TbVec3 *axis);
/// Turns its heading toward a point by at most `most`, and returns the angle that is left. NaN with an error.
TB_API double tb_entity_turn_toward(TbWorld *world, TbEntity entity, const TbVec3 *point, double most);
/// Points its forward at a point, and in 3D its up as near to `up` as may be.
TB_API bool tb_entity_look_at(TbWorld *world, TbEntity entity, const TbVec3 *point, const TbVec3 *up);
