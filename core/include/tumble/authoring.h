// What an editor needs to know of a world. None of it changes the world.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

/// Grows with each entity that the world creates. 0 if the entity is gone.
TB_API double tb_entity_serial(const TbWorld *world, TbEntity entity);
/// The box in the world round the entity's art and collider of one dimension, and with `is_deep` those below
/// it too. False if there are none. A plane has no bounds, and does not count.
TB_API bool tb_entity_extent(TbWorld *world, TbEntity entity, int dimensions, bool is_deep, TbVec3 *low,
                             TbVec3 *high);
/// The Transform that gives `frame` in the world to a child of `parent`, which may be TB_NO_ENTITY.
TB_API void tb_transform_under(const TbWorld *world, TbEntity parent, const TbFrame *frame,
                               TbTransform *transform);
/// Differs after each save of the file at this path. 0 if there is none.
TB_API double tb_path_stamp(const char *path);
