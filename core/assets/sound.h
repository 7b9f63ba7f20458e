// WAV and Ogg files, decoded piece by piece through libsndfile. Exported for the player.
#pragma once

#include "base/text.h"
#include "tumble/types.h"

// A frame is a sample for each channel.
typedef struct TbSoundFile {
  struct sf_private_tag *decoder;
  int rate, channels;
  int64_t length, position;     // in frames
  int64_t loop_start, loop_end; // as the file marks them, or else the whole of it
  const char *speakers;         // a letter for each channel
} TbSoundFile;

// Fails, with the reason appended to `why`, unless there is something to play.
TB_API bool tb_sound_file_open(TbSoundFile *sound, const char *file, TbText *why);
// Fills `frames` with left and right, from -1 to 1. It returns fewer than `count` only at the end.
TB_API int tb_sound_file_read(TbSoundFile *sound, float (*frames)[2], int count, bool loops);
TB_API void tb_sound_file_close(TbSoundFile *sound);
