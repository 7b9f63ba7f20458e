// Keyframes on the numeric fields of an entity's traits.
#pragma once

#include "tumble/schema.h"
#include "tumble/value.h"

typedef enum TbEase {
  TB_EASE_LINEAR,
  TB_EASE_STEP,
  TB_EASE_IN,
  TB_EASE_OUT,
  TB_EASE_IN_OUT,
  TB_EASE_SINE,
  TB_EASE_BACK,
  TB_EASE_BOUNCE,
  TB_EASE_COUNT
} TbEase;

/// The share of the way at a time from 0 to 1.
TB_API double tb_ease(TbEase kind, double t);

typedef struct TbKey {
  double time, value;
  TbEase ease; ///< on the way to it from the key before
} TbKey;

typedef struct TbTrack {
  TbTrait trait;
  const TbField *field;
  TbKey *keys; ///< at least one, in order of time
  int key_count;
  bool has_warned;
} TbTrack;

/// The track's value at a time in seconds.
TB_API double tb_track_sample(const TbTrack *track, double time);

typedef struct TbTracks {
  TbValue *source; ///< as it was given, or NULL if empty; first, so that it is saved and hashed as data is
  TbTrack *items;
  int count;
  double duration;
} TbTracks;

typedef enum TbPlayMode { TB_PLAY_LOOP, TB_PLAY_ONCE, TB_PLAY_PING_PONG } TbPlayMode;

/// The Animator trait.
typedef struct TbAnimator {
  TbTracks tracks;
  TbPlayMode mode;
  double speed, time;
  bool is_playing;
  bool was_sought; ///< `time` was written since the last tick
} TbAnimator;

/// Advances every Animator by one tick, and writes the fields that they animate.
TB_API void tb_animators_update(TbWorld *world);
