// Picks a sprite's clip and facing from what its character is doing.
#include "features/sprites/sheet.h"
#include "tumble/character.h"
#include "world/trait.h"

#include <string.h>

// Under this share of its speed, a character stands.
#define STANDING 0.02

static const TbCharacter *find_controller(const TbWorld *world, int slot) {
  for (; slot != TB_NONE; slot = tb_record(world, slot)->parent)
    if (tb_record_trait(tb_record(world, slot), TB_CHARACTER_2D))
      return tb_record_trait(tb_record(world, slot), TB_CHARACTER_2D);
  return NULL;
}

static bool is_descending(const TbWorld *world, const TbCharacter *controller) {
  tb_array_each (entry, &world->with_trait[TB_PHYSICS_2D].entries) {
    const TbPhysicsSettings *physics = tb_entity_trait(world, entry->entity, TB_PHYSICS_2D);
    if (physics) return tb_dot(controller->velocity, physics->gravity) > 0;
  }
  return controller->velocity.y > 0;
}

static TbGait pick_gait(const TbWorld *world, const TbCharacter *controller) {
  // Before its first step a character is not grounded, though it may well stand on the ground.
  if (!controller->is_grounded && controller->air_time > 0)
    return is_descending(world, controller) ? TB_GAIT_FALL : TB_GAIT_JUMP;
  // Only a top-down character has a velocity along Y and no air time.
  double pace = controller->is_grounded ? fabs(controller->velocity.x) : tb_length(controller->velocity);
  bool walks = fabs(controller->move.x) > STANDING || pace > STANDING * controller->speed;
  return walks ? TB_GAIT_WALK : TB_GAIT_IDLE;
}

// Art need not have every clip, but one that was asked for by name is missed.
static const TbClip *find_clip(TbWorld *world, int slot, TbCharacterAnimator *picker, const TbSheet *sheet,
                               TbGait gait) {
  static const char *const fields[TB_GAIT_COUNT] = {"idle", "walk", "jump", "fall"};
  const char *name = picker->clips[gait];
  const TbClip *clip = tb_sheet_find(sheet, name);
  if (clip) return clip;
  if (name && !picker->has_warned && (gait == TB_GAIT_IDLE || strcmp(name, fields[gait]) != 0)) {
    TbText why = {0};
    tb_sheet_refuse(sheet, name, &why);
    tb_world_warn(world, slot, "CharacterAnimator2D.%s: %s", fields[gait], why.items);
    tb_array_free(&why);
    picker->has_warned = true;
  }
  if (gait == TB_GAIT_IDLE) return NULL;
  return find_clip(world, slot, picker, sheet, gait == TB_GAIT_FALL ? TB_GAIT_JUMP : TB_GAIT_IDLE);
}

static bool plays_a_scripts_clip(const TbCharacterAnimator *picker, const TbSpriteAnimator *sprite) {
  if (!sprite->clip || sprite->is_finished) return false;
  for (TbGait gait = 0; gait < TB_GAIT_COUNT; gait++)
    if (picker->clips[gait] && strcmp(picker->clips[gait], sprite->clip_name) == 0) return false;
  return true;
}

void tb_character_animate(TbWorld *world, int slot) {
  TbCharacterAnimator *picker = tb_record_trait(tb_record(world, slot), TB_CHARACTER_ANIMATOR_2D);
  TbSpriteAnimator *sprite = tb_record_trait(tb_record(world, slot), TB_SPRITE_ANIMATOR);
  const TbCharacter *controller = find_controller(world, slot);
  if (!picker->is_active) return;
  if (!sprite || !controller) {
    if (!picker->has_warned)
      tb_world_warn(world, slot, "its CharacterAnimator2D needs %s; add one",
                    sprite ? "a CharacterController2D, on it or above it" : "a SpriteAnimator beside it");
    picker->has_warned = true;
    return;
  }
  if (fabs(controller->move.x) > STANDING)
    sprite->is_mirrored = (controller->move.x < 0) != picker->faces_left;
  if (plays_a_scripts_clip(picker, sprite)) return;
  tb_sprite_play(world, slot, find_clip(world, slot, picker, sprite->sheet, pick_gait(world, controller)));
}
