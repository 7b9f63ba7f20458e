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
/// How far along a ray of unit length the entity's own 3D art lies, with the normal there toward the ray. A
/// mesh counts in its pose, and a shape as its box. Negative for a miss, and for art that is its
/// collider's shape.
TB_API double tb_entity_art_distance(TbWorld *world, TbEntity entity, const TbVec3 *origin,
                                     const TbVec3 *direction, TbVec3 *normal);
/// What a camera takes in as play starts: its eye, and the corners of its view, clockwise from the top left.
/// In 3D those lie at a distance of 1 ahead. False unless the entity has a camera of that dimension.
TB_API bool tb_camera_outline(TbWorld *world, TbEntity entity, int dimensions, TbVec3 *eye, TbVec3 *corners);
/// The Transform that gives `frame` in the world to a child of `parent`, which may be TB_NO_ENTITY.
TB_API void tb_transform_under(const TbWorld *world, TbEntity parent, const TbFrame *frame,
                               TbTransform *transform);
/// Differs after each save of the file at this path. 0 if there is none.
TB_API double tb_path_stamp(const char *path);
