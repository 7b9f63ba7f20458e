// Mixes effects, each at its own volume, pan and pitch.
#pragma once

#include "tumble/player.h"

#include <stddef.h>
#include <stdint.h>

enum { TB_VOICE_COUNT = 32 };

// In each frame. A gain takes about 5 ms to cross its range, which is too slow to click.
#define TB_GAIN_STEP (1.0 / 240)

typedef struct TbVoice {
  int number;             // 0 once it has ended
  const int16_t *samples; // left and right in turn
  int length;             // in frames
  bool loops;
  double position, pitch;
  double gains[2], wanted_gains[2];
  double level, decay; // a fade takes `decay` from `level` in each frame
} TbVoice;

void tb_voice_adjust(TbVoice *voice, const TbVoiceSettings *settings);
// The voice that is least missed: a silent one, else the one that has least left to play.
TbVoice *tb_voices_spare(TbVoice *voices);
// Adds all the voices to a stereo stream.
void tb_voices_mix(TbVoice *voices, int16_t *stream, int frames);
