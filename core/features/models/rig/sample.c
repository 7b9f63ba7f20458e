#include "features/models/rig/sample.h"

// A key's time is a float, which a sum of ticks may fall just short of.
#define KEY_SLACK 2e-7

// The first that is not before this node and path.
static int find_channel(const TbModelClip *clip, int node, TbChannelPath path) {
  int low = 0, high = clip->channels.count;
  while (low < high) {
    int middle = (low + high) / 2;
    const TbModelChannel *channel = &clip->channels.items[middle];
    if (channel->node < node || (channel->node == node && channel->path < path))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const TbModelChannel *tb_clip_channel(const TbModelClip *clip, int node, TbChannelPath path) {
  int index = find_channel(clip, node, path);
  const TbModelChannel *channel = index < clip->channels.count ? &clip->channels.items[index] : NULL;
  return channel && channel->node == node && channel->path == path ? channel : NULL;
}

// A time between a key and the next.
typedef struct Interval {
  int key;
  double share, seconds;
} Interval;

static Interval locate(const TbModelChannel *channel, double time) {
  const float *times = channel->times;
  int reached = 0, high = channel->key_count;
  while (reached < high) {
    int middle = (reached + high) / 2;
    if (times[middle] <= time * (1 + KEY_SLACK))
      reached = middle + 1;
    else
      high = middle;
  }
  if (reached == 0) return (Interval){0};
  int key = reached - 1;
  if (reached == channel->key_count || channel->interpolation == TB_INTERPOLATION_STEP)
    return (Interval){.key = key};
  double seconds = (double)times[key + 1] - times[key];
  return (Interval){key, tb_max(time - times[key], 0) / seconds, seconds};
}

static double interpolate(const TbModelChannel *channel, Interval at, int component) {
  size_t width = (size_t)channel->width;
  bool is_cubic = channel->interpolation == TB_INTERPOLATION_CUBIC;
  const float *value = &channel->values[(size_t)(is_cubic ? 3 * at.key + 1 : at.key) * width + component];
  double t = at.share, from = *value;
  if (t == 0) return from;
  if (!is_cubic) return from + (value[width] - from) * t;
  // A Hermite spline, whose tangents are per second.
  double leaving = value[width] * at.seconds, arriving = value[2 * width] * at.seconds, to = value[3 * width];
  double left = 1 - t;
  return from + (to - from) * t * t * (3 - 2 * t) + t * left * (leaving * left - arriving * t);
}

double tb_sample_number(const TbModelChannel *channel, double time, int component) {
  return interpolate(channel, locate(channel, time), component);
}

TbVec3 tb_sample_vector(const TbModelChannel *channel, double time) {
  Interval at = locate(channel, time);
  return tb_vec3(interpolate(channel, at, 0), interpolate(channel, at, 1), interpolate(channel, at, 2));
}

static TbQuat rotation_at(const TbModelChannel *channel, Interval at) {
  return tb_quat_normalize((TbQuat){interpolate(channel, at, 0), interpolate(channel, at, 1),
                                    interpolate(channel, at, 2), interpolate(channel, at, 3)});
}

static TbQuat slerp(TbQuat from, TbQuat to, double share) {
  return tb_quat_turn(from, tb_scale(tb_quat_turn_between(from, to), share));
}

TbQuat tb_sample_rotation(const TbModelChannel *channel, double time) {
  Interval at = locate(channel, time);
  if (at.share == 0 || channel->interpolation == TB_INTERPOLATION_CUBIC) return rotation_at(channel, at);
  return slerp(rotation_at(channel, (Interval){.key = at.key}),
               rotation_at(channel, (Interval){.key = at.key + 1}), at.share);
}

TbFrame tb_sample_node(const TbModelClip *clip, int node, double time, TbFrame frame) {
  for (int i = find_channel(clip, node, TB_CHANNEL_TRANSLATION); i < clip->channels.count; i++) {
    const TbModelChannel *channel = &clip->channels.items[i];
    if (channel->node != node) break;
    if (channel->path == TB_CHANNEL_TRANSLATION) frame.position = tb_sample_vector(channel, time);
    if (channel->path == TB_CHANNEL_ROTATION) frame.rotation = tb_sample_rotation(channel, time);
    if (channel->path == TB_CHANNEL_SCALE) frame.scale = tb_sample_vector(channel, time);
  }
  return frame;
}

TbFrame tb_frame_mix(TbFrame from, TbFrame to, double share) {
  if (share >= 1) return to;
  return (TbFrame){tb_lerp(from.position, to.position, share), slerp(from.rotation, to.rotation, share),
                   tb_lerp(from.scale, to.scale, share)};
}
