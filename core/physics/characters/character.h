// Characters in a space: their state from move to move, and their part of the step.
#pragma once

#include "physics/characters/mover.h"
#include "physics/reconcile/characters.h"

// Against gravity; with none, against the default.
TbVec3 tb_space_up(const TbSpace *space);
// The controller's fields, or the defaults.
TbCharacter *tb_character_settings(TbSpace *space, const TbBody *body);
// NULL, with the reason in `why`, unless the entity has what a character needs.
const TbFixture *tb_character_fixture(const TbSpace *space, TbEntity entity, const char **why);

// A mover at the character's pose, that has been carried along by its ground and is out of everything.
TbMover tb_character_begin(TbSpace *space, const TbFixture *fixture, const TbCharacter *settings,
                           bool rising);
// Puts the character where the mover got to, and pushes what was in the way of `velocity`.
void tb_character_finish(TbMover *mover, TbCharacter *settings, TbVec3 velocity);

// After the bodies have moved, so that characters meet them where they end the tick.
void tb_space_move_characters(TbSpace *space);
// After new pairs are found: reports what characters begin and cease to touch.
void tb_space_report_characters(TbSpace *space);
