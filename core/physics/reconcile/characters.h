// Which bodies are characters.
#pragma once

#include "physics/state/state.h"

// Makes a kinematic body a character, or gives one that is its current skin. Returns its state.
TbCharacterSim *tb_character_add(TbSpace *space, int index, const TbCharacter *settings);
void tb_character_remove(TbSpace *space, int index);
// Keeps a body's standing as a character in line with its traits.
void tb_character_reconcile(TbSpace *space, int index, bool teleported);

// NULL if it has none.
TbCharacter *tb_character_controller(const TbSpace *space, const TbBody *body);
// NULL unless it is a character with a mass.
TbCharacter *tb_heavy_controller(const TbSpace *space, const TbBody *body);
// Throws a character that has a mass, by an impulse in kg·m/s. Does nothing to any other body.
void tb_character_knock(const TbSpace *space, const TbBody *body, TbVec3 impulse);
// In metres.
double tb_character_skin(const TbSpace *space, const TbCharacter *settings);
