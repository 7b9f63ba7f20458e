// The fields of sprite animation.
#include "tumble/sprite.h"
#include "world/schema_rows.h"

// clang-format off
#define TRAIT TbSpriteAnimator
const TbField tb_sprite_animator_fields[] = {
  FIELD(TEXT, "clip", clip, "The clip to play.", BOTH),
  END,
};
#undef TRAIT

#define TRAIT TbCharacterAnimator
const TbField tb_character_animator_fields[] = {
  FIELD(TEXT, "idle", idle, "The clip for standing still.", BOTH),
  END,
};
// clang-format on
