// Picks a sprite's clip and facing from what its character is doing.
#include "features/animation/gait.h"
#include "features/sprites/sheet.h"
#include "world/trait.h"

#include <string.h>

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
  const TbCharacter *controller = tb_gait_controller(world, slot, 2);
  if (!picker->is_active) return;
  if (!sprite || !controller) {
    if (!picker->has_warned)
      tb_world_warn(world, slot, "its CharacterAnimator2D needs %s; add one",
                    sprite ? "a CharacterController2D, on it or above it" : "a SpriteAnimator beside it");
    picker->has_warned = true;
    return;
  }
  if (fabs(controller->move.x) > TB_STANDING)
    sprite->is_mirrored = (controller->move.x < 0) != picker->faces_left;
  if (plays_a_scripts_clip(picker, sprite)) return;
  tb_sprite_play(world, slot,
                 find_clip(world, slot, picker, sprite->sheet, tb_gait_pick(world, controller, 2, 0)));
}
