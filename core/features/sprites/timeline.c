#include "features/sprites/timeline.h"

#include "features/sprites/sheet.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 256, MOST_DIGITS = 6 };

typedef struct Tag {
  int from, to;
  bool is_named; // by a frame
} Tag;

// A frame's name, such as "hero (Body) #walk 2.aseprite".
typedef struct Name {
  const char *text;
  int stem_length;  // without the number: "hero (Body) #walk"
  int title_length; // without the tag too: "hero (Body) #"
  int number, tag;  // each may be TB_NONE
  bool is_usual;    // in Aseprite's own pattern, which counts from 0
} Name;

typedef struct Export {
  TB_ARRAY(Tag) tags;
  TbMap tags_by_name;
  TB_ARRAY(Name) names;
  int lowest, highest, last_tagged;
} Export;

static int frame_number(const TbValue *tag, const char *key) {
  double number = 0;
  bool fits = tb_json_number(tb_json_member(tag, key), &number) && number >= 0 && number < TB_MAX_FRAMES;
  return fits ? (int)number : TB_NONE;
}

static void add_tag(Export *export, const TbValue *value) {
  const char *name = tb_value_text(tb_json_member(value, "name"));
  Tag tag = {frame_number(value, "from"), frame_number(value, "to"), false};
  if (!name || tag.from == TB_NONE || tag.to < tag.from) return;
  if (tag.to > export->last_tagged) export->last_tagged = tag.to;
  if (tb_map_get_name(&export->tags_by_name, name) != TB_NONE) return;
  tb_map_put_name(&export->tags_by_name, name, export->tags.count);
  tb_array_push(&export->tags, tag);
}

// Finds the longest tag that ends the stem, as a word of its own.
static void find_tag(const Export *export, Name *name) {
  char stem[LONGEST_NAME + 1] = {0};
  memcpy(stem, name->text, (size_t)name->stem_length);
  name->title_length = name->stem_length;
  name->tag = TB_NONE;
  for (int at = 0; export->tags.count > 0 && stem[at] && name->tag == TB_NONE; at++) {
    if (at > 0 && isalnum((unsigned char)stem[at - 1])) continue;
    name->tag = tb_map_get_name(&export->tags_by_name, stem + at);
    if (name->tag != TB_NONE) name->title_length = at;
  }
}

static bool title_ends_in(const Name *name, char letter) {
  return name->title_length > 0 && name->text[name->title_length - 1] == letter;
}

static Name parse_name(const Export *export, const char *text) {
  if (!text || strlen(text) > LONGEST_NAME) text = "";
  const char *ending = strrchr(text, '.');
  if (!ending || !isalpha((unsigned char)ending[1])) ending = text + strlen(text);
  Name name = {text, (int)(ending - text), .number = TB_NONE, .is_usual = strncmp(ending, ".ase", 4) == 0};
  // The only frame of a tag has no number, and the tag's name may end in one.
  find_tag(export, &name);
  if (name.tag != TB_NONE && title_ends_in(&name, '#') &&
      export->tags.items[name.tag].from == export->tags.items[name.tag].to)
    return name;
  const char *end = ending;
  while (end > text && isdigit((unsigned char)end[-1])) end--;
  if (end == ending || ending - end > MOST_DIGITS) return name;
  name.number = (int)strtol(end, NULL, 10);
  name.is_usual &= end > text && end[-1] == ' ';
  if (end > text && strchr(" _-/.", end[-1])) end--;
  name.stem_length = (int)(end - text);
  find_tag(export, &name);
  return name;
}

static bool start_alike(const Name *a, int a_length, const Name *b, int b_length) {
  return a_length == b_length && strncmp(a->text, b->text, (size_t)a_length) == 0;
}

static void leave_empty(TbInts *list, int count) {
  list->count = 0;
  for (int i = 0; i < count; i++) tb_array_push(list, TB_NONE);
}

// Split Tags, and an export of one tag, count from the start of each. Tags may share frames.
static bool place_by_tag(Export *export, TbInts *entries) {
  const Name *names = export->names.items;
  int origin = 0;
  tb_array_each (name, &export->names) {
    if (name->tag == TB_NONE || !start_alike(name, name->title_length, names, names->title_length))
      return false;
    if (name->is_usual && !title_ends_in(name, '#')) return false;
    Tag *tag = &export->tags.items[name->tag];
    if (export->lowest == 1 && name->number > tag->to - tag->from) origin = 1;
    tag->is_named = true;
  }
  leave_empty(entries, export->last_tagged + 1);
  for (int i = 0; i < export->names.count; i++) {
    Tag tag = export->tags.items[names[i].tag];
    int frame = tag.from + (names[i].number == TB_NONE ? 0 : names[i].number - origin);
    if (frame > tag.to) return false;
    if (entries->items[frame] != TB_NONE && names[entries->items[frame]].tag == names[i].tag) return false;
    entries->items[frame] = i;
  }
  return true;
}

// The number that the sprite's first frame would have. Other patterns than Aseprite's own may start anywhere.
static int find_origin(const Export *export) {
  if (export->last_tagged >= export->highest) return 0;
  bool tags_end_one_short = export->lowest == 1 && export->last_tagged == export->highest - 1;
  return export->names.items->is_usual && export->names.count > 1 && !tags_end_one_short ? 0 : export->lowest;
}

static bool place_by_number(const Export *export, TbInts *entries) {
  const Name *names = export->names.items;
  int origin = find_origin(export), last = (int)tb_max(export->highest - origin, export->last_tagged);
  bool has_one_stem = true, has_tags = false, fits_tags = true;
  if (last < 0 || last >= TB_MAX_FRAMES) return false;
  leave_empty(entries, last + 1);
  for (int i = 0; i < export->names.count; i++) {
    int frame = names[i].number - origin;
    if (names[i].number == TB_NONE || entries->items[frame] != TB_NONE) return false;
    entries->items[frame] = i;
    has_one_stem &= start_alike(&names[i], names[i].stem_length, names, names->stem_length);
    if (names[i].tag == TB_NONE) continue;
    has_tags = true;
    fits_tags &=
        frame >= export->tags.items[names[i].tag].from && frame <= export->tags.items[names[i].tag].to;
  }
  return has_one_stem || (has_tags && fits_tags);
}

// Without tags to go wrong, several sprites on one sheet are only an atlas.
static bool is_mixed(const Export *export) {
  const Name *first = export->names.items;
  tb_array_each (name, &export->names) {
    bool has_layer = title_ends_in(name, ')');
    if (name->is_usual && (has_layer || export->tags.count > 0) &&
        !start_alike(name, name->title_length, first, first->title_length))
      return true;
  }
  return false;
}

// Aseprite 1.1.8 to 1.2.34, and 1.3 up to beta 14, renumbered their tags after Ignore Empty.
static bool tags_count_entries(const TbValue *meta) {
  const char *app = tb_value_text(tb_json_member(meta, "app"));
  const char *version = tb_value_text(tb_json_member(meta, "version"));
  if (!app || !version || !strstr(app, "aseprite.org")) return false;
  static const struct {
    const char *series;
    long first, last;
  } releases[] = {{"1.1.", 8, 99}, {"1.2-beta", 1, 99}, {"1.2.", 0, 34}, {"1.3-beta", 1, 14}};
  for (int i = 0; i < TB_COUNT(releases); i++) {
    size_t length = strlen(releases[i].series);
    if (strncmp(version, releases[i].series, length) != 0) continue;
    long number = strtol(version + length, NULL, 10);
    return number >= releases[i].first && number <= releases[i].last;
  }
  return false;
}

static Export survey(const TbValue *file) {
  Export export = {.lowest = INT32_MAX, .last_tagged = TB_NONE};
  tb_json_each (tag, tb_json_member(tb_json_member(file, "meta"), "frameTags")) add_tag(&export, tag);
  tb_json_each (frame, tb_json_member(file, "frames")) {
    const char *text = frame->string ? frame->string : tb_value_text(tb_json_member(frame, "filename"));
    // Packers of loose images write no durations, and their numbers are no timeline.
    Name name = parse_name(&export, tb_json_member(frame, "duration") ? text : NULL);
    if (name.number != TB_NONE && name.number < export.lowest) export.lowest = name.number;
    if (name.number > export.highest) export.highest = name.number;
    tb_array_push(&export.names, name);
  }
  return export;
}

// Drops the frames of the sprite that lie in no tag that was exported.
static void close_up(const Export *export, TbTimeline *timeline) {
  TbInts *entries = &timeline->entries;
  int *opened = tb_alloc(((size_t)entries->count + 1) * sizeof *opened);
  bool is_by_tag = timeline->kind == TB_TIMELINE_BY_TAG;
  tb_array_each (tag, &export->tags) {
    if (!is_by_tag || !tag->is_named) continue;
    opened[tag->from]++;
    opened[tag->to + 1]--;
  }
  int kept = 0;
  for (int frame = 0, open_tags = 0; frame < entries->count; frame++) {
    tb_array_push(&timeline->before, kept);
    open_tags += opened[frame];
    if (!is_by_tag || open_tags > 0) entries->items[kept++] = entries->items[frame];
  }
  tb_array_push(&timeline->before, kept);
  entries->count = kept;
  free(opened);
}

TbTimeline tb_timeline_find(const TbValue *file) {
  Export export = survey(file);
  TbTimeline timeline = {.exported = export.names.count, .last_tagged = export.last_tagged};
  TbInts *entries = &timeline.entries;
  bool has_gaps = export.highest >= export.names.count;
  if (place_by_tag(&export, entries)) {
    timeline.kind = TB_TIMELINE_BY_TAG;
  } else if (!(has_gaps && tags_count_entries(tb_json_member(file, "meta"))) &&
             place_by_number(&export, entries)) {
    timeline.kind = TB_TIMELINE_NUMBERED;
  } else {
    timeline.kind = is_mixed(&export) ? TB_TIMELINE_MIXED : TB_TIMELINE_IN_ORDER;
    entries->count = 0;
    for (int i = 0; i < export.names.count; i++) tb_array_push(entries, i);
  }
  close_up(&export, &timeline);
  tb_array_free(&export.tags);
  tb_array_free(&export.names);
  tb_map_free(&export.tags_by_name);
  return timeline;
}

void tb_timeline_release(TbTimeline *timeline) {
  tb_array_free(&timeline->entries);
  tb_array_free(&timeline->before);
}
