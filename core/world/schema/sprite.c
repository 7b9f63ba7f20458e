// The fields of sprite animation.
#include "tumble/sprite.h"
#include "world/schema/rows.h"

// clang-format off
#define TRAIT TbSpriteAnimator
#define PIXELS RANGE(0, TB_MAX_PIXELS, "pixels")
const TbField tb_sprite_animator_fields[] = {
  FIELD(FILE, "sheet", sheet_path, "Aseprite's JSON. Without it, the frames are a grid over the Renderable's image.",
        NAMES("sheet")),
  FIELD(INTEGER, "frameW", frame_size[0], "The width of a cell of the grid. 0 is the whole image's.", PIXELS,
        WHEN("sheet=")),
  FIELD(INTEGER, "frameH", frame_size[1], "Its height. 0 is the whole image's.", PIXELS, WHEN("sheet=")),
  FIELD(INTEGER, "margin", margin, "The border round the grid.", PIXELS, WHEN("sheet=")),
  FIELD(INTEGER, "spacing", spacing, "The gap between its cells.", PIXELS, WHEN("sheet=")),
  FIELD(NUMBER, "fps", fps, "The grid's frames a second, for clips that give none.", DEFAULT(10), RANGE(TB_MIN_FPS, TB_MAX_FPS, "")),
  FIELD(DATA, "clips", clips, "By name, `{ from, to, frames, fps, mode, times }`. They add to a sheet's tags, or change them.", BOTH),
  FIELD(TEXT, "clip", clip_name, "The clip to play. A new one starts over. Empty loops every frame.", NAMES("clip")),
  FIELD(NUMBER, "speed", speed, "Multiplies time.", DEFAULT(1), RANGE(0, 1e6, "")),
  FIELD(NUMBER, "time", time, "How far the clip has played. Write it to seek.", RANGE(0, TB_MAX_CLIP_TIME, "s")),
  FIELD(BOOL, "playing", is_playing, "Clear it to pause.", DEFAULT(true)),
  FIELD(BOOL, "mirrored", is_mirrored, "Turns the sprite the other way, on top of the Renderable's flipX.", BOTH),
  FIELD(NUMBER, "frame", frame, "The frame that shows, counted from 0 in the sheet or the grid.", READING("")),
  FIELD(NUMBER, "duration", duration, "How long the clip takes, or one lap if it has no end.", READING("s")),
  FIELD(BOOL, "finished", is_finished, "Whether the clip has ended. It stays on its last frame.", READING("")),
  END,
};
#undef TRAIT

#define TRAIT TbCharacterAnimator
const TbField tb_character_animator_fields[] = {
  FIELD(TEXT, "idle", clips[TB_GAIT_IDLE], "The clip for standing still.", .initial_text = "idle", NAMES("clip")),
  FIELD(TEXT, "walk", clips[TB_GAIT_WALK], "The clip for moving on the ground.", .initial_text = "walk", NAMES("clip")),
  FIELD(TEXT, "jump", clips[TB_GAIT_JUMP], "The clip for the air.", .initial_text = "jump", NAMES("clip")),
  FIELD(TEXT, "fall", clips[TB_GAIT_FALL], "The clip for coming down, if there is one.", .initial_text = "fall", NAMES("clip")),
  FIELD(BOOL, "facesLeft", faces_left, "Whether the art was drawn facing left.", BOTH),
  FIELD(BOOL, "active", is_active, "While it is false, the clip and the facing are left to scripts.", DEFAULT(true)),
  END,
};
// clang-format on
