// What the player hears from its window and its input devices. Include tumble/player.h for this.
#pragma once

typedef struct TbPlayer TbPlayer;

typedef enum TbPlayerEventType {
  TB_PLAYER_QUIT,
  TB_PLAYER_KEY_DOWN,
  TB_PLAYER_KEY_UP,
  TB_PLAYER_FOCUS_LOST,
  TB_PLAYER_HIDDEN, ///< minimised, for one
  TB_PLAYER_SHOWN,
} TbPlayerEventType;

typedef struct TbPlayerEvent {
  TbPlayerEventType type;
  char key[32]; ///< SDL's name for the key, in lower case
} TbPlayerEvent;

/// Takes the next event, or returns false if there is none. A held key does not repeat.
TB_API bool tb_player_poll(TbPlayer *player, TbPlayerEvent *event);
