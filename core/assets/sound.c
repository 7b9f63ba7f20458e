#include "assets/sound.h"

#include "base/file.h"
#include "base/maths/maths.h"
#include "platform/locale.h"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <sndfile.h>
#include <vorbis/vorbisfile.h>

#include <stdlib.h>
#include <string.h>

enum { LEAST_RATE = 100, MOST_RATE = 768000, MOST_CHANNELS = 8, BLOCK_FRAMES = 512 };

// By the number of channels: left, right, centre, or "-" for the subwoofer, which stereo does without.
static const char *const WAV_SPEAKERS[MOST_CHANNELS + 1] = {"",      "C",      "LR",      "LRC",     "LRLR",
                                                            "LRCLR", "LRC-LR", "LRC-CLR", "LRC-LRLR"};
static const char *const OGG_SPEAKERS[MOST_CHANNELS + 1] = {"",      "C",      "LR",      "LCR",     "LRLR",
                                                            "LCRLR", "LCRLR-", "LCRLRC-", "LCRLRLR-"};

// A loop that is not within the sound is no loop. One with no end runs to the sound's.
static void mark_loop(TbSoundFile *sound, double start, double end) {
  if (!(end > 0 && end < (double)sound->length)) end = (double)sound->length;
  if (!(start >= 0 && start + 1 <= end)) return;
  sound->loop_start = (int64_t)start;
  sound->loop_end = (int64_t)end;
}

static void read_wav_loop(TbSoundFile *sound) {
  SF_INSTRUMENT sampler = {0};
  if (sf_command(sound->decoder, SFC_GET_INSTRUMENT, &sampler, sizeof sampler) && sampler.loop_count > 0)
    mark_loop(sound, sampler.loops[0].start, sampler.loops[0].end);
}

// A tag counts frames, or is a time such as 1:02.5. It may be spelt with a mark after LOOP. 0 if it is
// absent.
static double loop_tag(vorbis_comment *tags, const char *name, int rate) {
  const char *text = NULL;
  for (const char *const *mark = (const char *const[]){"", "_", "-", NULL}; *mark && !text; mark++) {
    char tag[32];
    snprintf(tag, sizeof tag, "LOOP%s%s", *mark, name);
    text = vorbis_comment_query(tags, tag, 0);
  }
  if (!text) return 0;
  char *end = NULL;
  TbLocale *locale = tb_locale_suspend();
  double number = strtod(text, &end);
  while (*end == ':') number = 60 * number + strtod(end + 1, &end);
  tb_locale_resume(locale);
  return strchr(text, ':') ? round(number * rate) : number;
}

// libsndfile shows only the tags that it knows.
static void read_ogg_loop(TbSoundFile *sound, const char *file) {
  OggVorbis_File ogg;
  if (ov_fopen(file, &ogg) != 0) return;
  vorbis_comment *tags = ov_comment(&ogg, 0);
  double start = loop_tag(tags, "START", sound->rate), length = loop_tag(tags, "LENGTH", sound->rate);
  mark_loop(sound, start, length > 0 ? start + length : loop_tag(tags, "END", sound->rate));
  ov_clear(&ogg);
}

static bool is_ogg(const SF_INFO *facts) { return (facts->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_OGG; }

static bool is_wav(const SF_INFO *facts) {
  int container = facts->format & SF_FORMAT_TYPEMASK;
  return container == SF_FORMAT_WAV || container == SF_FORMAT_WAVEX || container == SF_FORMAT_RF64;
}

static bool is_playable(SNDFILE *decoder, const SF_INFO *facts, TbText *why) {
  if (!decoder && sf_error(NULL) != SF_ERR_UNRECOGNISED_FORMAT)
    return tb_text_refuse(why, "cannot be played (%s); export it again", sf_strerror(NULL));
  if (!decoder || !(is_wav(facts) || is_ogg(facts))) return tb_text_refuse(why, "is not WAV or Ogg");
  if (facts->channels > MOST_CHANNELS)
    return tb_text_refuse(why, "has %d channels, and the limit is %d", facts->channels, MOST_CHANNELS);
  if (facts->samplerate < LEAST_RATE || facts->samplerate > MOST_RATE)
    return tb_text_refuse(why, "has a rate of %d Hz, and it must be from %d to %d", facts->samplerate,
                          LEAST_RATE, MOST_RATE);
  if (facts->frames == SF_COUNT_MAX) return tb_text_refuse(why, "is cut short; export it again");
  return facts->frames > 0 || tb_text_refuse(why, "cannot be played (it has no samples)");
}

bool tb_sound_file_open(TbSoundFile *sound, const char *file, TbText *why) {
  FILE *stream = tb_file_open(file, why);
  if (!stream) return false;
  fclose(stream);
  SF_INFO facts = {0};
  SNDFILE *decoder = sf_open(file, SFM_READ, &facts);
  if (!is_playable(decoder, &facts, why)) {
    if (decoder) sf_close(decoder);
    return false;
  }
  *sound = (TbSoundFile){.decoder = decoder,
                         .rate = facts.samplerate,
                         .channels = facts.channels,
                         .length = facts.frames,
                         .loop_end = facts.frames,
                         .speakers = (is_ogg(&facts) ? OGG_SPEAKERS : WAV_SPEAKERS)[facts.channels]};
  if (is_ogg(&facts))
    read_ogg_loop(sound, file);
  else
    read_wav_loop(sound);
  return true;
}

// The mean of the speakers on that side and in the centre.
static float mix_side(const char *speakers, const float *samples, char side) {
  float sum = 0, count = 0;
  for (int i = 0; speakers[i]; i++) {
    if (speakers[i] != side && speakers[i] != 'C') continue;
    sum += isfinite(samples[i]) ? samples[i] : 0;
    count++;
  }
  return (float)tb_clamp(sum / count, -1, 1);
}

static int read_block(TbSoundFile *sound, float (*frames)[2], int64_t most) {
  float samples[BLOCK_FRAMES * MOST_CHANNELS];
  int count = (int)sf_readf_float(sound->decoder, samples, most < BLOCK_FRAMES ? most : BLOCK_FRAMES);
  for (ptrdiff_t i = 0; i < count; i++) {
    frames[i][0] = mix_side(sound->speakers, &samples[i * sound->channels], 'L');
    frames[i][1] = mix_side(sound->speakers, &samples[i * sound->channels], 'R');
  }
  sound->position += count;
  return count;
}

int tb_sound_file_read(TbSoundFile *sound, float (*frames)[2], int count, bool loops) {
  int done = 0;
  while (done < count) {
    int64_t left = (loops ? sound->loop_end : sound->length) - sound->position;
    int added = left > 0 ? read_block(sound, frames + done, left < count - done ? left : count - done) : 0;
    done += added;
    if (added > 0) continue;
    bool has_played_loop = loops && sound->position > sound->loop_start;
    if (!has_played_loop || sf_seek(sound->decoder, sound->loop_start, SEEK_SET) < 0) break;
    sound->position = sound->loop_start;
  }
  return done;
}

void tb_sound_file_close(TbSoundFile *sound) { sf_close(sound->decoder); }
