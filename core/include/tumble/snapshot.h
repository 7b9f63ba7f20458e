// Taking a world back to an earlier moment, or forward to a later one.
#pragma once

#include "tumble/types.h"

typedef struct TbSnapshot TbSnapshot;

/// A copy of all that decides play. It costs what has changed since the last one. In a world of over 2 MB,
/// memory that stays the same is made read-only, and a handler of SIGSEGV sees the first write to it.
TB_API TbSnapshot *tb_world_snapshot(TbWorld *world);
/// Any number of times, in any order. Each trait that was there comes back at its address. It fails only for
/// a snapshot of another world.
TB_API bool tb_world_restore(TbWorld *world, const TbSnapshot *snapshot);
/// Compresses one that is to be kept for long. A restore expands it again, and packing it once more is then
/// quick.
TB_API void tb_snapshot_pack(const TbSnapshot *snapshot);
/// It may be called after its world is destroyed.
TB_API void tb_snapshot_destroy(TbSnapshot *snapshot);
/// The bytes that a world's snapshots hold between them.
TB_API double tb_world_snapshots_size(const TbWorld *world);

/// An entity's place in the order of creation, counting entities that a restore has undone. A new one may get
/// the handle and the serial of one of those, but never its birth. 0 if it is not alive.
TB_API double tb_entity_birth(const TbWorld *world, TbEntity entity);
/// That of the entity which a snapshot has in a slot.
TB_API double tb_snapshot_birth_at(const TbSnapshot *snapshot, int slot);
