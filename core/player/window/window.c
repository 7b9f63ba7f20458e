#include "player/window/window.h"

#include "base/maths/maths.h"
#include "player/gpu/device.h"

// Puts advice round SDL's own reason.
static bool refuse(const char *what, const char *remedy) {
  char reason[256];
  SDL_strlcpy(reason, SDL_GetError(), sizeof reason);
  SDL_SetError("%s (%s). %s", what, reason, remedy);
  return false;
}

// Where there is none, a hidden window serves.
static bool has_offscreen_driver(void) {
  for (int i = 0; i < SDL_GetNumVideoDrivers(); i++)
    if (SDL_strcmp(SDL_GetVideoDriver(i), "offscreen") == 0) return true;
  return false;
}

// With no display, SDL falls back on a driver that shows nothing. That is fine only if it was asked for.
static bool start_video(bool offscreen) {
  // SDL would turn Ctrl-C into an event, which a script that is stuck in a loop never polls.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_ResetHint(SDL_HINT_VIDEODRIVER);
  if (offscreen && has_offscreen_driver())
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const char *remedy = "Use --headless to run without one, or --screenshot FILE.png to see a frame.";
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return refuse("there is no display", remedy);
  const char *driver = SDL_GetCurrentVideoDriver(), *wanted = SDL_GetHint(SDL_HINT_VIDEODRIVER);
  bool shows_nothing = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
  if (!shows_nothing || (wanted && *wanted)) return true;
  SDL_SetError("there is no display. %s", remedy);
  return false;
}

// SDL's defaults suit a game that has the screen to itself.
static void share_desktop(bool is_tool) {
  // Some desktops would stop compositing every window. They stand aside for a full screen without being
  // asked.
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, is_tool ? "1" : "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, is_tool ? "1" : "0");
}

static void set_icon(SDL_Window *window, const TbImage *image) {
  enum { SIDE = 64 };
  SDL_Surface *icon = SDL_CreateRGBSurfaceWithFormat(0, SIDE, SIDE, 32, SDL_PIXELFORMAT_ARGB8888);
  if (icon && tb_image_icon(image, SIDE, icon->pixels)) SDL_SetWindowIcon(window, icon);
  SDL_FreeSurface(icon);
}

bool tb_window_open(TbWindow *window, const TbPlayerOptions *options) {
  share_desktop(options->is_tool);
  // An input method shows its own list of candidates, and may compose a whole sentence.
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  if (!start_video(options->offscreen)) return false;
  window->screen = tb_vec3(tb_max(1, options->width), tb_max(1, options->height), 0);
  window->pointer = tb_scale(window->screen, 0.5);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI |
                 (options->resizable ? SDL_WINDOW_RESIZABLE : 0) |
                 (options->offscreen ? SDL_WINDOW_HIDDEN : 0);
  window->handle = SDL_CreateWindow(options->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    options->width, options->height, flags);
  if (window->handle) window->context = SDL_GL_CreateContext(window->handle);
  if (!window->context || !tb_gpu_start())
    return refuse("cannot open a window with OpenGL 3.3",
                  "Update the graphics driver. With no graphics card, Mesa draws in software: on Debian, "
                  "install libgl1-mesa-dri and libegl-mesa0.");
  if (options->icon) set_icon(window->handle, options->icon);
  SDL_GL_SetSwapInterval(1);
  // Keys are controls here, so an input method must not catch them until a game asks for text.
  SDL_StopTextInput();
  return true;
}

void tb_window_close(TbWindow *window) {
  if (window->context) SDL_GL_DeleteContext(window->context);
  if (window->handle) SDL_DestroyWindow(window->handle);
  SDL_Quit();
}

void tb_window_set_cursor(TbWindow *window, TbCursor cursor) {
  if (cursor == window->cursor) return;
  window->cursor = cursor;
  SDL_SetRelativeMouseMode(cursor == TB_CURSOR_CAPTURED);
  SDL_ShowCursor(cursor == TB_CURSOR_SHOWN);
}

void tb_window_set_fullscreen(TbWindow *window, bool fullscreen) {
  if (fullscreen == window->is_fullscreen) return;
  window->is_fullscreen = fullscreen;
  SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

static double seconds_now(void) {
  return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void tb_window_swap(TbWindow *window) {
  SDL_GL_SwapWindow(window->handle);
  // Some drivers promise vsync and do not wait, and none waits for a hidden window. The cap is a little
  // faster than the display, so that it never holds back a vsync that works.
  SDL_DisplayMode mode = {0};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode);
  double shortest_frame = 0.9 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60);
  double early = window->last_swap + shortest_frame - seconds_now();
  if (early > 0) SDL_Delay((Uint32)(early * 1000));
  window->last_swap = seconds_now();
}
