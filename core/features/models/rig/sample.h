// A clip's channels at a time, as the glTF specification interpolates them. Each holds its first and last
// key.
#pragma once

#include "assets/model_data.h"

// NULL if the clip leaves that alone.
const TbModelChannel *tb_clip_channel(const TbModelClip *clip, int node, TbChannelPath path);

double tb_sample_number(const TbModelChannel *channel, double time, int component);
TbVec3 tb_sample_vector(const TbModelChannel *channel, double time);
TbQuat tb_sample_rotation(const TbModelChannel *channel, double time);
// What the clip leaves alone is as in `frame`.
TbFrame tb_sample_node(const TbModelClip *clip, int node, double time, TbFrame frame);

// The rotation goes the short way round, at an even rate.
TbFrame tb_frame_mix(TbFrame from, TbFrame to, double share);
