#include "player/audio/sound_stream.h"

#include "base/maths/maths.h"
#include "base/memory.h"

enum { BLOCK_FRAMES = 512, LEAST_PIECE_FRAMES = 1024 };

// SDL's resampler starts afresh with each piece, which would click unless the piece lasts a whole number of
// the device's frames. It also holds back a piece that is shorter than its filter.
static int piece_frames_at(int rate) {
  int divisor = rate;
  for (int other = TB_DEVICE_RATE, rest; other > 0; divisor = other, other = rest) rest = divisor % other;
  int step = rate / divisor, least = rate / 50 + LEAST_PIECE_FRAMES;
  return (least + step - 1) / step * step;
}

TbSoundStream *tb_sound_stream_open(const char *file, bool loops) {
  TbSoundFile sound;
  TbText why = {0};
  if (!tb_sound_file_open(&sound, file, &why)) {
    SDL_SetError("it %s", tb_text_get(&why));
    tb_array_free(&why);
    return NULL;
  }
  TbSoundStream *stream = tb_alloc(sizeof *stream);
  *stream = (TbSoundStream){.file = sound, .loops = loops, .piece_frames = piece_frames_at(sound.rate)};
  stream->piece = tb_alloc(stream->piece_frames * sizeof *stream->piece);
  stream->resampler = SDL_NewAudioStream(AUDIO_F32SYS, 2, sound.rate, AUDIO_F32SYS, 2, TB_DEVICE_RATE);
  if (stream->resampler) return stream;
  tb_sound_stream_close(stream);
  return NULL;
}

static int64_t at_device_rate(const TbSoundStream *stream, int64_t frames) {
  return (int64_t)tb_min(1e18, ceil((double)frames * TB_DEVICE_RATE / stream->file.rate));
}

int64_t tb_sound_stream_length(const TbSoundStream *stream) {
  return at_device_rate(stream, stream->file.length);
}

// Silence follows the end, to push the last frames through the filter.
static bool feed(TbSoundStream *stream) {
  int count = tb_sound_file_read(&stream->file, stream->piece, stream->piece_frames, stream->loops);
  SDL_memset(stream->piece + count, 0, (stream->piece_frames - count) * sizeof *stream->piece);
  stream->frames_in += count;
  int bytes = stream->piece_frames * (int)sizeof *stream->piece;
  return SDL_AudioStreamPut(stream->resampler, stream->piece, bytes) == 0;
}

static int read_block(TbSoundStream *stream, int16_t *samples, int count) {
  float block[2 * BLOCK_FRAMES];
  int bytes = count * (int)sizeof *stream->piece;
  while (SDL_AudioStreamAvailable(stream->resampler) < bytes)
    if (!feed(stream)) return 0;
  if (SDL_AudioStreamGet(stream->resampler, block, bytes) != bytes) return 0;
  int64_t left = at_device_rate(stream, stream->frames_in) - stream->frames_out;
  if (left < count) count = (int)left;
  for (int i = 0; i < 2 * count; i++)
    samples[i] = (int16_t)lrint(tb_clamp(block[i] * -(double)INT16_MIN, INT16_MIN, INT16_MAX));
  stream->frames_out += count;
  return count;
}

int tb_sound_stream_read(TbSoundStream *stream, int16_t *samples, int count) {
  int done = 0;
  for (int added = BLOCK_FRAMES; added == BLOCK_FRAMES && done < count; done += added)
    added = read_block(stream, samples + (ptrdiff_t)2 * done, SDL_min(count - done, BLOCK_FRAMES));
  return done;
}

void tb_sound_stream_close(TbSoundStream *stream) {
  if (!stream) return;
  SDL_FreeAudioStream(stream->resampler);
  tb_sound_file_close(&stream->file);
  free(stream->piece);
  free(stream);
}
