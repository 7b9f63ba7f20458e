// The JSON that Aseprite exports beside a sprite sheet.
#include "base/path.h"
#include "features/sprites/timeline.h"
#include "scene/sheets.h"

#include <string.h>

enum { MOST_MILLISECONDS = 65535, USUAL_MILLISECONDS = 100, MOST_CLIPS = 4096 };

typedef struct Import {
  const char *path;
  TbSheet *sheet;
  TbTimeline timeline;
} Import;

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

// Inner Padding is counted in a frame's box on the sheet, and not in its box on the sprite.
static TbRectangle unpad(TbRectangle region, TbRectangle trim) {
  double padding = (region.width - trim.width) / 2;
  if (trim.width == 0 || padding <= 0 || region.height - trim.height != 2 * padding) return region;
  return (TbRectangle){region.x + padding, region.y + padding, trim.width, trim.height};
}

static void read_frame(TbReader *reader, const TbValue *value, Import *import) {
  TbSheet *sheet = import->sheet;
  if (cJSON_IsTrue(tb_json_member(value, "rotated")))
    tb_reader_fault(reader, "is rotated in the sheet; pack it without rotation");
  TbRectangle region = read_box(reader, value, "frame", 0), trim = {0};
  if (tb_json_member(value, "spriteSourceSize"))
    trim = read_box(reader, value, "spriteSourceSize", -TB_MAX_PIXELS);
  region = unpad(region, trim);
  TbRectangle whole =
      tb_json_member(value, "sourceSize") ? read_box(reader, value, "sourceSize", NAN) : region;
  // Split Grid gives the place of each cell on the canvas, though the cell is the whole of its frame.
  if (trim.width == whole.width && trim.height == whole.height) trim.x = trim.y = 0;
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

// Puts the frames in the timeline's order. Nothing records how long an empty one was, so it is as its
// neighbour.
static void arrange_frames(const Import *import) {
  TbSheet *sheet = import->sheet, listed = {.frames = sheet->frames};
  const int *first = import->timeline.entries.items;
  while (*first == TB_NONE) first++;
  TbSheetFrame frame = listed.frames.items[*first];
  memset(&sheet->frames, 0, sizeof sheet->frames);
  tb_array_each (entry, &import->timeline.entries) {
    frame.region = (TbRectangle){0};
    if (*entry != TB_NONE) frame = listed.frames.items[*entry];
    tb_array_push(&sheet->frames, frame);
  }
  sheet->timeline_length = sheet->frames.count;
  tb_sheet_release(&listed);
}

// What a clip cannot show matters only once it is played.
static void note_flaw(const Import *import, TbClip *clip, const char *noun, const char *flaw) {
  TbText warning = {0};
  tb_text_append(&warning, "\"%s\": the %s \"%s\" %s", import->path, noun, clip->name, flaw);
  free(clip->warning);
  clip->warning = warning.items;
}

// NULL if the name is empty or taken: Aseprite allows both, and the first of a name is kept.
static TbClip *add_clip(TbReader *reader, const TbValue *value, TbSheet *sheet) {
  const char *name = tb_value_text(tb_json_member(value, "name"));
  if (!name) tb_reader_fault(reader, "needs \"name\", a string");
  if (!name || !*name || tb_sheet_find(sheet, name)) return NULL;
  tb_array_push(&sheet->clips, (TbClip){.name = tb_copy_text(name), .count = 1});
  return &sheet->clips.items[sheet->clips.count - 1];
}

static void read_tag(TbReader *reader, const TbValue *value, Import *import) {
  enum { FORWARD, REVERSE, PING_PONG, PING_PONG_REVERSE };
  static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  const TbInts *before = &import->timeline.before;
  int last = before->count - 2, from = tb_read_whole(reader, value, "from", 0, last);
  int count = tb_read_whole(reader, value, "to", from, last) - from + 1;
  bool is_exported = before->items[from + count] - before->items[from] == count;
  if (!is_exported) return;
  TbClip *namesake = tb_sheet_find(import->sheet, tb_value_text(tb_json_member(value, "name")));
  if (namesake)
    note_flaw(import, namesake, "tag", "shares its name, and only the first is played; rename one");
  TbClip *clip = add_clip(reader, value, import->sheet);
  if (!clip) return;
  clip->first = before->items[from];
  clip->count = count;
  int direction = tb_read_option(reader, value, "direction", directions, TB_COUNT(directions));
  clip->is_backward = direction == REVERSE || direction == PING_PONG_REVERSE;
  clip->is_ping_pong = direction >= PING_PONG;
  if (tb_json_member(value, "repeat")) clip->times = tb_read_whole(reader, value, "repeat", 0, TB_MAX_TIMES);
}

// Aseprite can play a tag that lies within another in its own way.
static void note_nested_tags(const Import *import) {
  tb_array_each (inner, &import->sheet->clips) {
    bool turns = inner->count > 1 && (inner->is_backward || inner->is_ping_pong);
    if (!turns && inner->times < 2) continue;
    tb_array_each (outer, &import->sheet->clips) {
      if (!outer->warning && outer->count > inner->count && outer->first <= inner->first &&
          outer->first + outer->count >= inner->first + inner->count)
        note_flaw(
            import, outer, "tag",
            "holds a nested tag, whose direction and repeats Tumble leaves out; list the frames in `clips`");
    }
  }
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
static void read_slice(TbReader *reader, const TbValue *value, Import *import) {
  TbSheet *sheet = import->sheet;
  const TbValue *keys = tb_json_member(value, "keys"), *key = cJSON_IsArray(keys) ? keys->child : NULL;
  if (!key) return;
  const TbInts *before = &import->timeline.before;
  int mark = tb_reader_enter_key(reader, "keys");
  tb_reader_enter_index(reader, 0);
  int frame =
      before->items[(int)tb_min(tb_read_whole(reader, key, "frame", 0, TB_MAX_FRAMES), before->count - 1)];
  TbRectangle bounds = read_box(reader, key, "bounds", -TB_MAX_PIXELS);
  tb_reader_leave(reader, mark);
  // An export of some of the frames keeps the slices of the others.
  TbClip *clip = frame < sheet->timeline_length ? add_clip(reader, value, sheet) : NULL;
  if (!clip) return;
  TbSheetFrame part = crop(sheet->frames.items[frame], bounds);
  clip->first = sheet->frames.count;
  tb_array_push(&sheet->frames, part);
  if (tb_json_member(key, "center"))
    note_flaw(import, clip, "slice", "has 9-slices, which Tumble cannot show; it is stretched evenly");
  else if (key->next)
    note_flaw(import, clip, "slice", "has several keys, and Tumble shows only the first");
  else if (tb_json_member(key, "pivot"))
    note_flaw(import, clip, "slice", "has a pivot, which Tumble does not use; set the Renderable2D's");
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
static void read_each(TbReader *reader, const TbValue *owner, const char *key, int most, Import *import,
                      void (*read)(TbReader *, const TbValue *, Import *)) {
  const TbValue *all = tb_json_member(owner, key);
  int outer = tb_reader_enter_key(reader, key), index = 0;
  if (cJSON_GetArraySize(all) > most) {
    tb_reader_fault(reader, "has more than %d; split the sheet", most);
  } else if (cJSON_IsObject(all) || (all && tb_reader_want_list(reader, all))) {
    tb_json_each (item, all) {
      int mark =
          item->string ? tb_reader_enter_key(reader, item->string) : tb_reader_enter_index(reader, index++);
      check_spelling(reader, item);
      if (tb_reader_want_object(reader, item)) read(reader, item, import);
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

static void warn_of_export(TbWorld *world, const Import *import, const TbValue *meta) {
  const TbTimeline *timeline = &import->timeline;
  if (timeline->kind == TB_TIMELINE_MIXED)
    tb_sheet_warn(
        world,
        "\"%s\": it holds several layers or sprites, as from Split Layers, and Tumble neither stacks "
        "them nor tells their tags apart; export a sheet for each",
        import->path);
  // With no gap before them, frames that are missing from the end may not have been empty.
  int shown = 0;
  while (shown < timeline->entries.count && timeline->entries.items[shown] != TB_NONE) shown++;
  if (timeline->kind == TB_TIMELINE_NUMBERED && shown == timeline->exported && shown <= timeline->last_tagged)
    tb_sheet_warn(
        world,
        "\"%s\": its tags reach frame %d, and its frames end at %d, so the rest play as empty; export "
        "All Frames, without Ignore Empty",
        import->path, timeline->last_tagged, shown - 1);
  const TbImage *image = import->sheet->image;
  const TbValue *size = tb_json_member(meta, "size");
  double width = 0, height = 0;
  if (image->file && tb_json_number(tb_json_member(size, "w"), &width) &&
      tb_json_number(tb_json_member(size, "h"), &height) &&
      (width != image->width || height != image->height))
    tb_sheet_warn(world, "\"%s\": it is for an image of %gx%g, and \"%s\" is %dx%d; export the two together",
                  import->path, width, height, image->path, image->width, image->height);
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
  Import import = {.path = path, .sheet = sheet};
  read_each(reader, file, "frames", TB_MAX_FRAMES, &import, read_frame);
  if (reader->fault_count > faults_before) return;
  import.timeline = tb_timeline_find(file);
  arrange_frames(&import);
  tb_reader_enter_key(reader, "meta");
  check_spelling(reader, meta);
  read_each(reader, meta, "frameTags", MOST_CLIPS, &import, read_tag);
  note_nested_tags(&import);
  read_each(reader, meta, "slices", MOST_CLIPS, &import, read_slice);
  if (import.timeline.last_tagged >= import.timeline.before.count - 1)
    tb_reader_fault(reader,
                    "its tags count frames that were not exported, and the frames' names do not tell which; "
                    "export All Frames, without Ignore Empty or Split Layers");
  if (reader->fault_count == faults_before) warn_of_export(reader->world, &import, meta);
  tb_timeline_release(&import.timeline);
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
