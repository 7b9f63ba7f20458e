// The player's window and its input devices. Include tumble/player.h for this.
#pragma once

typedef struct TbPlayer TbPlayer;

typedef enum TbPlayerEventType {
  TB_PLAYER_QUIT,
  TB_PLAYER_KEY_DOWN, ///< a mouse button too, named like "mouse:left"
  TB_PLAYER_KEY_UP,
  TB_PLAYER_ALT_ENTER,
  TB_PLAYER_FOCUS_LOST,
  TB_PLAYER_HIDDEN, ///< minimised, for one
  TB_PLAYER_SHOWN,
  TB_PLAYER_MOTION, ///< by x and y, in the mouse's own counts
  TB_PLAYER_WHEEL,  ///< by y notches, away from the user
  TB_PLAYER_PAD_ADDED,
  TB_PLAYER_PAD_REMOVED,
  TB_PLAYER_PAD, ///< a button or an axis is now at x, from -1 to 1
} TbPlayerEventType;

typedef struct TbPlayerEvent {
  TbPlayerEventType type;
  char name[32]; ///< SDL's, in lower case, for a pad's control or a key's place on a US keyboard
  int pad;       ///< no other pad has this number, nor this one when it is plugged in again
  double x, y;
} TbPlayerEvent;

/// Takes the next event, or returns false if there is none. A held key does not repeat. The first calls
/// report the pads that are plugged in already.
TB_API bool tb_player_poll(TbPlayer *player, TbPlayerEvent *event);
/// Where the pointer was at the last poll, in screen space and within it.
TB_API void tb_player_pointer(const TbPlayer *player, TbVec3 *point);
/// Whether any key has this name.
TB_API bool tb_player_knows_key(const char *name);
/// The name of the key that types this character in the user's layout, in either case, or "".
TB_API const char *tb_player_key_that_types(const char *character);

typedef enum TbCursor { TB_CURSOR_SHOWN, TB_CURSOR_HIDDEN, TB_CURSOR_CAPTURED } TbCursor;

/// These two cost nothing unless they change something.
TB_API void tb_player_set_cursor(TbPlayer *player, TbCursor cursor);
TB_API void tb_player_set_fullscreen(TbPlayer *player, bool fullscreen);
