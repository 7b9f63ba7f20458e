// Entities: their names, traits and place in the hierarchy.
#pragma once

#include "tumble/schema.h"
#include "tumble/types.h"

/// An entity with only a Transform. `id` may be NULL and `parent` TB_NO_ENTITY.
TB_API TbEntity tb_entity_create(TbWorld *world, const char *id, TbEntity parent);
/// Takes the children too. Does nothing if the entity is gone already.
TB_API void tb_entity_destroy(TbWorld *world, TbEntity entity);
TB_API bool tb_entity_alive(const TbWorld *world, TbEntity entity);
/// An entity that was given no id gets one such as "#12". The text lasts as long as the entity.
TB_API const char *tb_entity_id(TbWorld *world, TbEntity entity);
/// 2 or 3 if the entity has a body or a collider, else 0.
TB_API int tb_entity_dimensions(const TbWorld *world, TbEntity entity);

TB_API bool tb_entity_set_tag(TbWorld *world, TbEntity entity, const char *tag, bool present);
TB_API bool tb_entity_has_tag(const TbWorld *world, TbEntity entity, const char *tag);
/// The tag at `index`, or NULL past the last.
TB_API const char *tb_entity_tag(const TbWorld *world, TbEntity entity, int index);

TB_API TbEntity tb_entity_parent(const TbWorld *world, TbEntity entity);
/// Whether the entity is `above`, or lies below it. False if either is TB_NO_ENTITY.
TB_API bool tb_entity_is_within(const TbWorld *world, TbEntity entity, TbEntity above);
/// Rewrites the entity's Transform so that it stays where it is in the world.
TB_API bool tb_entity_set_parent(TbWorld *world, TbEntity entity, TbEntity parent);
TB_API const TbEntityList *tb_entity_children(TbWorld *world, TbEntity entity);
/// The entity and all below it, each parent before its children.
TB_API const TbEntityList *tb_entity_subtree(TbWorld *world, TbEntity entity);

/// The entity's frame in the world: 1 is now, and 0 is before the last tick. Below 1, a step of two ticks is
/// spread over both.
TB_API bool tb_entity_frame(TbWorld *world, TbEntity entity, double alpha, TbFrame *frame);
/// Moves the entity to a point in the world, stops its body, and is not interpolated.
TB_API bool tb_entity_teleport(TbWorld *world, TbEntity entity, double x, double y, double z);

/// The trait's struct from traits.h, or NULL. It does not move until the trait is removed.
TB_API const void *tb_entity_trait(const TbWorld *world, TbEntity entity, TbTrait trait);
TB_API bool tb_entity_remove_trait(TbWorld *world, TbEntity entity, TbTrait trait);
/// Writes a field that is a number, an integer, bits, a boolean or a choice's index. It allocates nothing.
TB_API bool tb_entity_set_number(TbWorld *world, TbEntity entity, TbTrait trait, const TbField *field,
                                 double value);
