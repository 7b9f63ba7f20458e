#include "scene/reader.h"

#include "tumble/scene.h"

#include <string.h>

// Enough to mend in one go. A file that is wrong throughout would otherwise bury the first.
enum { MOST_FAULTS_SHOWN = 100 };

TbReader tb_reader_begin(TbWorld *world, const char *source) {
  TbReader reader = {.world = world};
  tb_text_append(&reader.trail, "%s:", source);
  return reader;
}

bool tb_reader_end(TbReader *reader) {
  if (reader->fault_count > MOST_FAULTS_SHOWN)
    tb_text_append(&reader->faults, "\nand %d more faults", reader->fault_count - MOST_FAULTS_SHOWN);
  if (reader->fault_count > 0) tb_text_append(tb_world_new_error(reader->world), "%s", reader->faults.items);
  tb_array_free(&reader->trail);
  tb_array_free(&reader->why);
  tb_array_free(&reader->faults);
  return reader->fault_count == 0;
}

static bool at_source(const TbReader *reader) { return reader->trail.items[reader->trail.count - 1] == ':'; }

int tb_reader_enter_key(TbReader *reader, const char *key) {
  int mark = reader->trail.count;
  tb_text_append(&reader->trail, "%c%s", at_source(reader) ? ' ' : '.', key);
  return mark;
}

int tb_reader_enter_index(TbReader *reader, int index) {
  int mark = reader->trail.count;
  tb_text_append(&reader->trail, "[%d]", index);
  return mark;
}

int tb_reader_enter_file(TbReader *reader, const char *path) {
  int mark = reader->trail.count;
  tb_text_append(&reader->trail, "%s %s:", at_source(reader) ? "" : ":", path);
  return mark;
}

void tb_reader_leave(TbReader *reader, int mark) { tb_text_truncate(&reader->trail, mark); }

bool tb_reader_report(TbReader *reader) {
  if (reader->fault_count < MOST_FAULTS_SHOWN)
    tb_text_append(&reader->faults, "%s%s%s %s", reader->fault_count ? "\n" : "", reader->trail.items,
                   at_source(reader) ? "" : ":", tb_text_get(&reader->why));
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
  if (!tb_json_is_object(value))
    return tb_reader_fault(reader, "must be an object, not %s", tb_json_kind(value));
  TbMap seen = {0};
  tb_json_each (member, value) {
    if (tb_map_get_name(&seen, member->string) == TB_NONE)
      tb_map_put_name(&seen, member->string, 0);
    else
      tb_reader_fault(reader, "has the key \"%s\" twice; keep one", member->string);
  }
  tb_map_free(&seen);
  return true;
}

bool tb_reader_want_list(TbReader *reader, const TbValue *value) {
  return tb_json_is_list(value) || tb_reader_fault(reader, "must be a list, not %s", tb_json_kind(value));
}

const char *tb_reader_want_text(TbReader *reader, const TbValue *value) {
  if (!cJSON_IsString(value)) tb_reader_fault(reader, "must be a string, not %s", tb_json_kind(value));
  return tb_value_text(value);
}

bool tb_reader_want_number(TbReader *reader, const TbValue *value, double min, double max) {
  if (!cJSON_IsNumber(value)) return tb_reader_fault(reader, "must be a number, not %s", tb_json_kind(value));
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

bool tb_reader_want_version(TbReader *reader, const TbValue *file) {
  const TbValue *version = tb_json_member(file, "version");
  if (!version || tb_value_number(version) == TB_FORMAT_VERSION) return true;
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
  TbValue *file = tb_world_read_json(reader->world, path, &reader->why);
  if (!file) tb_reader_report(reader);
  return file;
}
