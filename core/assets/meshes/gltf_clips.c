// Animations.
#include "assets/meshes/gltf.h"

#include <limits.h>
#include <string.h>

typedef TB_ARRAY(const TbValue *) Samplers;

static const char *const PATHS[] = {"translation", "rotation", "scale", "weights"};
static const char *const INTERPOLATIONS[] = {"STEP", "LINEAR", "CUBICSPLINE"};

static int find_word(const char *word, const char *const *words, int count) {
  for (int i = 0; i < count; i++)
    if (strcmp(word, words[i]) == 0) return i;
  return TB_NONE;
}

// False for what is outside the scene, or is the business of an extension.
static bool read_target(TbGltf *gltf, const TbValue *target, TbModelChannel *channel) {
  const TbGltfItem *node = tb_gltf_item(gltf, TB_GLTF_NODES, tb_gltf_member(gltf, target, "node"));
  int path = find_word(tb_gltf_text(gltf, target, "path", ""), PATHS, TB_COUNT(PATHS));
  if (!node || node->slot == TB_NONE || path == TB_NONE) return false;
  channel->node = node->slot;
  channel->path = (TbChannelPath)path;
  channel->width = path == TB_CHANNEL_ROTATION ? 4 : 3;
  if (path == TB_CHANNEL_WEIGHTS) channel->width = gltf->model->nodes.items[node->slot].weights.count;
  return channel->width > 0;
}

static bool read_times(TbGltf *gltf, const TbValue *sampler, TbModelChannel *channel) {
  const TbValue *input = tb_gltf_required(gltf, sampler, "input");
  channel->key_count = tb_gltf_count(gltf, input);
  channel->times = tb_gltf_decode_kept(gltf, input, (TbGltfShape){channel->key_count, .width = 1});
  for (int i = 1; channel->times && i < channel->key_count; i++)
    if (channel->times[i] < channel->times[i - 1]) tb_gltf_reject(gltf, input, "has times that go back");
  return channel->times;
}

// Quantized keys are only nearly of unit length.
static void normalize_rotations(TbModelChannel *channel, size_t values_each) {
  for (int key = 0; key < channel->key_count; key++) {
    float *value = channel->values + 4 * (key * values_each + values_each / 2);
    TbQuat unit = tb_gltf_rotation(value[0], value[1], value[2], value[3]);
    memcpy(value, (float[]){unit.x, unit.y, unit.z, unit.w}, 4 * sizeof *value);
  }
}

static void read_values(TbGltf *gltf, const TbValue *sampler, TbModelChannel *channel) {
  const char *word = tb_gltf_text(gltf, sampler, "interpolation", "LINEAR");
  int interpolation = find_word(word, INTERPOLATIONS, TB_COUNT(INTERPOLATIONS));
  if (interpolation == TB_NONE)
    tb_gltf_reject(gltf, sampler, "has the interpolation \"%.40s\", which glTF does not have", word);
  channel->interpolation = (TbInterpolation)interpolation;

  int values_each = interpolation == TB_INTERPOLATION_CUBIC ? 3 : 1;
  int width = channel->path == TB_CHANNEL_WEIGHTS ? 1 : channel->width;
  double count = (double)channel->key_count * values_each * channel->width / width;
  channel->values = tb_gltf_decode_kept(gltf, tb_gltf_required(gltf, sampler, "output"),
                                        (TbGltfShape){(int)tb_min(count, INT_MAX), .width = width});
  if (channel->values && channel->path == TB_CHANNEL_ROTATION)
    normalize_rotations(channel, (size_t)values_each);
}

static int compare_targets(const void *first, const void *second) {
  const TbModelChannel *a = first, *b = second;
  return a->node != b->node ? tb_compare(a->node, b->node) : tb_compare(a->path, b->path);
}

// Of two channels with one target, which the specification forbids, the last holds.
static void sort_channels(TbModelClip *clip) {
  tb_array_sort(&clip->channels, compare_targets);
  int kept = 0;
  tb_array_each (channel, &clip->channels) {
    if (kept > 0 && compare_targets(channel, &clip->channels.items[kept - 1]) == 0) kept--;
    clip->channels.items[kept++] = *channel;
  }
  clip->channels.count = kept;
}

static void read_channel(TbGltf *gltf, const TbValue *json, const Samplers *samplers, TbModelClip *clip) {
  TbModelChannel channel = {0};
  const TbValue *index = tb_gltf_required(gltf, json, "sampler");
  int sampler = tb_gltf_whole(gltf, index, TB_NONE);
  if (sampler < 0 || !read_target(gltf, tb_gltf_required(gltf, json, "target"), &channel)) return;
  if (sampler >= samplers->count) {
    tb_gltf_reject(gltf, index, "is %d, but \"samplers\" has only %d", sampler, samplers->count);
    return;
  }
  if (!read_times(gltf, samplers->items[sampler], &channel)) return;
  read_values(gltf, samplers->items[sampler], &channel);
  clip->duration = tb_max(clip->duration, channel.times[channel.key_count - 1]);
  tb_array_push(&clip->channels, channel);
}

static TbModelClip read_clip(TbGltf *gltf, const TbValue *json, int index) {
  TbModelClip clip = {.name = tb_gltf_name(gltf, tb_gltf_member(gltf, json, "name"), "clip", index)};
  const TbValue *listed = tb_gltf_list(gltf, json, "samplers"),
                *channels = tb_gltf_list(gltf, json, "channels");
  Samplers samplers = {0};
  tb_json_each (sampler, listed) tb_array_push(&samplers, sampler);
  tb_json_each (channel, channels) read_channel(gltf, channel, &samplers, &clip);
  tb_array_free(&samplers);
  sort_channels(&clip);
  return clip;
}

void tb_gltf_read_clips(TbGltf *gltf) {
  TbModelData *model = gltf->model;
  const TbValue *animations = tb_gltf_list(gltf, gltf->document, "animations");
  tb_json_each (animation, animations) {
    if (gltf->has_failed) return;
    TbModelClip clip = read_clip(gltf, animation, model->clips.count);
    tb_array_push(&model->clips, clip);
  }
  if (model->clips.count > 0)
    tb_gltf_tell_apart(gltf, &model->clips.items->name, model->clips.count, sizeof(TbModelClip),
                       &model->clips_by_name);
}
