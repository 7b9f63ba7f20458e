// A saved scene's "state": what decides play and is in no trait. docs/scenes.md has the format.
#pragma once

#include "scene/reader.h"

// NULL if there is none. It names entities by their ids.
TbValue *tb_state_describe(TbWorld *world);
// Records its faults, and changes nothing in the world.
void tb_state_check(TbReader *reader, const TbValue *state);
// For one with no faults, once its entities exist. What it says of those that are gone is skipped.
void tb_state_restore(TbWorld *world, const TbValue *state);
