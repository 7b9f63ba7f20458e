// A sound file, read as it is needed and brought to the device's rate.
#pragma once

#include "assets/sound.h"

#include <SDL_audio.h>

enum { TB_DEVICE_RATE = 48000 };

typedef struct TbSoundStream {
  TbSoundFile file;
  bool loops;
  SDL_AudioStream *resampler;
  float (*piece)[2];
  int piece_frames;
  int64_t frames_in, frames_out; // so far, at the file's rate and at the device's
} TbSoundStream;

// NULL on failure, with the reason in SDL_GetError.
TbSoundStream *tb_sound_stream_open(const char *file, bool loops);
// In frames at the device's rate, played once.
int64_t tb_sound_stream_length(const TbSoundStream *stream);
// Gives left and right in turn. It returns fewer frames than `count` only at the end.
int tb_sound_stream_read(TbSoundStream *stream, int16_t *samples, int count);
void tb_sound_stream_close(TbSoundStream *stream);
