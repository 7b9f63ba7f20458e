// SDL's events, as the player's.
#include "base/maths/maths.h"
#include "base/memory.h"
#include "player/window/window.h"

static bool translate_window(const SDL_WindowEvent *from, TbPlayerEvent *event) {
  switch (from->event) {
  case SDL_WINDOWEVENT_FOCUS_LOST: event->type = TB_PLAYER_FOCUS_LOST; return true;
  case SDL_WINDOWEVENT_HIDDEN:
  case SDL_WINDOWEVENT_MINIMIZED: event->type = TB_PLAYER_HIDDEN; return true;
  case SDL_WINDOWEVENT_SHOWN:
  case SDL_WINDOWEVENT_RESTORED:
  case SDL_WINDOWEVENT_MAXIMIZED:
  case SDL_WINDOWEVENT_FOCUS_GAINED: event->type = TB_PLAYER_SHOWN; return true;
  default: return false;
  }
}

// False if the control has no name.
static bool name_event(TbPlayerEvent *event, TbPlayerEventType type, const char *name) {
  event->type = type;
  SDL_strlcpy(event->name, name ? name : "", sizeof event->name);
  return *SDL_strlwr(event->name) != '\0';
}

static TbPlayerEventType key_event(Uint8 state) {
  return state == SDL_PRESSED ? TB_PLAYER_KEY_DOWN : TB_PLAYER_KEY_UP;
}

// What a US keyboard has in that place, or "". ISO keyboards add "<", and move the backslash.
static const char *place_name(SDL_Scancode place) {
  if (place == SDL_SCANCODE_NONUSBACKSLASH) return "<";
  return SDL_GetScancodeName(place == SDL_SCANCODE_NONUSHASH ? SDL_SCANCODE_BACKSLASH : place);
}

// A key goes by its place, so that WASD keeps its shape in any layout. One that types nothing is whatever its
// user has made it, as when Caps Lock is Escape.
static const char *key_name(SDL_Keysym key) {
  const char *place = place_name(key.scancode), *meaning = SDL_GetKeyName(key.sym);
  bool types_nothing = SDL_strlen(place) > 1 && SDL_utf8strlen(meaning) > 1;
  return types_nothing || !*place ? meaning : place;
}

static bool translate_key(const SDL_KeyboardEvent *from, TbPlayerEvent *event) {
  bool is_alt_enter =
      from->state == SDL_PRESSED && from->keysym.sym == SDLK_RETURN && from->keysym.mod & KMOD_ALT;
  TbPlayerEventType type = is_alt_enter ? TB_PLAYER_ALT_ENTER : key_event(from->state);
  return name_event(event, from->repeat ? TB_PLAYER_KEY_REPEAT : type, key_name(from->keysym));
}

static bool text_event(TbPlayerEvent *event, TbPlayerEventType type, const char *text) {
  event->type = type;
  SDL_utf8strlcpy(event->name, text, sizeof event->name);
  return true;
}

static const char *pad_style(int index) {
  switch (SDL_GameControllerTypeForIndex(index)) {
  case SDL_CONTROLLER_TYPE_PS3:
  case SDL_CONTROLLER_TYPE_PS4:
  case SDL_CONTROLLER_TYPE_PS5: return "playstation";
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
  case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return "nintendo";
  default: return "xbox";
  }
}

static bool translate_click(const SDL_MouseButtonEvent *from, TbPlayerEvent *event) {
  static const char *const names[] = {NULL,          "mouse:left", "mouse:middle",
                                      "mouse:right", "mouse:x1",   "mouse:x2"};
  return from->button < TB_COUNT(names) && name_event(event, key_event(from->state), names[from->button]);
}

// The picture is centred, and as large as fits. Both are in the window's own units, so DPI cancels out.
static void move_pointer(TbWindow *window, int x, int y) {
  int width, height;
  SDL_GetWindowSize(window->handle, &width, &height);
  TbVec3 screen = window->screen;
  double scale = tb_min(width / screen.x, height / screen.y);
  window->pointer.x = tb_clamp((x - width / 2.0) / scale + screen.x / 2, 0, screen.x);
  window->pointer.y = tb_clamp((y - height / 2.0) / scale + screen.y / 2, 0, screen.y);
}

static bool translate_pad(const SDL_Event *from, TbPlayerEvent *event) {
  switch (from->type) {
  case SDL_CONTROLLERDEVICEADDED: {
    // SDL counts the times that a pad is opened, and may announce one twice.
    int id = SDL_JoystickGetDeviceInstanceID(from->cdevice.which);
    event->pad = id;
    name_event(event, TB_PLAYER_PAD_ADDED, pad_style(from->cdevice.which));
    return !SDL_GameControllerFromInstanceID(id) && SDL_GameControllerOpen(from->cdevice.which);
  }
  case SDL_CONTROLLERDEVICEREMOVED:
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(from->cdevice.which));
    *event = (TbPlayerEvent){.type = TB_PLAYER_PAD_REMOVED, .pad = from->cdevice.which};
    return true;
  case SDL_CONTROLLERBUTTONDOWN:
  case SDL_CONTROLLERBUTTONUP:
    *event = (TbPlayerEvent){.pad = from->cbutton.which, .x = from->cbutton.state == SDL_PRESSED};
    return name_event(event, TB_PLAYER_PAD, SDL_GameControllerGetStringForButton(from->cbutton.button));
  case SDL_CONTROLLERAXISMOTION:
    *event = (TbPlayerEvent){.pad = from->caxis.which,
                             .x = tb_max(-1, from->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX)};
    return name_event(event, TB_PLAYER_PAD, SDL_GameControllerGetStringForAxis(from->caxis.axis));
  default: return false;
  }
}

static bool translate(TbWindow *window, const SDL_Event *from, TbPlayerEvent *event) {
  switch (from->type) {
  case SDL_QUIT: event->type = TB_PLAYER_QUIT; return true;
  case SDL_WINDOWEVENT: return translate_window(&from->window, event);
  case SDL_KEYDOWN:
  case SDL_KEYUP: return translate_key(&from->key, event);
  case SDL_TEXTINPUT: return text_event(event, TB_PLAYER_TEXT, from->text.text);
  case SDL_TEXTEDITING: return text_event(event, TB_PLAYER_COMPOSING, from->edit.text);
  case SDL_TEXTEDITING_EXT:
    text_event(event, TB_PLAYER_COMPOSING, from->editExt.text);
    SDL_free(from->editExt.text);
    return true;
  case SDL_KEYMAPCHANGED: event->type = TB_PLAYER_LAYOUT_CHANGED; return true;
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    move_pointer(window, from->button.x, from->button.y);
    return translate_click(&from->button, event);
  case SDL_MOUSEMOTION:
    move_pointer(window, from->motion.x, from->motion.y);
    *event = (TbPlayerEvent){.type = TB_PLAYER_MOTION, .x = from->motion.xrel, .y = from->motion.yrel};
    return true;
  case SDL_MOUSEWHEEL:
    *event = (TbPlayerEvent){.type = TB_PLAYER_WHEEL, .y = from->wheel.y};
    return from->wheel.y != 0;
  default: return translate_pad(from, event);
  }
}

// Looking for pads takes time, which a player that only takes screenshots need not spend.
static void start_pads(TbWindow *window) {
  window->has_started_pads = true;
  // Otherwise a stick that is let go while another window has the focus could stay held.
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
  if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
    fprintf(stderr, "warning: gamepads will not work: %s\n", SDL_GetError());
}

bool tb_window_poll(TbWindow *window, TbPlayerEvent *event) {
  if (!window->has_started_pads) start_pads(window);
  for (SDL_Event next; SDL_PollEvent(&next);) {
    *event = (TbPlayerEvent){0};
    if (translate(window, &next, event)) return true;
  }
  return false;
}

void tb_window_pointer(const TbWindow *window, TbVec3 *point) {
  *point = window->cursor == TB_CURSOR_CAPTURED ? tb_scale(window->screen, 0.5) : window->pointer;
}

bool tb_player_knows_key(const char *name) {
  for (int place = 0; *name && place < SDL_NUM_SCANCODES; place++)
    if (SDL_strcasecmp(place_name(place), name) == 0) return true;
  return false;
}

const char *tb_player_key_that_types(const char *character) {
  if (SDL_utf8strlen(character) != 1) return "";
  return place_name(SDL_GetScancodeFromKey(SDL_GetKeyFromName(character)));
}

// Keys have capitals printed on them, and SDL knows only those of ASCII.
static Uint32 capital_of(Uint32 letter) {
  bool is_latin = letter >= U'à' && letter <= U'þ' && letter != U'÷';
  bool is_greek = letter >= U'α' && letter <= U'ω' && letter != U'ς';
  if (is_latin || is_greek || (letter >= U'а' && letter <= U'я')) return letter - ('a' - 'A');
  return letter >= U'ѐ' && letter <= U'џ' ? letter - (U'ѐ' - U'Ѐ') : letter;
}

const char *tb_player_key_label(const char *name) {
  for (int place = 0; place < SDL_NUM_SCANCODES; place++)
    if (SDL_strcasecmp(place_name(place), name) == 0)
      return SDL_GetKeyName((SDL_Keycode)capital_of((Uint32)SDL_GetKeyFromScancode(place)));
  return "";
}

void tb_player_set_typing(bool is_typing) {
  if (is_typing == (bool)SDL_IsTextInputActive()) return;
  if (is_typing)
    SDL_StartTextInput();
  else
    SDL_StopTextInput();
}

void tb_window_place_caret(const TbWindow *window, double x, double y, double height) {
  int window_width, window_height;
  SDL_GetWindowSize(window->handle, &window_width, &window_height);
  TbVec3 screen = window->screen;
  double scale = tb_min(window_width / screen.x, window_height / screen.y);
  SDL_SetTextInputRect(&(SDL_Rect){
      .x = (int)fmax(0, fmin((x - screen.x / 2) * scale + window_width / 2.0, window_width)),
      .y = (int)fmax(0, fmin((y - screen.y / 2) * scale + window_height / 2.0, window_height)),
      .w = 1,
      .h = (int)fmax(1, fmin(height * scale, window_height)),
  });
}

void tb_player_paste(char *text, int size) {
  char *whole = SDL_GetClipboardText();
  SDL_utf8strlcpy(text, whole, (size_t)size);
  SDL_free(whole);
}

void tb_player_copy(const char *text) { SDL_SetClipboardText(text); }

void tb_player_rumble(int pad, double low, double high, double seconds) {
  SDL_GameControllerRumble(SDL_GameControllerFromInstanceID(pad), (Uint16)(low * SDL_MAX_UINT16),
                           (Uint16)(high * SDL_MAX_UINT16), (Uint32)(seconds * 1000));
}
