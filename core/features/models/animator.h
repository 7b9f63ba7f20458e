// What the rest of the core asks of a ModelAnimator.
#pragma once

#include "features/models/rig/rig.h"

// The entity's ModelAnimator is to play `name`, which may be empty, unless it is playing that already.
void tb_model_animator_switch(TbWorld *world, int slot, bool is_upper, const char *name);
// Works out its readings, once its fields or its mesh have been set.
void tb_model_animator_settle(TbWorld *world, int slot);
// Lets the entity's CharacterAnimator3D pick a clip, and turn it.
void tb_model_character_animate(TbWorld *world, int slot);
// The animator at or below a character whose clips move it in this tick, or NULL.
const TbModelAnimator *tb_model_find_leader(const TbWorld *world, int slot);
