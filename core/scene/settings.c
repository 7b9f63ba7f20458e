// What game.json may hold. The core applies the layers and the tick rate; the runtime reads the rest.
#include "base/path.h"
#include "scene/controls.h"

#include <string.h>

typedef void Check(TbReader *reader, TbValue *value);

typedef struct Key {
  const char *name;
  Check *check;
} Key;

// Visits the keys in the table's order, so that one may rely on another before it.
static void check_keys(TbReader *reader, const TbValue *object, const Key *keys, int count) {
  if (!tb_reader_want_object(reader, object)) return;
  const char *names[16];
  for (int i = 0; i < count; i++) {
    names[i] = keys[i].name;
    TbValue *value = tb_json_member(object, names[i]);
    int mark = tb_reader_enter_key(reader, names[i]);
    if (value && keys[i].check) keys[i].check(reader, value);
    tb_reader_leave(reader, mark);
  }
  tb_json_each (member, object) {
    int mark = tb_reader_enter_key(reader, member->string);
    tb_reader_want_name(reader, "key", member->string, names, count);
    tb_reader_leave(reader, mark);
  }
}

static void check_items(TbReader *reader, const TbValue *list, Check *check) {
  if (!tb_reader_want_list(reader, list)) return;
  int index = 0;
  tb_json_each (item, list) {
    int mark = tb_reader_enter_index(reader, index++);
    check(reader, item);
    tb_reader_leave(reader, mark);
  }
}

static void check_text(TbReader *reader, TbValue *value) { tb_reader_want_text(reader, value); }

static void check_path(TbReader *reader, TbValue *value) {
  char *path = tb_reader_want_text(reader, value) ? tb_path_tidy(value->valuestring) : NULL;
  if (path) tb_json_respell(value, path);
  free(path);
}

static void check_flag(TbReader *reader, TbValue *value) {
  if (!cJSON_IsBool(value)) tb_reader_fault(reader, "must be true or false, not %s", tb_json_kind(value));
}

static void check_color(TbReader *reader, TbValue *value) {
  TbColor color;
  if (!tb_color_parse(value, &color, &reader->why)) tb_reader_report(reader);
}

static void check_pixels(TbReader *reader, TbValue *value) {
  tb_reader_want_number(reader, value, 16, 16384);
}

static void check_cursor(TbReader *reader, TbValue *value) {
  static const char *const cursors[] = {"shown", "hidden", "captured"};
  tb_reader_want_choice(reader, "cursor", value, cursors, TB_COUNT(cursors));
}

static void check_save_folder(TbReader *reader, TbValue *value) {
  const char *name = tb_reader_want_text(reader, value);
  if (name && (!*name || *name == '.' || strchr(name, '/')))
    tb_reader_fault(reader, "must be the name of one folder, such as \"my-game\", not \"%s\"", name);
}

static void check_window(TbReader *reader, TbValue *window) {
  static const Key keys[] = {{"width", check_pixels},   {"height", check_pixels},
                             {"resizable", check_flag}, {"fullscreen", check_flag},
                             {"cursor", check_cursor},  {"background", check_color}};
  check_keys(reader, window, keys, TB_COUNT(keys));
}

static void check_controls(TbReader *reader, TbValue *controls) {
  if (cJSON_IsString(controls))
    tb_check_control(reader, controls);
  else
    check_items(reader, controls, tb_check_control);
}

static void check_dead_zone(TbReader *reader, TbValue *value) {
  tb_reader_want_number(reader, value, 0, 0.95);
}

static void check_input(TbReader *reader, TbValue *input) {
  static const Key axis_keys[] = {{"negative", check_controls},
                                  {"positive", check_controls},
                                  {"axis", tb_check_axis},
                                  {"deadZone", check_dead_zone}};
  if (!tb_reader_want_object(reader, input)) return;
  tb_json_each (action, input) {
    int mark = tb_reader_enter_key(reader, action->string);
    if (cJSON_IsObject(action))
      check_keys(reader, action, axis_keys, TB_COUNT(axis_keys));
    else
      check_controls(reader, action);
    tb_reader_leave(reader, mark);
  }
}

static void read_tick_rate(TbReader *reader, TbValue *rate) {
  if (tb_reader_want_number(reader, rate, 1, 1000)) reader->world->tick_length = 1 / rate->valuedouble;
}

static void read_layer(TbReader *reader, TbValue *layer) {
  const char *name = tb_reader_want_text(reader, layer);
  // The default layer exists whether it is listed or not. Its bit is the first, so it can only be listed
  // there.
  bool is_first = layer->prev->next != layer;
  if (!name || (is_first && strcmp(name, TB_DEFAULT_LAYER) == 0)) return;
  if (strcmp(name, TB_DEFAULT_LAYER) == 0)
    tb_reader_fault(reader, "\"%s\" must be the first layer", name);
  else if (!tb_layers_add(reader->world->pools, &reader->world->layers, name, &reader->why))
    tb_reader_report(reader);
}

static void read_layers(TbReader *reader, TbValue *layers) { check_items(reader, layers, read_layer); }

static void read_ignored_pair(TbReader *reader, TbValue *pair) {
  if (!cJSON_IsArray(pair) || cJSON_GetArraySize(pair) != 2 || !cJSON_IsString(pair->child) ||
      !cJSON_IsString(pair->child->next)) {
    tb_reader_fault(reader, "must be a pair of layers, such as [\"Ghost\", \"Default\"]");
    return;
  }
  TbWorld *world = reader->world;
  if (!tb_world_set_layers_collide(world, pair->child->valuestring, pair->child->next->valuestring, false))
    tb_reader_fault(reader, "%s", tb_world_error(world));
}

static void read_ignore(TbReader *reader, TbValue *pairs) { check_items(reader, pairs, read_ignored_pair); }

void tb_read_settings(TbReader *reader, const TbValue *settings) {
  static const Key keys[] = {
      {"version", NULL},        {"title", check_text},
      {"scene", check_path},    {"window", check_window},
      {"layers", read_layers},  {"ignore", read_ignore},
      {"input", check_input},   {"tickRate", read_tick_rate},
      {"adaptive", check_flag}, {"saveFolder", check_save_folder},
      {"extensions", NULL},     {"icon", check_path},
  };
  if (tb_reader_want_version(reader, settings)) check_keys(reader, settings, keys, TB_COUNT(keys));
}
