// The audio device. On SDL's thread it streams the music, and adds the voices to it.
#include "base/maths/maths.h"
#include "base/memory.h"
#include "player/audio/sound_stream.h"
#include "player/audio/voices.h"
#include "tumble/files.h"

#include <SDL.h>

enum { BUFFER_FRAMES = 1024, FRAME_BYTES = 2 * sizeof(int16_t) };

static const double SHORTEST_FADE = 0.005;

struct TbSound {
  int length;        // in frames
  int16_t samples[]; // left and right in turn
};

typedef struct Music {
  TbSoundStream *stream;
  bool is_playing;
  double level, slope; // a fade adds `slope` to `level` in each frame
  double gain, wanted_gain;
} Music;

struct TbAudio {
  SDL_AudioDeviceID device; // its lock guards the voices and the music
  TbVoice voices[TB_VOICE_COUNT];
  int last_number;
  Music music;
};

static void play_music(Music *music, int16_t *samples, int frames) {
  int count = tb_sound_stream_read(music->stream, samples, frames);
  for (int i = 0; i < count; i++) {
    music->gain += tb_clamp(music->wanted_gain - music->gain, -TB_GAIN_STEP, TB_GAIN_STEP);
    for (int side = 0; side < 2; side++, samples++)
      *samples = (int16_t)lrint(*samples * music->gain * music->level);
    music->level = tb_clamp(music->level + music->slope, 0, 1);
  }
  music->is_playing = count == frames && (music->level > 0 || music->slope > 0);
}

static void mix(void *context, Uint8 *stream, int bytes) {
  TbAudio *audio = context;
  SDL_memset(stream, 0, bytes);
  if (audio->music.is_playing) play_music(&audio->music, (int16_t *)stream, bytes / FRAME_BYTES);
  tb_voices_mix(audio->voices, (int16_t *)stream, bytes / FRAME_BYTES);
}

TbAudio *tb_audio_open(void) {
  TbAudio *audio = tb_alloc(sizeof *audio);
  audio->music.wanted_gain = 1;
  SDL_AudioSpec format = {.freq = TB_DEVICE_RATE,
                          .format = AUDIO_S16SYS,
                          .channels = 2,
                          .samples = BUFFER_FRAMES,
                          .callback = mix,
                          .userdata = audio};
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) audio->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
  if (!audio->device) {
    tb_audio_close(audio);
    return NULL;
  }
  SDL_PauseAudioDevice(audio->device, false);
  return audio;
}

void tb_audio_close(TbAudio *audio) {
  if (audio->device) SDL_CloseAudioDevice(audio->device);
  tb_sound_stream_close(audio->music.stream);
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  if (!SDL_WasInit(0)) SDL_Quit();
  free(audio);
}

const char *tb_audio_error(void) { return SDL_GetError(); }

static TbSound *decode_whole(TbSoundStream *stream) {
  int64_t length = tb_sound_stream_length(stream);
  // A small file can decode to gigabytes.
  if (length > (int64_t)TB_MAX_EFFECT_SECONDS * TB_DEVICE_RATE) {
    SDL_SetError("an effect lasts at most %d s; play it as music", TB_MAX_EFFECT_SECONDS);
    return NULL;
  }
  TbSound *sound = tb_alloc(sizeof *sound + length * FRAME_BYTES);
  sound->length = tb_sound_stream_read(stream, sound->samples, (int)length);
  if (sound->length > 0) return sound;
  free(sound);
  SDL_SetError("it has no samples");
  return NULL;
}

TbSound *tb_audio_load(TbAudio *audio, const char *file) {
  (void)audio;
  TbSoundStream *stream = tb_sound_stream_open(file, false);
  TbSound *sound = stream ? decode_whole(stream) : NULL;
  tb_sound_stream_close(stream);
  return sound;
}

void tb_audio_unload(TbAudio *audio, TbSound *sound) {
  SDL_LockAudioDevice(audio->device);
  for (int i = 0; i < TB_VOICE_COUNT; i++)
    if (audio->voices[i].samples == sound->samples) audio->voices[i].number = 0;
  SDL_UnlockAudioDevice(audio->device);
  free(sound);
}

int tb_audio_play(TbAudio *audio, TbSound *sound, const TbVoiceSettings *settings, bool loops) {
  audio->last_number = audio->last_number % INT32_MAX + 1;
  TbVoice voice = {.number = audio->last_number,
                   .samples = sound->samples,
                   .length = sound->length,
                   .loops = loops,
                   .level = 1};
  tb_voice_adjust(&voice, settings);
  SDL_memcpy(voice.gains, voice.wanted_gains, sizeof voice.gains);
  SDL_LockAudioDevice(audio->device);
  *tb_voices_spare(audio->voices) = voice;
  SDL_UnlockAudioDevice(audio->device);
  return voice.number;
}

static TbVoice *find_voice(TbAudio *audio, int number) {
  for (int i = 0; i < TB_VOICE_COUNT; i++)
    if (audio->voices[i].number == number) return &audio->voices[i];
  return NULL;
}

bool tb_audio_adjust(TbAudio *audio, int voice, const TbVoiceSettings *settings) {
  SDL_LockAudioDevice(audio->device);
  TbVoice *found = find_voice(audio, voice);
  if (found) tb_voice_adjust(found, settings);
  SDL_UnlockAudioDevice(audio->device);
  return found != NULL;
}

// The change of level in each frame.
static double slope_of(double fade_seconds) {
  return 1 / (tb_max(fade_seconds, SHORTEST_FADE) * TB_DEVICE_RATE);
}

void tb_audio_stop(TbAudio *audio, int voice, double fade_seconds) {
  SDL_LockAudioDevice(audio->device);
  TbVoice *found = find_voice(audio, voice);
  if (found) found->decay = slope_of(fade_seconds);
  SDL_UnlockAudioDevice(audio->device);
}

bool tb_music_play(TbAudio *audio, const char *file, bool loops, double fade_seconds) {
  TbSoundStream *old = audio->music.stream, *stream = tb_sound_stream_open(file, loops);
  double gain = audio->music.wanted_gain;
  SDL_LockAudioDevice(audio->device);
  audio->music = (Music){.stream = stream,
                         .is_playing = stream != NULL,
                         .level = fade_seconds > 0 ? 0 : 1,
                         .slope = slope_of(fade_seconds),
                         .gain = gain,
                         .wanted_gain = gain};
  SDL_UnlockAudioDevice(audio->device);
  tb_sound_stream_close(old);
  return stream != NULL;
}

void tb_music_stop(TbAudio *audio, double fade_seconds) {
  SDL_LockAudioDevice(audio->device);
  audio->music.slope = -slope_of(fade_seconds);
  SDL_UnlockAudioDevice(audio->device);
}

void tb_music_set_volume(TbAudio *audio, double volume) {
  SDL_LockAudioDevice(audio->device);
  audio->music.wanted_gain = volume;
  SDL_UnlockAudioDevice(audio->device);
}

bool tb_music_is_playing(const TbAudio *audio) {
  SDL_LockAudioDevice(audio->device);
  bool is_playing = audio->music.is_playing;
  SDL_UnlockAudioDevice(audio->device);
  return is_playing;
}
