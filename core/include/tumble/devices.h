// The player's window and its input devices. Include tumble/player.h for this.
#pragma once

typedef struct TbPlayer TbPlayer;

typedef enum TbPlayerEventType {
  TB_PLAYER_QUIT,
  TB_PLAYER_KEY_DOWN, ///< a mouse button too, named like "mouse:left"
  TB_PLAYER_KEY_UP,
  TB_PLAYER_KEY_REPEAT,
  TB_PLAYER_TEXT,      ///< the name was typed
  TB_PLAYER_COMPOSING, ///< the name is what an input method has so far
  TB_PLAYER_LAYOUT_CHANGED,
  TB_PLAYER_ALT_ENTER,
  TB_PLAYER_FOCUS_LOST,
  TB_PLAYER_HIDDEN, ///< minimised, for one
  TB_PLAYER_SHOWN,
  TB_PLAYER_MOTION,    ///< by x and y, in the mouse's own counts
  TB_PLAYER_WHEEL,     ///< by y notches, away from the user
  TB_PLAYER_PAD_ADDED, ///< named by its style: "xbox", "playstation" or "nintendo"
  TB_PLAYER_PAD_REMOVED,
  TB_PLAYER_PAD, ///< a button or an axis is now at x, from -1 to 1
} TbPlayerEventType;

typedef struct TbPlayerEvent {
  TbPlayerEventType type;
  char name[256]; ///< SDL's, in lower case, for a pad's control or a key's place on a US keyboard
  int pad;        ///< no other pad has this number, nor this one when it is plugged in again
  double x, y;
} TbPlayerEvent;

/// Takes the next event, or returns false if there is none. The first calls
/// report the pads that are plugged in already.
TB_API bool tb_player_poll(TbPlayer *player, TbPlayerEvent *event);
/// Where the pointer was at the last poll, in screen space and within it.
TB_API void tb_player_pointer(const TbPlayer *player, TbVec3 *point);
/// Whether any key has this name.
TB_API bool tb_player_knows_key(const char *name);
/// The name of the key that types this character in the user's layout, in either case, or "".
TB_API const char *tb_player_key_that_types(const char *character);
/// What is printed on the key in that place, in the user's layout. It lasts until the next call.
TB_API const char *tb_player_key_label(const char *name);

/// Whether keys type text, through the user's input method. It costs nothing unless it changes that.
TB_API void tb_player_set_typing(bool is_typing);
/// Where an input method opens its list, in screen space.
TB_API void tb_player_place_caret(TbPlayer *player, double x, double y, double height);
/// As much of the clipboard's text as fits, in whole characters.
TB_API void tb_player_paste(char *text, int size);
TB_API void tb_player_copy(const char *text);
/// Runs a pad's two motors, each from 0 to 1, in place of what they were doing.
TB_API void tb_player_rumble(int pad, double low, double high, double seconds);

typedef enum TbCursor { TB_CURSOR_SHOWN, TB_CURSOR_HIDDEN, TB_CURSOR_CAPTURED } TbCursor;

/// These two cost nothing unless they change something.
TB_API void tb_player_set_cursor(TbPlayer *player, TbCursor cursor);
TB_API void tb_player_set_fullscreen(TbPlayer *player, bool fullscreen);
