// One layer of a ModelAnimator: its clip's time, its cross-fades, and the mix of clips that they come to.
#pragma once

#include "features/models/rig/rig.h"

// Ticks do not sum exactly, and the end of a clip must not come a tick late for that.
#define TB_CLIP_SLACK 1e-9

typedef struct TbMixedClip {
  const TbModelClip *clip; // NULL for the pose that would show without the layer
  double time, step;       // in the clip's own seconds
  double weight;
  bool loops, is_fading;
} TbMixedClip;

// The weights add up to 1, and none is 0. A blend is two clips.
typedef struct TbMix {
  TbMixedClip items[2 * (1 + TB_MAX_FADING_CLIPS)];
  int count;
} TbMix;

// `layer` is one of the animator's own, in each call. `alpha` is 1 for now, and 0 for before the last tick.
void tb_layer_mix(const TbRig *rig, const TbModelAnimator *animator, const TbClipLayer *layer, double alpha,
                  TbMix *mix);
void tb_layer_advance(const TbRig *rig, const TbModelAnimator *animator, TbClipLayer *layer, double seconds);
// Starts a clip, or with NULL none. `rig` may be NULL.
void tb_layer_start(TbWorld *world, const TbRig *rig, const TbModelAnimator *animator, TbClipLayer *layer,
                    const char *name, double fade);

// The time within a clip that loops, or else the nearer end.
double tb_clip_time(double time, double duration, bool loops);
