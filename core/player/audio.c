// SDL_mixer owns the device, decodes files and streams the music. The voices are added to what it mixes.
#include "base/maths.h"
#include "base/memory.h"
#include "player/voices.h"

#include <SDL.h>
#include <SDL_mixer.h>

enum { RATE = 48000, BUFFER_FRAMES = 1024, FRAME_BYTES = 2 * sizeof(int16_t), LONGEST_EFFECT_SECONDS = 120 };

static const double SHORTEST_FADE = 0.005;

struct TbAudio {
  SDL_mutex *lock; // of the voices, which SDL's thread mixes
  TbVoice voices[TB_VOICE_COUNT];
  int last_number;
  Mix_Music *music;
};

static void mix(void *context, Uint8 *stream, int bytes) {
  TbAudio *audio = context;
  SDL_LockMutex(audio->lock);
  tb_voices_mix(audio->voices, (int16_t *)stream, bytes / FRAME_BYTES);
  SDL_UnlockMutex(audio->lock);
}

static void stop_sdl(void) {
  SDL_QuitSubSystem(SDL_INIT_AUDIO);
  if (!SDL_WasInit(0)) SDL_Quit();
}

TbAudio *tb_audio_open(void) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
      Mix_OpenAudioDevice(RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
    stop_sdl();
    return NULL;
  }
  TbAudio *audio = tb_alloc(sizeof *audio);
  audio->lock = SDL_CreateMutex();
  Mix_SetPostMix(mix, audio);
  return audio;
}

static void drop_music(TbAudio *audio) {
  // Freeing a track in the middle of a fade would wait for its end.
  Mix_HaltMusic();
  Mix_FreeMusic(audio->music);
  audio->music = NULL;
}

void tb_audio_close(TbAudio *audio) {
  drop_music(audio);
  Mix_SetPostMix(NULL, NULL);
  Mix_CloseAudio();
  Mix_Quit();
  SDL_DestroyMutex(audio->lock);
  stop_sdl();
  free(audio);
}

const char *tb_audio_error(void) { return SDL_GetError(); }

// A small file can decode to gigabytes, so its length is found by opening it as a stream.
static bool is_short(const char *file) {
  Mix_Music *stream = Mix_LoadMUS(file);
  double seconds = stream ? Mix_MusicDuration(stream) : 0;
  Mix_FreeMusic(stream);
  if (seconds <= LONGEST_EFFECT_SECONDS) return true;
  SDL_SetError("an effect lasts at most %d s; play it as music", LONGEST_EFFECT_SECONDS);
  return false;
}

TbSound *tb_audio_load(TbAudio *audio, const char *file) {
  (void)audio;
  Mix_Chunk *sound = is_short(file) ? Mix_LoadWAV(file) : NULL;
  if (!sound || sound->alen >= FRAME_BYTES) return sound;
  Mix_FreeChunk(sound);
  SDL_SetError("it has no samples");
  return NULL;
}

void tb_audio_unload(TbAudio *audio, TbSound *sound) {
  SDL_LockMutex(audio->lock);
  for (int i = 0; i < TB_VOICE_COUNT; i++)
    if (audio->voices[i].samples == (int16_t *)sound->abuf) audio->voices[i].number = 0;
  SDL_UnlockMutex(audio->lock);
  Mix_FreeChunk(sound);
}

int tb_audio_play(TbAudio *audio, TbSound *sound, const TbVoiceSettings *settings, bool loops) {
  audio->last_number = audio->last_number % INT32_MAX + 1;
  TbVoice voice = {.number = audio->last_number,
                   .samples = (int16_t *)sound->abuf,
                   .length = (int)(sound->alen / FRAME_BYTES),
                   .loops = loops,
                   .level = 1};
  tb_voice_adjust(&voice, settings);
  SDL_memcpy(voice.gains, voice.wanted_gains, sizeof voice.gains);
  SDL_LockMutex(audio->lock);
  *tb_voices_spare(audio->voices) = voice;
  SDL_UnlockMutex(audio->lock);
  return voice.number;
}

static TbVoice *find_voice(TbAudio *audio, int number) {
  for (int i = 0; i < TB_VOICE_COUNT; i++)
    if (audio->voices[i].number == number) return &audio->voices[i];
  return NULL;
}

bool tb_audio_adjust(TbAudio *audio, int voice, const TbVoiceSettings *settings) {
  SDL_LockMutex(audio->lock);
  TbVoice *found = find_voice(audio, voice);
  if (found) tb_voice_adjust(found, settings);
  SDL_UnlockMutex(audio->lock);
  return found != NULL;
}

void tb_audio_stop(TbAudio *audio, int voice, double fade_seconds) {
  SDL_LockMutex(audio->lock);
  TbVoice *found = find_voice(audio, voice);
  if (found) found->decay = 1 / (tb_max(fade_seconds, SHORTEST_FADE) * RATE);
  SDL_UnlockMutex(audio->lock);
}

bool tb_music_play(TbAudio *audio, const char *file, bool loops, double fade_seconds) {
  drop_music(audio);
  audio->music = Mix_LoadMUS(file);
  return audio->music && Mix_FadeInMusic(audio->music, loops ? -1 : 1, (int)(fade_seconds * 1000)) == 0;
}

void tb_music_stop(TbAudio *audio, double fade_seconds) {
  if (!Mix_FadeOutMusic((int)(fade_seconds * 1000))) drop_music(audio);
}

void tb_music_set_volume(TbAudio *audio, double volume) {
  (void)audio;
  Mix_VolumeMusic((int)round(volume * MIX_MAX_VOLUME));
}

bool tb_music_is_playing(const TbAudio *audio) { return audio->music && Mix_PlayingMusic(); }
