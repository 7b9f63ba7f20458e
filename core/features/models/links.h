// Entities that stand for nodes of their parent's model.
#pragma once

#include "features/models/rig/rig.h"

// Moves each child of the model that follows a node, and puts any that is new at its node.
void tb_links_follow(TbWorld *world, int model);
// That, for every model.
void tb_links_update(TbWorld *world);
// Call it when the entity's ModelNode has come to name another node.
void tb_link_note_renamed(TbWorld *world, int slot);
