// The frames and clips that SpriteAnimators share.
#pragma once

#include "tumble/sprite.h"
#include "world/world.h"

typedef struct TbSheetFrame {
  TbRectangle region;
  double offset[2], size[2];
  double seconds;
} TbSheetFrame;

typedef struct TbClip {
  char *name;
  TbInts frames; // if there are none, it is the run of `count` from `first`
  int first, count;
  bool is_backward, is_ping_pong;
  int times;     // passes over the frames, where there and back is two; 0 for no end
  double fps;    // 0 leaves it to the sheet or the trait
  char *warning; // for when it is played, if the file asks for more than Tumble shows
} TbClip;

typedef struct TbSheet {
  const TbImage *image; // NULL for a grid, which has clips alone
  TB_ARRAY(TbSheetFrame) frames;
  int timeline_length; // the frames after these are slices
  TB_ARRAY(TbClip) clips;
} TbSheet;

// NULL if there is none. `sheet` may be NULL.
TbClip *tb_sheet_find(const TbSheet *sheet, const char *name);
// Appends that there is no such clip, and which there are. Returns false.
bool tb_sheet_refuse(const TbSheet *sheet, const char *name, TbText *why);
void tb_sheet_release(TbSheet *sheet);
// Warns, unless the world has had the same warning: a file is read again for each `clips` that goes with it.
void tb_sheet_warn(TbWorld *world, const char *format, ...) TB_PRINTF(2);
// Gives the clip's warning, if there is a clip and it has one.
void tb_clip_warn(TbWorld *world, const TbClip *clip);

// Brings the read-only fields into line with the clip and its time.
void tb_sprite_settle(TbWorld *world, int slot);
// Starts a clip of the entity's sheet, unless it is the one that plays.
void tb_sprite_play(TbWorld *world, int slot, const TbClip *clip);
void tb_character_animate(TbWorld *world, int slot);
