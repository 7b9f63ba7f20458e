// Dear ImGui for LuaJIT: as much of it as the editor uses, as plain C. It draws in the player's window.
//
// Each `begin` that returns true needs its `end`, which is the one function tb_ui_end. Colours are
// 0xRRGGBBAA.
#pragma once

#ifdef TB_FFI
#define TB_UI
#else
#include "tumble/types.h"
#define TB_UI extern "C" TB_API
#endif

typedef struct TbUiFrame {
  float width, height, pixel_scale;
  float x, y, wheel;
  bool down[3], pressed[3], released[3], is_double_click; // left, right, middle
  bool ctrl, shift, alt;
  char key[32]; ///< SDL's name, in lower case, for the key of a shortcut that went down, or ""
  bool is_typing, has_popup, is_any_active;
} TbUiFrame;

typedef struct TbUiItem {
  float left, top, right, bottom;
  bool is_hovered, is_under_pointer, is_active, was_released, was_edited;
} TbUiItem;

typedef struct TbUiRoom {
  float x, y, width, height; ///< from where the next item goes to the corner of its window
  float scroll, view_height, row_height;
} TbUiRoom;

typedef enum TbUiScope {
  TB_UI_PANEL,
  TB_UI_CHILD,
  TB_UI_MENU_BAR,
  TB_UI_MENU,
  TB_UI_POPUP,
  TB_UI_MODAL,
  TB_UI_COMBO,
  TB_UI_TABS,
  TB_UI_TAB,
  TB_UI_ID,
  TB_UI_DISABLED,
} TbUiScope;

/// `font` is a TrueType file. If it cannot be read, a built-in font serves.
TB_UI void tb_ui_open(const char *font);
TB_UI void tb_ui_close(void);
/// Sleeps until there is an event, or for this long.
TB_UI void tb_ui_wait(double seconds);
/// Whether the next frame has any input to take.
TB_UI bool tb_ui_has_events(void);
TB_UI void tb_ui_begin_frame(TbUiFrame *frame);
/// Closes whatever an error left open, and draws to the window.
TB_UI void tb_ui_end_frame(void);

/// Whether the key is down that lies where a US keyboard has the one of this name.
TB_UI bool tb_ui_is_place_held(const char *name);

/// The system's. The text lasts until the next call.
TB_UI const char *tb_ui_clipboard(void);
TB_UI void tb_ui_set_clipboard(const char *text);

/// These act as the devices would, for specs.
TB_UI void tb_ui_feed_pointer(int x, int y);
TB_UI void tb_ui_feed_button(int button, bool is_down, int clicks);
TB_UI void tb_ui_feed_wheel(int notches);
TB_UI void tb_ui_feed_key(const char *name, bool is_down);
TB_UI void tb_ui_feed_text(const char *text);

/// A bare panel has no background, margin or scrolling.
TB_UI bool tb_ui_begin_panel(const char *id, float x, float y, float width, float height, bool is_bare);
/// `text` is a combo's current choice. `is_on` disables a TB_UI_DISABLED, and brings a tab to the front.
TB_UI bool tb_ui_begin(TbUiScope scope, const char *label, const char *text, bool is_on);
TB_UI bool tb_ui_begin_child(const char *id, float height);
TB_UI void tb_ui_end(TbUiScope scope);
TB_UI void tb_ui_open_popup(const char *id);
TB_UI void tb_ui_close_popup(void);

TB_UI void tb_ui_same_line(float x);
TB_UI void tb_ui_separator(void);
TB_UI void tb_ui_space(float width, float height);
TB_UI void tb_ui_move_to(float x, float y);
TB_UI void tb_ui_scroll_to(float y);
TB_UI void tb_ui_next_width(float width);
TB_UI void tb_ui_focus_next(void);
TB_UI void tb_ui_room(TbUiRoom *room);
TB_UI void tb_ui_last_item(TbUiItem *item);
TB_UI float tb_ui_text_width(const char *text);

TB_UI void tb_ui_text(const char *text, uint32_t color, bool wraps, bool is_beside_widget);
TB_UI void tb_ui_tooltip(const char *text);
TB_UI bool tb_ui_button(const char *label, float width, bool is_lit);
/// Takes every button's clicks and drags, and draws nothing.
TB_UI void tb_ui_surface(const char *id, float width, float height);
TB_UI bool tb_ui_row(const char *label, bool is_selected);
TB_UI bool tb_ui_header(const char *label);
TB_UI bool tb_ui_menu_item(const char *label, const char *keys, bool is_checked, bool is_enabled);
TB_UI bool tb_ui_checkbox(const char *label, bool *value);
TB_UI bool tb_ui_number(const char *id, double *value, float speed, double min, double max,
                        const char *format);
/// True when Enter is pressed.
TB_UI bool tb_ui_text_box(const char *id, const char *hint, char *text, int capacity);
TB_UI bool tb_ui_color(const char *id, float *rgba);

TB_UI void tb_ui_draw_line(float x0, float y0, float x1, float y1, uint32_t color, float width);
/// A width of 0 fills the shape.
TB_UI void tb_ui_draw_box(float x0, float y0, float x1, float y1, uint32_t color, float width);
TB_UI void tb_ui_draw_circle(float x, float y, float radius, uint32_t color, float width);
TB_UI void tb_ui_draw_triangle(float x0, float y0, float x1, float y1, float x2, float y2, uint32_t color);
/// The rows of the OpenGL texture run from the bottom up.
TB_UI void tb_ui_draw_texture(float x0, float y0, float x1, float y1, unsigned texture);
TB_UI void tb_ui_draw_text(float x, float y, uint32_t color, const char *text);
