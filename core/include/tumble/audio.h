// The player's sound. Include tumble/player.h for this.
#pragma once

typedef struct TbAudio TbAudio;

/// NULL if there is no device. One may be open at a time, and it must be closed before the player is.
TB_API TbAudio *tb_audio_open(void);
TB_API void tb_audio_close(TbAudio *audio);
/// Why the last call failed.
TB_API const char *tb_audio_error(void);

typedef struct TbSound TbSound;

/// Decodes a whole file. NULL on failure.
TB_API TbSound *tb_audio_load(TbAudio *audio, const char *file);
/// Also ends the voices that play it.
TB_API void tb_audio_unload(TbAudio *audio, TbSound *sound);

typedef struct TbVoiceSettings {
  double volume; ///< 0 to 1
  double pan;    ///< -1, the left, to 1
  double pitch;  ///< the speed, above 0
} TbVoiceSettings;

/// Returns the number of a new voice. If all are busy, it replaces the one that has least left to play.
TB_API int tb_audio_play(TbAudio *audio, TbSound *sound, const TbVoiceSettings *settings, bool loops);
/// False if the voice has ended.
TB_API bool tb_audio_adjust(TbAudio *audio, int voice, const TbVoiceSettings *settings);
TB_API void tb_audio_stop(TbAudio *audio, int voice, double fade_seconds);

/// Streams a file, in place of any that is playing. If it loops, it keeps to the file's loop points.
TB_API bool tb_music_play(TbAudio *audio, const char *file, bool loops, double fade_seconds);
TB_API void tb_music_stop(TbAudio *audio, double fade_seconds);
TB_API void tb_music_set_volume(TbAudio *audio, double volume);
/// True during a fade too.
TB_API bool tb_music_is_playing(const TbAudio *audio);
