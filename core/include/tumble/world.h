// A world: its lifetime, clock, random numbers and lists of entities.
#pragma once

#include "tumble/schema.h"
#include "tumble/types.h"

/// An empty world on the registered providers, with the working directory as its game's folder.
TB_API TbWorld *tb_world_create(void);
TB_API void tb_world_destroy(TbWorld *world);

/// Why the last call failed, one fault a line. It lasts until the next call that can fail.
TB_API const char *tb_world_error(const TbWorld *world);
/// Takes the oldest warning, or returns NULL. The text lasts until the next call to this.
TB_API const char *tb_world_next_warning(TbWorld *world);
TB_API bool tb_world_has_warnings(const TbWorld *world);

/// The absolute path of the game's folder.
TB_API const char *tb_world_root(const TbWorld *world);
/// The length of a tick, in seconds.
TB_API double tb_world_tick_length(const TbWorld *world);

/// Brackets one tick. Drawing interpolates the Transform writes between the two, and no others.
TB_API void tb_world_begin_tick(TbWorld *world);
TB_API void tb_world_end_tick(TbWorld *world);

TB_API void tb_world_seed(TbWorld *world, double seed);
/// The next number in [0, 1).
TB_API double tb_world_random(TbWorld *world);

/// TB_NO_ENTITY if no entity has this id.
TB_API TbEntity tb_world_find(const TbWorld *world, const char *id);
TB_API int tb_world_count(const TbWorld *world, TbTrait trait);
/// In creation order.
TB_API const TbEntityList *tb_world_with_trait(TbWorld *world, TbTrait trait);
TB_API const TbEntityList *tb_world_with_tag(TbWorld *world, const char *tag);

/// The layer's bit in a mask, or 0 with an error.
TB_API uint32_t tb_world_layer_bit(TbWorld *world, const char *name);
TB_API bool tb_world_set_layers_collide(TbWorld *world, const char *a, const char *b, bool collide);

/// A digest of all simulation state. Equal runs give equal digests.
TB_API uint64_t tb_world_hash(TbWorld *world);
