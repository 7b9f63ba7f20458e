#include "features/models/layer.h"

#include "base/json.h"

double tb_clip_time(double time, double duration, bool loops) {
  if (duration <= 0) return 0;
  if (loops) time -= floor((time + TB_CLIP_SLACK) / duration) * duration;
  return tb_clamp(time, 0, duration);
}

// What a key stands for. A blend's time runs from 0 to 1, so that its two clips stay in step.
typedef struct Source {
  const TbModelClip *clips[2];
  double share; // of the second
  double length, rate;
  bool is_blend;
} Source;

static Source find_blend(const TbRig *rig, const TbModelAnimator *animator) {
  const TbModelClip *slower = NULL, *faster = NULL;
  double pace = animator->pace, low = 0, high = 0;
  tb_json_each (stop, animator->blend) {
    const TbModelClip *clip = tb_rig_clip(rig, stop->string);
    double suits = tb_value_number(stop);
    if (clip && suits <= pace && (!slower || suits > low)) {
      slower = clip;
      low = suits;
    } else if (clip && suits > pace && (!faster || suits < high)) {
      faster = clip;
      high = suits;
    }
  }
  if (!slower && !faster) return (Source){0};
  Source blend = {{slower ? slower : faster, faster ? faster : slower}, .length = 1, .is_blend = true};
  if (slower && faster) blend.share = (pace - low) / (high - low);
  double seconds = blend.clips[0]->duration * (1 - blend.share) + blend.clips[1]->duration * blend.share;
  // Past its fastest clip it hurries, so that the feet do not slide.
  double hurry = !faster && low > 1e-6 ? pace / low : 1;
  blend.rate = seconds > 1e-6 ? hurry / seconds : 0;
  return blend;
}

static Source find_source(const TbRig *rig, const TbModelAnimator *animator, uint64_t key) {
  if (!rig || key == TB_KEY_NOTHING) return (Source){0};
  if (key == TB_KEY_BLEND) return find_blend(rig, animator);
  const TbModelClip *clip = tb_rig_clip_by_key(rig, key);
  return (Source){{clip}, .length = clip ? clip->duration : 0, .rate = 1};
}

// The layer's own clip, in the form of one that fades.
static TbFadingClip playing(const TbModelAnimator *animator, const TbClipLayer *layer) {
  bool blends = !layer->clip_name && layer == &animator->base;
  return (TbFadingClip){.key = blends ? TB_KEY_BLEND : tb_rig_key(layer->clip_name),
                        .time = layer->time,
                        .step = layer->step,
                        .rate = 1 + layer->rate_gain,
                        .share = 1,
                        .loops = layer->loops || blends};
}

// The weight of all that is fading out, this long ago.
static double fading_weight(const TbClipLayer *layer, double ago) {
  if (layer->fade_length <= 0) return 0;
  double left = layer->fade_length - layer->fade_time + ago;
  return left > TB_CLIP_SLACK ? tb_min(left / layer->fade_length, 1) : 0;
}

static void add_to_mix(TbMix *mix, Source source, const TbFadingClip *played, double weight, double alpha,
                       bool is_fading) {
  double time = tb_clip_time(played->time - (1 - alpha) * played->step, source.length, played->loops);
  for (int i = 0; i < 2; i++) {
    double part = weight * (i == 0 ? 1 - source.share : source.share);
    if (part <= 0) continue;
    double unit = source.is_blend ? source.clips[i]->duration : 1;
    mix->items[mix->count++] =
        (TbMixedClip){source.clips[i], time * unit, played->step * unit, part, played->loops, is_fading};
  }
}

void tb_layer_mix(const TbRig *rig, const TbModelAnimator *animator, const TbClipLayer *layer, double alpha,
                  TbMix *mix) {
  mix->count = 0;
  double old = fading_weight(layer, (1 - alpha) * animator->elapsed);
  for (const TbFadingClip *out = layer->fading; old > 0 && out < layer->fading + TB_MAX_FADING_CLIPS; out++)
    if (out->share > 0)
      add_to_mix(mix, find_source(rig, animator, out->key), out, old * out->share, alpha, true);
  TbFadingClip own = playing(animator, layer);
  add_to_mix(mix, find_source(rig, animator, own.key), &own, 1 - old, alpha, false);
}

// Returns whether it is at its end.
static bool advance(TbFadingClip *played, Source source, double seconds) {
  double step = seconds * played->rate * source.rate, time = played->time + step;
  bool has_ended = !played->loops && source.clips[0] &&
                   (seconds < 0 ? time <= TB_CLIP_SLACK : time >= source.length - TB_CLIP_SLACK);
  if (has_ended) time = seconds < 0 ? 0 : source.length;
  time = tb_clip_time(time, source.length, played->loops);
  played->step = played->loops ? step : time - tb_min(played->time, source.length);
  played->time = time;
  return has_ended;
}

static void end_fade(TbClipLayer *layer) {
  layer->fade_time = layer->fade_length = 0;
  for (int i = 0; i < TB_MAX_FADING_CLIPS; i++) layer->fading[i] = (TbFadingClip){0};
}

void tb_layer_advance(const TbRig *rig, const TbModelAnimator *animator, TbClipLayer *layer, double seconds) {
  if (layer->fade_length > 0 && fading_weight(layer, 0) == 0) end_fade(layer);
  if (layer->fade_length > 0) layer->fade_time += seconds;
  seconds *= animator->speed;
  for (TbFadingClip *out = layer->fading; out < layer->fading + TB_MAX_FADING_CLIPS; out++)
    if (out->share > 0) advance(out, find_source(rig, animator, out->key), seconds);
  TbFadingClip own = playing(animator, layer);
  Source source = find_source(rig, animator, own.key);
  bool has_ended = advance(&own, source, seconds);
  if (seconds != 0) layer->is_finished = has_ended;
  layer->time = own.time;
  layer->step = own.step;
  layer->duration = source.length;
  layer->looped = own.loops;
}

// What shows now, fades and all, is what the next clip fades from. So a fade that is cut short makes no jump.
static void begin_fade(const TbModelAnimator *animator, TbClipLayer *layer, double seconds) {
  TbFadingClip own = playing(animator, layer), *faintest = layer->fading;
  double old = fading_weight(layer, 0), total = 0;
  own.share = 1 - old;
  own.loops = layer->looped;
  for (TbFadingClip *out = layer->fading; out < layer->fading + TB_MAX_FADING_CLIPS; out++) {
    out->share *= old;
    if (out->share < faintest->share) faintest = out;
  }
  if (own.share > faintest->share) *faintest = own;
  for (int i = 0; i < TB_MAX_FADING_CLIPS; i++) total += layer->fading[i].share;
  for (int i = 0; i < TB_MAX_FADING_CLIPS && total > 0; i++) layer->fading[i].share /= total;
  layer->fade_time = 0;
  layer->fade_length = seconds;
}

void tb_layer_start(TbWorld *world, const TbRig *rig, const TbModelAnimator *animator, TbClipLayer *layer,
                    const char *name, double fade) {
  if (fade > 0 && animator->has_run && animator->is_playing)
    begin_fade(animator, layer, fade);
  else
    end_fade(layer);
  char *old_name = layer->clip_name;
  layer->clip_name = name && *name ? tb_pools_copy_text(world->pools, name) : NULL;
  tb_pools_give_back_text(world->pools, old_name);
  layer->duration = find_source(rig, animator, playing(animator, layer).key).length;
  layer->time = animator->speed < 0 ? layer->duration : 0;
  layer->step = layer->rate_gain = 0;
  layer->is_finished = false;
}
