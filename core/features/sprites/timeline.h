// Where the frames of an Aseprite export lie on their sprite's timeline. Its tags count every frame of the
// sprite, whichever were exported, and only the frames' names tell which those are.
#pragma once

#include "base/json.h"
#include "base/memory.h"

typedef enum TbTimelineKind {
  TB_TIMELINE_IN_ORDER, // the names tell nothing
  TB_TIMELINE_NUMBERED, // "hero 2.aseprite"
  TB_TIMELINE_BY_TAG,   // "hero #walk 0.aseprite"
  TB_TIMELINE_MIXED,    // several layers or sprites, which are taken in order too
} TbTimelineKind;

typedef struct TbTimeline {
  TbTimelineKind kind;
  TbInts entries;  // the place in the file of each frame of the sheet, or TB_NONE for one left out as empty
  TbInts before;   // how many of those come before each frame of the sprite, and then how many there are
  int exported;    // frames in the file
  int last_tagged; // of the sprite's frames
} TbTimeline;

// Passes over faults in the file, which must have a frame.
TbTimeline tb_timeline_find(const TbValue *file);
void tb_timeline_release(TbTimeline *timeline);
