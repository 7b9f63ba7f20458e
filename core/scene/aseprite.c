// The JSON that Aseprite exports beside a sprite sheet.
#include "base/path.h"
#include "scene/sheets.h"

#include <string.h>

enum { MOST_MILLISECONDS = 65535, USUAL_MILLISECONDS = 100, MOST_CLIPS = 4096 };

// Without a position, it is a size.
static TbRectangle read_box(TbReader *reader, const TbValue *owner, const char *key, double least_position) {
  const TbValue *value = tb_json_member(owner, key);
  TbRectangle box = {0};
  if (!value) tb_reader_fault(reader, "needs \"%s\"", key);
  int mark = tb_reader_enter_key(reader, key);
  if (value && tb_reader_want_object(reader, value)) {
    if (!isnan(least_position)) {
      box.x = tb_read_whole(reader, value, "x", least_position, TB_MAX_PIXELS);
      box.y = tb_read_whole(reader, value, "y", least_position, TB_MAX_PIXELS);
    }
    box.width = tb_read_whole(reader, value, "w", 0, TB_MAX_PIXELS);
    box.height = tb_read_whole(reader, value, "h", 0, TB_MAX_PIXELS);
  }
  tb_reader_leave(reader, mark);
  return box;
}

static void read_frame(TbReader *reader, const TbValue *value, TbSheet *sheet) {
  if (cJSON_IsTrue(tb_json_member(value, "rotated")))
    tb_reader_fault(reader, "is rotated in the sheet; pack it without rotation");
  TbRectangle region = read_box(reader, value, "frame", 0), trim = {0}, whole = region;
  if (tb_json_member(value, "spriteSourceSize"))
    trim = read_box(reader, value, "spriteSourceSize", -TB_MAX_PIXELS);
  if (tb_json_member(value, "sourceSize")) whole = read_box(reader, value, "sourceSize", NAN);
  int milliseconds = tb_json_member(value, "duration")
                         ? tb_read_whole(reader, value, "duration", 1, MOST_MILLISECONDS)
                         : USUAL_MILLISECONDS;
  const TbImage *image = sheet->image;
  if (image && image->file &&
      (region.x + region.width > image->width || region.y + region.height > image->height))
    tb_reader_fault(reader, "lies outside \"%s\", which is %dx%d; export the image and the JSON together",
                    image->path, image->width, image->height);
  tb_array_push(&sheet->frames,
                (TbSheetFrame){region, {trim.x, trim.y}, {whole.width, whole.height}, milliseconds / 1e3});
}

// NULL if the name is empty or taken: Aseprite allows both, and the first of a name is kept.
static TbClip *add_clip(TbReader *reader, const TbValue *value, TbSheet *sheet) {
  const char *name = tb_value_text(tb_json_member(value, "name"));
  if (!name) tb_reader_fault(reader, "needs \"name\", a string");
  if (!name || !*name || tb_sheet_find(sheet, name)) return NULL;
  tb_array_push(&sheet->clips, (TbClip){.name = tb_copy_text(name), .count = 1});
  return &sheet->clips.items[sheet->clips.count - 1];
}

static void read_tag(TbReader *reader, const TbValue *value, TbSheet *sheet) {
  enum { FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE };
  static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  TbClip *clip = add_clip(reader, value, sheet);
  if (!clip) return;
  int last = sheet->timeline_length - 1;
  clip->first = tb_read_whole(reader, value, "from", 0, last);
  clip->count = tb_read_whole(reader, value, "to", clip->first, last) - clip->first + 1;
  int direction = tb_read_option(reader, value, "direction", directions, TB_COUNT(directions));
  clip->is_backward = direction == REVERSE || direction == PING_PONG_REVERSE;
  clip->is_ping_pong = direction >= PING_PONG;
  if (tb_json_member(value, "repeat")) clip->times = tb_read_whole(reader, value, "repeat", 0, TB_MAX_TIMES);
}

// The part of a frame within `bounds`, which are in the untrimmed frame.
static TbSheetFrame crop(TbSheetFrame frame, TbRectangle bounds) {
  double left = tb_max(bounds.x, frame.offset[0]), top = tb_max(bounds.y, frame.offset[1]);
  double right = tb_min(bounds.x + bounds.width, frame.offset[0] + frame.region.width);
  double bottom = tb_min(bounds.y + bounds.height, frame.offset[1] + frame.region.height);
  TbRectangle region = {frame.region.x + left - frame.offset[0], frame.region.y + top - frame.offset[1],
                        tb_max(right - left, 0), tb_max(bottom - top, 0)};
  return (TbSheetFrame){
      region, {left - bounds.x, top - bounds.y}, {bounds.width, bounds.height}, frame.seconds};
}

// A slice becomes a still clip, of its first key.
static void read_slice(TbReader *reader, const TbValue *value, TbSheet *sheet) {
  const TbValue *keys = tb_json_member(value, "keys"), *key = cJSON_IsArray(keys) ? keys->child : NULL;
  // An export of some of the frames keeps the slices of the others.
  double first = 0;
  if (!key || (tb_json_number(tb_json_member(key, "frame"), &first) && first >= sheet->timeline_length))
    return;
  TbClip *clip = add_clip(reader, value, sheet);
  if (!clip) return;
  int mark = tb_reader_enter_key(reader, "keys");
  tb_reader_enter_index(reader, 0);
  int frame = tb_read_whole(reader, key, "frame", 0, sheet->timeline_length - 1);
  TbSheetFrame part = crop(sheet->frames.items[frame], read_box(reader, key, "bounds", -TB_MAX_PIXELS));
  tb_reader_leave(reader, mark);
  clip->first = sheet->frames.count;
  tb_array_push(&sheet->frames, part);
}

// Other tools add keys of their own, so only one that is a slip from a key that may be left out is refused.
static void check_spelling(TbReader *reader, const TbValue *object) {
  static const char *const keys[] = {"rotated",   "spriteSourceSize", "sourceSize", "duration",
                                     "direction", "repeat",           "frameTags",  "slices"};
  for (int i = 0; i < TB_COUNT(keys); i++) {
    if (!cJSON_IsObject(object) || cJSON_GetObjectItemCaseSensitive(object, keys[i])) continue;
    tb_json_each (member, object) {
      int slips = tb_spelling_distance(member->string, keys[i]),
          mark = tb_reader_enter_key(reader, member->string);
      if (slips == 0 || slips == 1) tb_reader_fault(reader, "no such key (did you mean \"%s\"?)", keys[i]);
      tb_reader_leave(reader, mark);
    }
  }
}

// Reads each object in a list, or in an object by its keys.
static void read_each(TbReader *reader, const TbValue *owner, const char *key, int most, TbSheet *sheet,
                      void (*read)(TbReader *, const TbValue *, TbSheet *)) {
  const TbValue *all = tb_json_member(owner, key);
  int outer = tb_reader_enter_key(reader, key), index = 0;
  if (cJSON_GetArraySize(all) > most) {
    tb_reader_fault(reader, "has more than %d; split the sheet", most);
  } else if (cJSON_IsObject(all) || (all && tb_reader_want_list(reader, all))) {
    tb_json_each (item, all) {
      int mark =
          item->string ? tb_reader_enter_key(reader, item->string) : tb_reader_enter_index(reader, index++);
      check_spelling(reader, item);
      if (tb_reader_want_object(reader, item)) read(reader, item, sheet);
      tb_reader_leave(reader, mark);
    }
  }
  tb_reader_leave(reader, outer);
}

static const char *file_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

// Aseprite records the image as it was typed on export, so its base may be any folder on any machine.
static const TbImage *find_image(TbReader *reader, const char *sheet_path, const char *recorded) {
  char *path = tb_path_tidy(recorded), *found = NULL;
  const char *root = reader->world->root;
  int folder = (int)(file_name(sheet_path) - sheet_path);
  TbText places[3] = {0}, why = {0};
  tb_text_append(&places[0], "%.*s%s", folder, sheet_path, path);
  tb_text_append(&places[1], "%s", path);
  tb_text_append(&places[2], "%.*s%s", folder, sheet_path, file_name(path));
  for (int i = 0; i < TB_COUNT(places) && !found; i++)
    found = tb_path_resolve_within(root, places[i].items, &why);
  const char *within = found ? found + strlen(root) + (found[strlen(root)] == '/') : places[2].items;
  const TbImage *image = tb_world_load_image(reader->world, within, &reader->why);
  if (!image) tb_reader_report(reader);
  for (int i = 0; i < TB_COUNT(places); i++) tb_array_free(&places[i]);
  tb_array_free(&why);
  free(found);
  free(path);
  return image;
}

static void read_file(TbReader *reader, const char *path, const TbValue *file, TbSheet *sheet) {
  const TbValue *meta = tb_json_member(file, "meta");
  const char *image = tb_value_text(tb_json_member(meta, "image"));
  if (!image || !*image || cJSON_GetArraySize(tb_json_member(file, "frames")) == 0) {
    tb_reader_fault(reader,
                    "needs \"frames\" and \"meta.image\"; in Aseprite's Export Sprite Sheet, tick both "
                    "Output File and JSON Data");
    return;
  }
  int faults_before = reader->fault_count;
  int mark = tb_reader_enter_key(reader, "meta");
  tb_reader_enter_key(reader, "image");
  sheet->image = find_image(reader, path, image);
  tb_reader_leave(reader, mark);
  read_each(reader, file, "frames", TB_MAX_FRAMES, sheet, read_frame);
  sheet->timeline_length = sheet->frames.count;
  if (reader->fault_count > faults_before) return;
  tb_reader_enter_key(reader, "meta");
  check_spelling(reader, meta);
  read_each(reader, meta, "frameTags", MOST_CLIPS, sheet, read_tag);
  read_each(reader, meta, "slices", MOST_CLIPS, sheet, read_slice);
}

void tb_read_aseprite(TbReader *reader, const char *path, TbSheet *sheet) {
  const char *ending = strrchr(path, '.');
  TbValue *file = NULL;
  if (ending && strncmp(ending, ".ase", 4) == 0)
    tb_reader_fault(reader, "\"%s\" is Aseprite's own file; name the JSON from its Export Sprite Sheet",
                    path);
  else if (ending && strcmp(ending, ".png") == 0)
    tb_reader_fault(
        reader, "\"%s\" is an image; name its JSON, or make it the Renderable2D's `image` for a grid", path);
  else
    file = tb_reader_open(reader, path);
  int mark = tb_reader_enter_file(reader, path, file);
  if (file) read_file(reader, path, file, sheet);
  tb_value_free(file);
  tb_reader_leave(reader, mark);
}
