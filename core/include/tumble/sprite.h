// Sprite sheets and their clips.
#pragma once

#include "tumble/image.h"
#include "tumble/renderable.h"
#include "tumble/value.h"

/// The SpriteAnimator trait.
typedef struct TbSpriteAnimator {
  char *sheet_path;
  double frame_size[2], margin, spacing, fps;
  TbValue *clips;
  char *clip_name;
  double speed, time;
  bool is_playing, is_mirrored;

  double frame, duration;
  bool is_finished;

  const struct TbSheet *sheet; ///< what `sheet_path` and `clips` come to; the world owns it
  const struct TbClip *clip;   ///< NULL plays every frame
  bool has_warned;
} TbSpriteAnimator;

typedef enum TbGait { TB_GAIT_IDLE, TB_GAIT_WALK, TB_GAIT_JUMP, TB_GAIT_FALL, TB_GAIT_COUNT } TbGait;

/// The CharacterAnimator2D trait.
typedef struct TbCharacterAnimator {
  char *clips[TB_GAIT_COUNT];
  bool faces_left, is_active;
  bool has_warned;
} TbCharacterAnimator;

/// One frame of a sheet, in pixels.
typedef struct TbCel {
  const TbImage *image;
  TbRectangle region; ///< of the image; it may be empty
  double offset[2];   ///< of the region's top left corner within the untrimmed frame
  double size[2];     ///< of the untrimmed frame, to which a Renderable2D's size and pivot refer
  bool is_mirrored;   ///< it inverts the Renderable2D's flipX
} TbCel;

/// What the entity's SpriteAnimator shows now. False if it has none, or no frames. It changes nothing that
/// is simulated.
TB_API bool tb_sprite_cel(TbWorld *world, TbEntity entity, TbCel *cel);
/// The name of each clip that the entity's SpriteAnimator can play, from 0, and NULL after the last.
TB_API const char *tb_sprite_clip_name(TbWorld *world, TbEntity entity, int index);
/// Lets each CharacterAnimator2D pick a clip, and advances every SpriteAnimator by one tick.
TB_API void tb_sprites_update(TbWorld *world);
/// Reads a sheet's file again, if it has been used. On a fault the old frames stay, and there is an error.
TB_API bool tb_world_refresh_sheet(TbWorld *world, const char *path);
