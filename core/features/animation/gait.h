// What a character is doing, for the animators of both dimensions.
#pragma once

#include "tumble/character.h"
#include "tumble/sprite.h"
#include "world/world.h"

// Under this share of its speed, a character stands.
#define TB_STANDING 0.02

// The nearest at or above the entity, or NULL.
const TbCharacter *tb_gait_controller(const TbWorld *world, int slot, int dimensions);
// How fast it is walking, in world units.
double tb_gait_pace(const TbCharacter *controller, int dimensions);
// A drop that is over within `grace` seconds, as down a stair, is no fall.
TbGait tb_gait_pick(const TbWorld *world, const TbCharacter *controller, int dimensions, double grace);
