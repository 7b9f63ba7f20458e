#include "ui.h"

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <initializer_list>

// ImGui 1.86 samples its input once a frame, and its SDL back end loses what is quicker than that. So events
// wait here, and each frame takes only as many as it can tell apart.
static ImVector<SDL_Event> waiting;
static SDL_Window *window;
static Uint64 last_frame;
static char *pasted;

static bool is_character(SDL_Keycode key) {
  return key >= ' ' && key != SDLK_DELETE && !(key & SDLK_SCANCODE_MASK);
}

// A shortcut follows its letter or digit. If the layout has no key for that, as Russian has none for S and
// French none for 2, it goes by the place on a US keyboard.
static SDL_Keycode shortcut_key(SDL_Keysym key) {
  bool is_latin = key.sym < SDLK_DELETE && SDL_isalnum(key.sym);
  if (is_latin || key.scancode < SDL_SCANCODE_A || key.scancode > SDL_SCANCODE_0) return key.sym;
  SDL_Keycode on_us_keyboard = SDL_GetKeyFromName(SDL_GetScancodeName(key.scancode));
  return SDL_GetScancodeFromKey(on_us_keyboard) == SDL_SCANCODE_UNKNOWN ? on_us_keyboard : key.sym;
}

// Turns a key into the one of a US keyboard that means the same, so nothing after this knows of layouts. It
// comes up as what it went down as, even if the layout has changed.
static void translate_key(SDL_KeyboardEvent &event) {
  static SDL_Keycode held[SDL_NUM_SCANCODES];
  SDL_Keysym &key = event.keysym;
  if (event.type == SDL_KEYDOWN && !event.repeat) held[key.scancode] = shortcut_key(key);
  key.sym = held[key.scancode];
  key.scancode = SDL_GetScancodeFromName(SDL_GetKeyName(key.sym));
}

static int keep_event(void *, SDL_Event *event) {
  bool is_input = event->type >= SDL_KEYDOWN && event->type <= SDL_MOUSEWHEEL;
  if (is_input || event->type == SDL_WINDOWEVENT) waiting.push_back(*event);
  if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP) translate_key(waiting.back().key);
  return 0;
}

static ImU32 packed(uint32_t color) { return SDL_Swap32(color); }
static ImVec4 unpacked(uint32_t color) { return ImGui::ColorConvertU32ToFloat4(packed(color)); }

static void set_style() {
  ImGuiStyle &style = ImGui::GetStyle();
  style.FrameRounding = style.GrabRounding = style.PopupRounding = style.TabRounding = 3;
  style.WindowBorderSize = 0;
  style.ItemSpacing = {6, 4};
  style.FramePadding = {6, 3};
  auto paint = [&](uint32_t color, std::initializer_list<ImGuiCol> parts) {
    for (ImGuiCol part : parts) style.Colors[part] = unpacked(color);
  };
  paint(0x20242eff, {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_ScrollbarBg});
  paint(0x171a22ff, {ImGuiCol_MenuBarBg, ImGuiCol_FrameBg});
  paint(0x2a2f3cff, {ImGuiCol_PopupBg, ImGuiCol_FrameBgHovered, ImGuiCol_TitleBgActive});
  paint(0x343b4cff, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_TabActive, ImGuiCol_FrameBgActive});
  paint(0x454e66ff, {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
  paint(0x3f6fb5ff, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
  paint(0xdfe3ecff, {ImGuiCol_Text});
  paint(0x00000088, {ImGuiCol_ModalWindowDimBg});
}

static float pixel_scale() {
  int width, height, pixels_across, pixels_down;
  SDL_GetWindowSize(window, &width, &height);
  SDL_GL_GetDrawableSize(window, &pixels_across, &pixels_down);
  return width > 0 ? (float)pixels_across / (float)width : 1;
}

void tb_ui_open(const char *font) {
  static const ImWchar letters[] = {0x20, 0x52f, 0x2000, 0x206f, 0x2190, 0x21ff, 0x25a0, 0x25ff, 0};
  static const SDL_Scancode keys[ImGuiKey_COUNT] = {
      SDL_SCANCODE_TAB,   SDL_SCANCODE_LEFT,   SDL_SCANCODE_RIGHT,    SDL_SCANCODE_UP,
      SDL_SCANCODE_DOWN,  SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN, SDL_SCANCODE_HOME,
      SDL_SCANCODE_END,   SDL_SCANCODE_INSERT, SDL_SCANCODE_DELETE,   SDL_SCANCODE_BACKSPACE,
      SDL_SCANCODE_SPACE, SDL_SCANCODE_RETURN, SDL_SCANCODE_ESCAPE,   SDL_SCANCODE_KP_ENTER,
      SDL_SCANCODE_A,     SDL_SCANCODE_C,      SDL_SCANCODE_V,        SDL_SCANCODE_X,
      SDL_SCANCODE_Y,     SDL_SCANCODE_Z};
  window = SDL_GL_GetCurrentWindow();
  ImGui::CreateContext();
  ImGuiIO &io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  for (int i = 0; i < ImGuiKey_COUNT; i++) io.KeyMap[i] = keys[i];
  io.SetClipboardTextFn = [](void *, const char *text) { SDL_SetClipboardText(text); };
  io.GetClipboardTextFn = [](void *) -> const char * {
    SDL_free(pasted);
    return pasted = SDL_GetClipboardText();
  };
  if (SDL_RWops *file = SDL_RWFromFile(font, "rb")) {
    SDL_RWclose(file);
    io.Fonts->AddFontFromFileTTF(font, 15 * pixel_scale(), nullptr, letters);
    io.FontGlobalScale = 1 / pixel_scale();
  }
  SDL_Rect room;
  int width, height;
  SDL_GetWindowSize(window, &width, &height);
  if (SDL_GetDisplayUsableBounds(0, &room) == 0 && (width > room.w || height > room.h)) {
    SDL_SetWindowSize(window, ImMin(width, room.w), ImMin(height, room.h));
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
  }
  set_style();
  ImGui_ImplOpenGL3_Init("#version 330");
  SDL_AddEventWatch(keep_event, nullptr);
  SDL_StartTextInput();
  last_frame = SDL_GetTicks64();
}

void tb_ui_close() {
  SDL_DelEventWatch(keep_event, nullptr);
  waiting.clear();
  SDL_free(pasted);
  pasted = nullptr;
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

void tb_ui_wait(double seconds) {
  if (waiting.empty()) SDL_WaitEventTimeout(nullptr, (int)(seconds * 1000));
}

bool tb_ui_has_events() { return !waiting.empty(); }

bool tb_ui_is_place_held(const char *name) {
  SDL_Keysym key = {};
  key.scancode = SDL_GetScancodeFromName(name), key.sym = SDL_GetKeyFromScancode(key.scancode);
  return ImGui::GetIO().KeysDown[SDL_GetScancodeFromName(SDL_GetKeyName(shortcut_key(key)))];
}

const char *tb_ui_clipboard() { return ImGui::GetClipboardText(); }
void tb_ui_set_clipboard(const char *text) { ImGui::SetClipboardText(text); }

static bool take_key(const SDL_KeyboardEvent &event, TbUiFrame *frame) {
  ImGuiIO &io = ImGui::GetIO();
  bool is_down = event.type == SDL_KEYDOWN;
  auto either = [&](SDL_Scancode left, SDL_Scancode right) {
    return io.KeysDown[left] || io.KeysDown[right];
  };
  io.KeysDown[event.keysym.scancode] = is_down;
  io.KeyCtrl = either(SDL_SCANCODE_LCTRL, SDL_SCANCODE_RCTRL);
  io.KeyShift = either(SDL_SCANCODE_LSHIFT, SDL_SCANCODE_RSHIFT);
  io.KeyAlt = io.KeysDown[SDL_SCANCODE_LALT];
  bool is_letter = is_character(event.keysym.sym) && !io.KeyCtrl;
  if (!is_down || (io.WantTextInput && (is_letter || event.keysym.scancode >= SDL_SCANCODE_LCTRL)))
    return true;
  SDL_strlcpy(frame->key, SDL_GetKeyName(event.keysym.sym), sizeof frame->key);
  SDL_strlwr(frame->key);
  return false;
}

// Returns whether the frame has room for another event.
static bool take(const SDL_Event &event, TbUiFrame *frame) {
  ImGuiIO &io = ImGui::GetIO();
  switch (event.type) {
  case SDL_MOUSEMOTION: io.MousePos = {(float)event.motion.x, (float)event.motion.y}; return true;
  case SDL_MOUSEWHEEL: io.MouseWheel += (float)event.wheel.y; return true;
  case SDL_TEXTINPUT:
    // X sends text for Ctrl with a letter that is not Latin.
    if (!io.KeyCtrl || io.KeyAlt) io.AddInputCharactersUTF8(event.text.text);
    return true;
  case SDL_KEYDOWN:
  case SDL_KEYUP: return take_key(event.key, frame);
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    if (event.button.button > SDL_BUTTON_RIGHT) return true;
    io.MouseDown[(4 - event.button.button) % 3] = event.button.state;
    frame->is_double_click = event.button.state && event.button.clicks == 2;
    return false;
  default: return true;
  }
}

// A press or a release must not share its frame with the move or the typing that came before it.
static bool needs_own_frame(const SDL_Event &event) {
  bool is_command = event.type == SDL_KEYDOWN && !is_character(event.key.keysym.sym);
  return is_command || event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

// ImGui takes a few frames to give a text box the focus, and would undo a click that came meanwhile.
static bool waits_for_focus() {
  static int frames;
  frames = GImGui->NavMoveSubmitted || GImGui->NavNextActivateId ? frames + 1 : 0;
  return frames > 0 && frames <= 3;
}

void tb_ui_begin_frame(TbUiFrame *frame) {
  ImGuiIO &io = ImGui::GetIO();
  *frame = {};
  int taken = 0, most = waits_for_focus() ? 0 : waiting.Size, width, height;
  while (taken < most && !(taken > 0 && needs_own_frame(waiting[taken])))
    if (!take(waiting[taken++], frame)) break;
  if (taken > 0) waiting.erase(waiting.begin(), waiting.begin() + taken);
  SDL_GetWindowSize(window, &width, &height);
  io.DisplaySize = {(float)width, (float)height};
  io.DisplayFramebufferScale = {pixel_scale(), pixel_scale()};
  // A slow frame must not pass for a key that is held down.
  io.DeltaTime = ImClamp((float)(SDL_GetTicks64() - last_frame) / 1000, 1e-3F, 0.1F);
  last_frame = SDL_GetTicks64();
  frame->wheel = io.MouseWheel;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui::NewFrame();

  frame->width = io.DisplaySize.x, frame->height = io.DisplaySize.y, frame->pixel_scale = pixel_scale();
  frame->x = io.MousePos.x, frame->y = io.MousePos.y;
  for (int i = 0; i < 3; i++)
    frame->down[i] = io.MouseDown[i], frame->pressed[i] = io.MouseClicked[i],
    frame->released[i] = io.MouseReleased[i];
  frame->ctrl = io.KeyCtrl, frame->shift = io.KeyShift, frame->alt = io.KeyAlt;
  frame->is_typing = io.WantTextInput;
  frame->has_popup = ImGui::IsPopupOpen(nullptr, ImGuiPopupFlags_AnyPopup);
  frame->is_any_active = ImGui::IsAnyItemActive();
}

void tb_ui_end_frame() {
  ImGui::ErrorCheckEndFrameRecover(nullptr);
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

static SDL_Event &feed(Uint32 type) {
  waiting.push_back({});
  waiting.back().type = type;
  return waiting.back();
}

void tb_ui_feed_pointer(int x, int y) {
  SDL_MouseMotionEvent &event = feed(SDL_MOUSEMOTION).motion;
  event.x = x, event.y = y;
}

void tb_ui_feed_button(int button, bool is_down, int clicks) {
  SDL_MouseButtonEvent &event = feed(is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP).button;
  event.button = button == 0 ? 1 : 4 - button, event.state = is_down, event.clicks = clicks;
}

void tb_ui_feed_wheel(int notches) { feed(SDL_MOUSEWHEEL).wheel.y = notches; }

void tb_ui_feed_key(const char *name, bool is_down) {
  SDL_Keysym &key = feed(is_down ? SDL_KEYDOWN : SDL_KEYUP).key.keysym;
  key.sym = SDL_GetKeyFromName(name), key.scancode = SDL_GetScancodeFromName(name);
}

void tb_ui_feed_text(const char *text) {
  while (*text) text += SDL_utf8strlcpy(feed(SDL_TEXTINPUT).text.text, text, SDL_TEXTINPUTEVENT_TEXT_SIZE);
}

bool tb_ui_begin_panel(const char *id, float x, float y, float width, float height, bool is_bare) {
  ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                           ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoFocusOnAppearing;
  if (is_bare)
    flags |=
        ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  ImGui::SetNextWindowPos({x, y});
  ImGui::SetNextWindowSize({width, height});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, is_bare ? ImVec2(0, 0) : ImVec2(8, 6));
  ImGui::Begin(id, nullptr, flags);
  ImGui::PopStyleVar(2);
  return true;
}

bool tb_ui_begin(TbUiScope scope, const char *label, const char *text, bool is_on) {
  switch (scope) {
  case TB_UI_MENU_BAR: return ImGui::BeginMainMenuBar();
  case TB_UI_MENU: return ImGui::BeginMenu(label);
  case TB_UI_COMBO: return ImGui::BeginCombo(label, text, ImGuiComboFlags_HeightLarge);
  case TB_UI_TABS: return ImGui::BeginTabBar(label);
  case TB_UI_TAB: return ImGui::BeginTabItem(label, nullptr, is_on ? ImGuiTabItemFlags_SetSelected : 0);
  case TB_UI_ID: ImGui::PushID(label); return true;
  case TB_UI_DISABLED: ImGui::BeginDisabled(is_on); return true;
  case TB_UI_POPUP: return ImGui::BeginPopup(label);
  default:
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x / 2, 110}, ImGuiCond_Always, {0.5F, 0});
    return ImGui::BeginPopupModal(label, nullptr,
                                  ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoTitleBar);
  }
}

bool tb_ui_begin_child(const char *id, float height) {
  ImGui::BeginChild(id, {0, height});
  return true;
}

void tb_ui_end(TbUiScope scope) {
  static void (*const ends[])() = {ImGui::End,      ImGui::EndChild,   ImGui::EndMainMenuBar,
                                   ImGui::EndMenu,  ImGui::EndPopup,   ImGui::EndPopup,
                                   ImGui::EndCombo, ImGui::EndTabBar,  ImGui::EndTabItem,
                                   ImGui::PopID,    ImGui::EndDisabled};
  ends[scope]();
}

void tb_ui_open_popup(const char *id) { ImGui::OpenPopup(id); }
void tb_ui_close_popup() { ImGui::CloseCurrentPopup(); }
void tb_ui_same_line(float x) { ImGui::SameLine(x); }
void tb_ui_separator() { ImGui::Separator(); }
void tb_ui_space(float width, float height) { ImGui::Dummy({width, height}); }
void tb_ui_move_to(float x, float y) { ImGui::SetCursorScreenPos({x, y}); }
void tb_ui_scroll_to(float y) { ImGui::SetScrollY(y); }
void tb_ui_next_width(float width) { ImGui::SetNextItemWidth(width); }
void tb_ui_focus_next() { ImGui::SetKeyboardFocusHere(); }
float tb_ui_text_width(const char *text) { return ImGui::CalcTextSize(text).x; }

void tb_ui_room(TbUiRoom *room) {
  ImVec2 at = ImGui::GetCursorScreenPos(), size = ImGui::GetContentRegionAvail();
  *room = {at.x,
           at.y,
           size.x,
           size.y,
           ImGui::GetScrollY(),
           ImGui::GetWindowHeight(),
           ImGui::GetTextLineHeightWithSpacing()};
}

void tb_ui_last_item(TbUiItem *item) {
  ImVec2 low = ImGui::GetItemRectMin(), high = ImGui::GetItemRectMax();
  *item = {low.x,
           low.y,
           high.x,
           high.y,
           ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled),
           ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem),
           ImGui::IsItemActive(),
           ImGui::IsItemDeactivated(),
           ImGui::IsItemDeactivatedAfterEdit()};
}

void tb_ui_text(const char *text, uint32_t color, bool wraps, bool is_beside_widget) {
  if (is_beside_widget) ImGui::AlignTextToFramePadding();
  ImGui::PushStyleColor(ImGuiCol_Text, packed(color));
  ImGui::PushTextWrapPos(wraps ? 0 : -1);
  ImGui::TextUnformatted(text);
  ImGui::PopTextWrapPos();
  ImGui::PopStyleColor();
}

void tb_ui_tooltip(const char *text) {
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(380);
  ImGui::TextUnformatted(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool tb_ui_button(const char *label, float width, bool is_lit) {
  ImGui::PushStyleColor(ImGuiCol_Button,
                        ImGui::GetColorU32(is_lit ? ImGuiCol_ButtonActive : ImGuiCol_Button));
  bool was_clicked = ImGui::Button(label, {width, 0});
  ImGui::PopStyleColor();
  return was_clicked;
}

void tb_ui_surface(const char *id, float width, float height) {
  ImGui::InvisibleButton(id, {ImMax(width, 1.0F), ImMax(height, 1.0F)}, ImGuiButtonFlags_MouseButtonMask_);
}

bool tb_ui_row(const char *label, bool is_selected) {
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetColorU32(ImGuiCol_HeaderActive));
  bool was_clicked = ImGui::Selectable(label, is_selected);
  ImGui::PopStyleColor();
  return was_clicked;
}

bool tb_ui_header(const char *label) {
  return ImGui::CollapsingHeader(label, ImGuiTreeNodeFlags_DefaultOpen | ImGuiTreeNodeFlags_AllowItemOverlap);
}

bool tb_ui_menu_item(const char *label, const char *keys, bool is_checked, bool is_enabled) {
  return ImGui::MenuItem(label, keys, is_checked, is_enabled);
}

bool tb_ui_checkbox(const char *label, bool *value) { return ImGui::Checkbox(label, value); }

bool tb_ui_number(const char *id, double *value, float speed, double min, double max, const char *format) {
  return ImGui::DragScalar(id, ImGuiDataType_Double, value, speed, &min, &max, format,
                           ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

bool tb_ui_text_box(const char *id, const char *hint, char *text, int capacity) {
  return ImGui::InputTextWithHint(id, hint, text, capacity,
                                  ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
}

bool tb_ui_color(const char *id, float *rgba) {
  return ImGui::ColorEdit4(id, rgba, ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar);
}

static ImDrawList &canvas() { return *ImGui::GetWindowDrawList(); }

void tb_ui_draw_line(float x0, float y0, float x1, float y1, uint32_t color, float width) {
  canvas().AddLine({x0, y0}, {x1, y1}, packed(color), width);
}

void tb_ui_draw_box(float x0, float y0, float x1, float y1, uint32_t color, float width) {
  if (width > 0)
    canvas().AddRect({x0, y0}, {x1, y1}, packed(color), 0, 0, width);
  else
    canvas().AddRectFilled({x0, y0}, {x1, y1}, packed(color));
}

void tb_ui_draw_circle(float x, float y, float radius, uint32_t color, float width) {
  if (width > 0)
    canvas().AddCircle({x, y}, radius, packed(color), 0, width);
  else
    canvas().AddCircleFilled({x, y}, radius, packed(color));
}

void tb_ui_draw_triangle(float x0, float y0, float x1, float y1, float x2, float y2, uint32_t color) {
  canvas().AddTriangleFilled({x0, y0}, {x1, y1}, {x2, y2}, packed(color));
}

void tb_ui_draw_texture(float x0, float y0, float x1, float y1, unsigned texture) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui carries a texture's number in a pointer
  canvas().AddImage((ImTextureID)(uintptr_t)texture, {x0, y0}, {x1, y1}, {0, 1}, {1, 0});
}

void tb_ui_draw_text(float x, float y, uint32_t color, const char *text) {
  canvas().AddText({x, y}, packed(color), text);
}
