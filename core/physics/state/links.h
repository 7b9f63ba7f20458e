// From an entity to what the simulation holds for it.
#pragma once

#include "physics/state/state.h"
#include "world/hierarchy.h"

// The link of a live entity. It may move at the next call.
TbLink *tb_link(TbWorld *world, int slot);
// Makes them if it has none yet.
TbRelations *tb_relations(TbWorld *world, int slot);
// The nearest body at or above an entity, and the entity's frame on it, with its scale in the world.
int tb_find_body(const TbSpace *space, int slot, TbFrame *frame);
