// Sprite sheets and their clips.
#pragma once

#include "tumble/traits.h"
#include "tumble/types.h"

typedef struct TbSpriteAnimator {
  char *clip;
} TbSpriteAnimator;

typedef struct TbCharacterAnimator {
  char *idle;
} TbCharacterAnimator;
