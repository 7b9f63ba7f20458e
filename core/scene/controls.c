// The names of the controls that game.json may bind. Those of a gamepad are SDL's.
#include "scene/controls.h"

#include "platform/locale.h"

#include <ctype.h>
#include <string.h>

static const char *const AXES[] = {"leftx", "lefty", "rightx", "righty", "lefttrigger", "righttrigger"};

// clang-format off
static const char *const BUTTONS[] = {
    "mouse:left", "mouse:middle", "mouse:right", "mouse:x1", "mouse:x2", "mouse:wheelup", "mouse:wheeldown",
    "pad:a", "pad:b", "pad:x", "pad:y", "pad:start", "pad:back", "pad:guide", "pad:misc1", "pad:touchpad",
    "pad:dpup", "pad:dpdown", "pad:dpleft", "pad:dpright", "pad:leftstick", "pad:rightstick",
    "pad:leftshoulder", "pad:rightshoulder", "pad:lefttrigger", "pad:righttrigger",
    "pad:paddle1", "pad:paddle2", "pad:paddle3", "pad:paddle4",
    "pad:leftx-", "pad:leftx+", "pad:lefty-", "pad:lefty+",
    "pad:rightx-", "pad:rightx+", "pad:righty-", "pad:righty+",
};
// clang-format on

// The caller frees the result. NULL after a fault.
static char *read_lower_case(TbReader *reader, const TbValue *value) {
  const char *text = tb_reader_want_text(reader, value);
  char *name = text ? tb_copy_text(text) : NULL;
  TbLocale *locale = tb_locale_suspend();
  for (char *letter = name; letter && *letter; letter++) *letter = (char)tolower((unsigned char)*letter);
  tb_locale_resume(locale);
  return name;
}

// Two keys, ":" and "keypad :", end in a colon.
static bool is_key(const char *name) {
  const char *colon = strchr(name, ':');
  return !colon || !colon[1];
}

void tb_check_control(TbReader *reader, TbValue *value) {
  char *name = read_lower_case(reader, value);
  if (!name) return;
  if (name[0] == 'p' && isdigit((unsigned char)name[1]) && strchr(name, ':')) {
    if (name[1] < '1' || name[1] > '8' || name[2] != ':' || !name[3] || !is_key(name + 3))
      tb_reader_fault(reader, "\"%s\" must be p1: to p8: and then a key, such as \"p2:left\"", name);
  } else if (!is_key(name)) {
    tb_reader_want_name(reader, "control", name, BUTTONS, TB_COUNT(BUTTONS));
  }
  free(name);
}

void tb_check_axis(TbReader *reader, TbValue *value) {
  char *name = read_lower_case(reader, value);
  if (name) tb_reader_want_name(reader, "axis", name + (name[0] == '-'), AXES, TB_COUNT(AXES));
  free(name);
}
