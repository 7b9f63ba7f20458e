#include "player/audio/voices.h"

#include "base/maths/maths.h"

enum { BLOCK_FRAMES = 256 };

void tb_voice_adjust(TbVoice *voice, const TbVoiceSettings *settings) {
  voice->pitch = settings->pitch;
  voice->wanted_gains[0] = settings->volume * tb_min(1, 1 - settings->pan);
  voice->wanted_gains[1] = settings->volume * tb_min(1, 1 + settings->pan);
}

static double frames_left(const TbVoice *voice) {
  if (!voice->number) return -1;
  double left = voice->loops ? INFINITY : (voice->length - voice->position) / voice->pitch;
  return voice->decay > 0 ? tb_min(left, voice->level / voice->decay) : left;
}

TbVoice *tb_voices_spare(TbVoice *voices) {
  TbVoice *spare = voices;
  for (TbVoice *voice = voices; voice < voices + TB_VOICE_COUNT; voice++) {
    double left = frames_left(voice), least = frames_left(spare);
    if (left < least || (left == least && voice->number < spare->number)) spare = voice;
  }
  return spare;
}

static void add_frame(TbVoice *voice, double *sums) {
  ptrdiff_t frame = (ptrdiff_t)voice->position;
  ptrdiff_t next = frame + 1 < voice->length ? frame + 1 : voice->loops ? 0 : frame;
  for (int side = 0; side < 2; side++) {
    double from = voice->samples[2 * frame + side], to = voice->samples[2 * next + side];
    voice->gains[side] +=
        tb_clamp(voice->wanted_gains[side] - voice->gains[side], -TB_GAIN_STEP, TB_GAIN_STEP);
    sums[side] +=
        (from + (to - from) * (voice->position - (double)frame)) * voice->gains[side] * voice->level;
  }
  voice->position += voice->pitch;
  voice->level -= voice->decay;
  bool is_over = voice->position >= voice->length;
  if (is_over) voice->position = fmod(voice->position, voice->length);
  if (voice->level <= 0 || (is_over && !voice->loops)) voice->number = 0;
}

void tb_voices_mix(TbVoice *voices, int16_t *stream, int frames) {
  for (; frames > 0; frames -= BLOCK_FRAMES) {
    int count = frames < BLOCK_FRAMES ? frames : BLOCK_FRAMES;
    double sums[BLOCK_FRAMES][2] = {0};
    for (TbVoice *voice = voices; voice < voices + TB_VOICE_COUNT; voice++)
      for (int i = 0; i < count && voice->number; i++) add_frame(voice, sums[i]);
    for (int i = 0; i < 2 * count; i++, stream++)
      *stream = (int16_t)tb_clamp(*stream + sums[i / 2][i % 2], INT16_MIN, INT16_MAX);
  }
}
