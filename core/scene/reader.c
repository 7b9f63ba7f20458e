#include "scene/reader.h"

#include "base/hash.h"
#include "tumble/scene.h"

#include <string.h>

// Enough to mend in one go. A file that is wrong throughout would otherwise bury the first.
enum { MOST_FAULTS_SHOWN = 100 };
// Finding a line takes a walk through the file, even for a fault that proves to be a repeat.
enum { MOST_FAULTS_PLACED = 1000 };

TbReader tb_reader_begin(TbWorld *world, const char *call) { return tb_reader_begin_for(world, call, NULL); }

TbReader tb_reader_begin_for(TbWorld *world, const char *call, const char *id) {
  return (TbReader){.world = world, .pools = world->pools, .call = call, .id = id};
}

void tb_reader_release(TbReader *reader) {
  tb_array_free(&reader->trail);
  tb_array_free(&reader->why);
  tb_array_free(&reader->faults);
  tb_map_free(&reader->shown);
}

bool tb_reader_end(TbReader *reader) {
  if (reader->unshown_count > 0)
    tb_text_append(&reader->faults, "\nand %d more faults", reader->unshown_count);
  if (reader->fault_count > 0) tb_text_append(tb_world_new_error(reader->world), "%s", reader->faults.items);
  tb_reader_release(reader);
  return reader->fault_count == 0;
}

static int enter(TbReader *reader, TbStep step) {
  tb_array_push(&reader->trail, step);
  return reader->trail.count - 1;
}

int tb_reader_enter_key(TbReader *reader, const char *key) { return enter(reader, (TbStep){.name = key}); }

int tb_reader_enter_index(TbReader *reader, int index) { return enter(reader, (TbStep){.index = index}); }

int tb_reader_enter_file(TbReader *reader, const char *path, const TbValue *contents) {
  return enter(reader, (TbStep){.name = path, .is_file = true, .contents = contents});
}

void tb_reader_leave(TbReader *reader, int mark) { reader->trail.count = mark; }

// The line of the last value on the way that the file has.
static int find_line(const TbStep *file, const TbStep *end) {
  const TbValue *value = file->contents;
  int line = value ? tb_json_line(value) : file->line;
  for (const TbStep *step = file + 1; value && step < end; step++) {
    value = step->name ? cJSON_GetObjectItemCaseSensitive(value, step->name)
                       : cJSON_GetArrayItem(value, step->index);
    if (value) line = tb_json_line(value);
  }
  return line;
}

// Appends the place that the steps before `end` reach in their last file, such as
// `scenes/main.json:12: entities[3].Collider2D`. Returns the number of steps that led to that file.
static int append_place(const TbReader *reader, int end, TbText *text) {
  const TbStep *steps = reader->trail.items;
  int first = end;
  while (first > 0 && !steps[first - 1].is_file) first--;
  if (first > 0)
    tb_text_append(text, "%s:%d", steps[first - 1].name, find_line(&steps[first - 1], &steps[end]));
  else if (reader->call)
    tb_text_append(text, reader->id ? "%s \"%s\"" : "%s", reader->call, reader->id);
  for (int i = first; i < end; i++) {
    if (i == first) tb_text_append(text, ": ");
    if (steps[i].name)
      tb_text_append(text, "%s%s", i == first ? "" : ".", steps[i].name);
    else
      tb_text_append(text, "[%d]", steps[i].index);
  }
  return first > 0 ? first - 1 : 0;
}

// The place to mend comes first, where a text editor looks for it. A prefab's fault is shown for one use.
static void show_fault(TbReader *reader) {
  TbText fault = {0};
  int outer = append_place(reader, reader->trail.count, &fault);
  tb_text_append(&fault, "%s%s", fault.count ? ": " : "", tb_text_get(&reader->why));
  uint64_t digest = tb_hash_text(0, fault.items);
  while (outer > 0) {
    tb_text_append(&fault, "; used by ");
    outer = append_place(reader, outer, &fault);
  }
  // A name may hold anything, and each fault is one line.
  tb_array_each (c, &fault) {
    if ((unsigned char)*c < ' ') *c = ' ';
  }
  if (tb_map_get(&reader->shown, digest) == TB_NONE) {
    tb_text_append(&reader->faults, "%s%s", reader->shown.count ? "\n" : "", fault.items);
    tb_map_put(&reader->shown, digest, 0);
  }
  tb_array_free(&fault);
}

bool tb_reader_report(TbReader *reader) {
  if (reader->shown.count < MOST_FAULTS_SHOWN && reader->fault_count < MOST_FAULTS_PLACED)
    show_fault(reader);
  else
    reader->unshown_count++;
  reader->fault_count++;
  tb_text_truncate(&reader->why, 0);
  return false;
}

bool tb_reader_fault(TbReader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  tb_text_append_list(&reader->why, format, arguments);
  va_end(arguments);
  return tb_reader_report(reader);
}

bool tb_reader_want_object(TbReader *reader, const TbValue *value) {
  return tb_json_is_object(value) ||
         tb_reader_fault(reader, "must be an object, not %s", tb_json_kind(value));
}

bool tb_reader_want_list(TbReader *reader, const TbValue *value) {
  return tb_json_is_list(value) || tb_reader_fault(reader, "must be a list, not %s", tb_json_kind(value));
}

const char *tb_reader_want_text(TbReader *reader, const TbValue *value) {
  if (!cJSON_IsString(value)) tb_reader_fault(reader, "must be a string, not %s", tb_json_kind(value));
  return tb_value_text(value);
}

static bool unquote_number(TbValue *value) {
  double number = 0;
  if (!tb_json_number(value, &number)) return false;
  free(value->valuestring);
  value->valuestring = NULL;
  value->type = cJSON_Number;
  value->valuedouble = number;
  return true;
}

bool tb_reader_want_number(TbReader *reader, TbValue *value, double min, double max) {
  if (!unquote_number(value)) return tb_json_refuse_number(value, &reader->why) || tb_reader_report(reader);
  return (value->valuedouble >= min && value->valuedouble <= max) ||
         tb_reader_fault(reader, "must be from %g to %g, not %g", min, max, value->valuedouble);
}

int tb_reader_want_name(TbReader *reader, const char *what, const char *name, const char *const *names,
                        int count) {
  for (int i = 0; i < count; i++)
    if (strcmp(names[i], name) == 0) return i;
  tb_text_append(&reader->why, "no such %s", what);
  tb_text_append_options(&reader->why, name, names, count);
  tb_reader_report(reader);
  return TB_NONE;
}

int tb_reader_want_choice(TbReader *reader, const char *what, TbValue *value, const char *const *names,
                          int count) {
  if (!tb_reader_want_text(reader, value)) return TB_NONE;
  for (int i = 0; i < count; i++)
    if (tb_names_match(names[i], value->valuestring)) tb_json_respell(value, names[i]);
  return tb_reader_want_name(reader, what, value->valuestring, names, count);
}

bool tb_reader_want_version(TbReader *reader, const TbValue *file) {
  TbValue *version = tb_json_member(file, "version");
  if (!version || (unquote_number(version) && tb_value_number(version) == TB_FORMAT_VERSION)) return true;
  int mark = tb_reader_enter_key(reader, "version");
  bool newer = tb_value_number(version) > TB_FORMAT_VERSION;
  if (newer)
    tb_reader_fault(reader, "this is format %g, and this Tumble reads up to %d; use a newer Tumble",
                    tb_value_number(version), TB_FORMAT_VERSION);
  else
    tb_reader_fault(reader, "must be the number %d", TB_FORMAT_VERSION);
  tb_reader_leave(reader, mark);
  return !newer;
}

TbValue *tb_reader_open(TbReader *reader, const char *path) {
  TbText text;
  int line = 0, mark = reader->trail.count;
  bool is_there = tb_world_read_data(reader->world, path, &text, &reader->why);
  TbValue *file = is_there ? tb_json_parse(&text, &line, &reader->why) : NULL;
  if (file) return file;
  // A file that is not there is the fault of what names it.
  if (is_there) enter(reader, (TbStep){.name = path, .is_file = true, .line = line});
  tb_reader_report(reader);
  tb_reader_leave(reader, mark);
  return NULL;
}
