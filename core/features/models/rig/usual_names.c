#include "features/models/rig/usual_names.h"

#include "tumble/model.h"

#include <limits.h>
#include <string.h>

enum { MAX_STEMS = 6, NO_MATCH = INT_MAX };

static bool is_capital(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_small(char c) { return c >= 'a' && c <= 'z'; }
static bool is_letter(char c) { return is_capital(c) || is_small(c); }

// Letter case is passed over, and so is whatever lies between letters.
static bool begins_with(const char *text, const char *stem) {
  for (; *text && *stem; text++) {
    if (!is_letter(*text)) continue;
    if ((is_capital(*text) ? *text - 'A' + 'a' : *text) != *stem++) return false;
  }
  return !*stem;
}

// Where a word of the name begins with the stem, or NULL. So "run" is in "FastRunning", and not in "Drunk".
static const char *find_word(const char *name, const char *stem) {
  for (const char *at = name; *at; at++) {
    bool is_start = at == name || !is_letter(at[-1]) || (is_capital(*at) && is_small(at[-1]));
    if (is_start && is_letter(*at) && begins_with(at, stem)) return at;
  }
  return NULL;
}

// Lower is better: a name that starts with a stem, then one with little else in it, then an earlier stem.
static int score(const char *name, const char *const stems[MAX_STEMS]) {
  static const char *const asides[] = {"back", "strafe", "left", "right", "crouch", "attack", "death", "sit"};
  // Exporters put the armature's name first.
  if (strrchr(name, '|')) name = strrchr(name, '|') + 1;
  for (int i = 0; i < TB_COUNT(asides); i++)
    if (find_word(name, asides[i])) return NO_MATCH;
  int best = NO_MATCH, letters = 0;
  for (const char *at = name; *at && letters < 100; at++) letters += is_letter(*at);
  for (int i = 0; i < MAX_STEMS && stems[i]; i++) {
    const char *word = find_word(name, stems[i]);
    int cost = (word == name ? 0 : 1000) + (letters - (int)strlen(stems[i])) * MAX_STEMS + i;
    if (word && cost < best) best = cost;
  }
  return best;
}

int tb_usual_clip(const TbModelData *model, int gait) {
  static const char *const stems[TB_GAIT_COUNT_3D][MAX_STEMS] = {
      [TB_GAIT_IDLE] = {"idle", "idleloop", "standing"},
      [TB_GAIT_WALK] = {"walk", "walking", "walkloop"},
      [TB_GAIT_RUN] = {"run", "running", "jog", "sprint", "gallop"},
      [TB_GAIT_JUMP] = {"jump", "jumping", "jumpidle", "jumploop"},
      [TB_GAIT_FALL] = {"fall", "falling", "fallingidle", "jumpidle", "jumploop", "inair"},
  };
  int found = TB_NONE, best = NO_MATCH;
  for (int i = 0; i < model->clips.count; i++) {
    int cost = score(model->clips.items[i].name, stems[gait]);
    // "Falling Idle" is no way to stand.
    bool is_in_air =
        gait == TB_GAIT_IDLE && score(model->clips.items[i].name, stems[TB_GAIT_FALL]) != NO_MATCH;
    if (cost >= best || is_in_air) continue;
    found = i;
    best = cost;
  }
  return found;
}

int tb_usual_upper_bone(const TbModelData *model) {
  static const char *const stems[] = {"spine", "abdomen", "torso", "chest", "upperbody"};
  for (int stem = 0; stem < TB_COUNT(stems); stem++)
    for (int i = 0; i < model->nodes.count; i++)
      if (model->nodes.items[i].end > i + 1 && find_word(model->nodes.items[i].name, stems[stem])) return i;
  return TB_NONE;
}
