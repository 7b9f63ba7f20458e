// The entities that are a layer's colliders, and the index that finds them by their cells.
#pragma once

#include "scene/tiles/index.h"
#include "scene/tiles/stamps.h"
#include "world/trait.h"

// A layer that is being changed.
typedef struct TbTiling {
  TbWorld *world;
  int slot;
  TbTileLayer *layer;
  const TbStamps *stamps;
} TbTiling;

static inline TbTiling tb_tiling_begin(TbWorld *world, TbEntity entity, const TbStamps *stamps) {
  int slot = tb_slot_of(entity);
  return (TbTiling){world, slot, tb_record_trait(tb_record(world, slot), TB_TILE_LAYER), stamps};
}

// TB_NONE comes last.
static inline uint64_t tb_tiling_serial(const TbTiling *tiling, int slot) {
  return slot == TB_NONE ? UINT64_MAX : tb_record(tiling->world, slot)->serial;
}

// NULL unless the entity is one of the layer's colliders.
const TbTileCollider *tb_tiling_piece(const TbTiling *tiling, int slot);
// Replaces the list with the slots of those that it finds, in creation order.
void tb_tiling_find(const TbTiling *tiling, TbRangeSearch search, TbInts *slots);

// Whether it lies where an entity can. Else there is an error.
bool tb_tiling_has_room(const TbTiling *tiling, const TbTileCollider *piece);
// False with an error.
bool tb_tiling_create(const TbTiling *tiling, const TbTileCollider *piece);
void tb_tiling_reshape(const TbTiling *tiling, int slot, const TbTileCollider *piece);
// It is the layer's no longer, and waits for tb_world_next_spent_collider.
void tb_tiling_retire(const TbTiling *tiling, int slot);
// Enters one that was loaded in the index.
void tb_tiling_adopt(const TbTiling *tiling, int slot);
