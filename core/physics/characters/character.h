// Characters in a space: their state from move to move, and their part of the step.
#pragma once

#include "physics/characters/mover.h"
#include "physics/reconcile/characters.h"

// Against gravity, or zero if there is none.
TbVec3 tb_space_up(const TbSpace *space);
// The controller's fields, or the defaults.
TbCharacter *tb_character_settings(TbSpace *space, const TbBody *body);
// NULL, with the reason in `why`, unless the entity has what a character needs.
const TbFixture *tb_character_fixture(const TbSpace *space, TbEntity entity, const char **why);

// The collider that it stands on, or NULL.
const TbFixture *tb_character_ground_of(const TbSpace *space, const TbCharacterSim *character);

// A mover at the character's pose, with nothing gathered.
TbMover tb_character_mover(TbSpace *space, const TbFixture *fixture, const TbCharacter *settings);
// The same, that has been carried along by its ground and is out of everything.
TbMover tb_character_begin(TbSpace *space, const TbFixture *fixture, const TbCharacter *settings,
                           bool rising);
// Puts the character where the mover got to, and pushes what was in the way of `velocity`.
void tb_character_finish(TbMover *mover, TbCharacter *settings, TbVec3 velocity);
// Takes it off its ground other than by walking.
void tb_character_lift_off(TbCharacter *controller, TbCharacterSim *character);

// ---- crush.c

// After its move in a step: reports that it is squeezed, once for each time.
void tb_character_check_crush(TbMover *mover, TbCharacterSim *character);

// ---- weight.c

// Before pairs are found: wakes the characters with a mass that the solver needs, and what they stand on.
void tb_character_ready_weight(TbSpace *space, TbCharacterSim *character);
// Around the solver, to which those are bodies of their mass for that time.
void tb_space_lend_characters(TbSpace *space);
void tb_space_reclaim_characters(TbSpace *space);
// The dynamic body that has caught up with it from below as it rises, if one has.
TbSurfaceHit tb_character_find_overtaker(const TbMover *mover, const TbCharacter *controller);
// Kicks its ground away as it jumps at `speed`, in world units.
void tb_character_push_off(const TbMover *mover, const TbCharacter *controller, double speed);
// Has its ground take the blow of a landing at `upward`, in world units.
void tb_character_land(const TbMover *mover, TbCharacter *controller, double upward);

// ---- trail.c

// Adds the mover's way to the character's trail. `offset` leads from its body's origin to its shape.
void tb_character_extend_trail(const TbMover *mover, TbCharacterSim *character, TbVec3 offset);
// Before sensors are checked: trips those that characters have passed right through since the last step.
void tb_space_follow_trails(TbSpace *space);

// ---- controller.c

// Before pairs are found.
void tb_space_ready_characters(TbSpace *space);
// After the bodies have moved, so that characters meet them where they end the tick.
void tb_space_move_characters(TbSpace *space);
// After new pairs are found: reports what characters begin and cease to touch, and ends their tick.
void tb_space_report_characters(TbSpace *space);
// In place of a step.
void tb_space_hold_characters(TbSpace *space);
// One that is limp meets nothing, and goes where its limbs have gone.
void tb_character_follow_ragdoll(TbSpace *space, TbCharacterSim *character);
