// An Animator's tracks, from JSON.
#include "scene/reader.h"

#include <string.h>

static TbEase read_ease(TbReader *reader, const TbValue *owner, TbEase fallback) {
  static const char *const names[TB_EASE_COUNT] = {"linear", "step", "in",   "out",
                                                   "inOut",  "sine", "back", "bounce"};
  TbValue *value = tb_json_member(owner, "ease");
  if (!value) return fallback;
  int mark = tb_reader_enter_key(reader, "ease");
  int ease = tb_reader_want_choice(reader, "easing", value, names, TB_EASE_COUNT);
  tb_reader_leave(reader, mark);
  return ease == TB_NONE ? fallback : (TbEase)ease;
}

// An object that has the two members, and perhaps "ease".
static bool want_members(TbReader *reader, const TbValue *value, const char *first, const char *second) {
  const char *const names[] = {first, second, "ease"};
  if (!tb_reader_want_object(reader, value)) return false;
  bool known = true;
  tb_json_each (member, value) {
    int mark = tb_reader_enter_key(reader, member->string);
    known &= tb_reader_want_name(reader, "key", member->string, names, TB_COUNT(names)) != TB_NONE;
    tb_reader_leave(reader, mark);
  }
  return known && ((tb_json_member(value, first) && tb_json_member(value, second)) ||
                   tb_reader_fault(reader, "needs \"%s\" and \"%s\"", first, second));
}

static bool can_animate(const TbField *field) {
  return !field->read_only && (field->type == TB_FIELD_NUMBER || field->type == TB_FIELD_INTEGER);
}

static int read_trait_name(TbReader *reader, const char *path, const char *dot) {
  const char *names[TB_TRAIT_COUNT];
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) names[trait] = tb_trait_name(trait);
  char *name = tb_copy_text(path);
  name[dot - path] = '\0';
  int trait = tb_reader_want_name(reader, "trait", name, names, TB_TRAIT_COUNT);
  free(name);
  return trait;
}

// Leaves the track's field NULL after a fault.
static void read_target(TbReader *reader, const TbValue *value, TbTrack *track) {
  const char *path = tb_reader_want_text(reader, value), *dot = path ? strchr(path, '.') : NULL;
  if (path && !dot) tb_reader_fault(reader, "must name a trait and a field, as \"Transform.x\" does");
  int trait = dot ? read_trait_name(reader, path, dot) : TB_NONE;
  if (trait == TB_NONE) return;
  track->trait = (TbTrait)trait;
  const TbField *named = tb_trait_field(track->trait, dot + 1);
  if (named && !can_animate(named)) {
    tb_reader_fault(reader, "%s is %s, so it cannot be animated", path,
                    named->read_only ? "read-only" : "not a number");
  } else if (named == tb_trait_field(TB_ANIMATOR, "time")) {
    tb_reader_fault(reader, "an Animator cannot animate its own time; animate its speed");
  } else if (named) {
    track->field = named;
  } else {
    TB_ARRAY(const char *) names = {0};
    tb_each_field (field, track->trait) {
      if (can_animate(field)) tb_array_push(&names, field->name);
    }
    tb_reader_want_name(reader, "field", dot + 1, names.items, names.count);
    tb_array_free(&names);
  }
}

static void read_key(TbReader *reader, const TbValue *value, TbEase ease, TbTrack *track) {
  if (!want_members(reader, value, "time", "value")) return;
  TbValue *time = tb_json_member(value, "time"), *number = tb_json_member(value, "value");
  TbKey key = {.ease = read_ease(reader, value, ease)};
  tb_json_number(time, &key.time);
  tb_json_number(number, &key.value);
  double last_time = track->key_count ? track->keys[track->key_count - 1].time : -1;
  int mark = tb_reader_enter_key(reader, "time");
  if (tb_reader_want_number(reader, time, 0, TB_MAX_KEY_TIME) && key.time <= last_time)
    tb_reader_fault(reader, "must be later than the key before, at %g; for a jump, use the ease \"step\"",
                    last_time);
  tb_reader_leave(reader, mark);
  tb_reader_enter_key(reader, "value");
  if (track->field && tb_reader_want_number(reader, number, track->field->min, track->field->max) &&
      !tb_field_check_scalar(reader->world, track->trait, track->field, key.value, &reader->why))
    tb_reader_report(reader);
  tb_reader_leave(reader, mark);
  track->keys[track->key_count++] = key;
}

static void read_keys(TbReader *reader, const TbValue *keys, TbEase ease, TbTrack *track) {
  if (!tb_reader_want_list(reader, keys)) return;
  if (!keys->child) {
    tb_reader_fault(reader, "needs at least one key, such as {\"time\": 0, \"value\": 1}");
    return;
  }
  track->keys = tb_alloc((size_t)cJSON_GetArraySize(keys) * sizeof *track->keys);
  int index = 0;
  tb_json_each (key, keys) {
    int mark = tb_reader_enter_index(reader, index++);
    read_key(reader, key, ease, track);
    tb_reader_leave(reader, mark);
  }
}

static void read_track(TbReader *reader, const TbValue *value, TbTracks *tracks) {
  TbTrack *track = &tracks->items[tracks->count++];
  if (!want_members(reader, value, "field", "keys")) return;
  TbEase ease = read_ease(reader, value, TB_EASE_LINEAR);
  int mark = tb_reader_enter_key(reader, "field");
  read_target(reader, tb_json_member(value, "field"), track);
  for (const TbTrack *other = tracks->items; track->field && other < track; other++)
    if (other->field == track->field && other->trait == track->trait)
      tb_reader_fault(reader, "has a track already; put all its keys in one");
  tb_reader_leave(reader, mark);
  tb_reader_enter_key(reader, "keys");
  read_keys(reader, tb_json_member(value, "keys"), ease, track);
  tb_reader_leave(reader, mark);
  if (track->key_count) tracks->duration = tb_max(tracks->duration, track->keys[track->key_count - 1].time);
}

static void store(TbPools *pools, TbTracks *place, const TbTracks *tracks) {
  tb_tracks_release(pools, place);
  *place = (TbTracks){.items = tb_pools_copy(pools, tracks->items, (size_t)tracks->count * sizeof(TbTrack)),
                      .count = tracks->count,
                      .duration = tracks->duration};
  tb_json_store(pools, &place->source, tracks->source);
  tb_array_each (track, place)
    track->keys = tb_pools_copy(pools, track->keys, (size_t)track->key_count * sizeof(TbKey));
}

// Reading respells the source, so it works on a copy, on the C heap.
void tb_read_tracks(TbReader *reader, const TbValue *list, TbTracks *tracks) {
  int faults_before = reader->fault_count;
  if (!tb_reader_want_list(reader, list)) return;
  TbTracks read = {0};
  if (list->child) {
    read.items = tb_alloc((size_t)cJSON_GetArraySize(list) * sizeof *read.items);
    read.source = cJSON_Duplicate(list, true);
  }
  tb_json_each (track, read.source) {
    int mark = tb_reader_enter_index(reader, read.count);
    read_track(reader, track, &read);
    tb_reader_leave(reader, mark);
  }
  if (reader->fault_count == faults_before) store(reader->pools, tracks, &read);
  tb_tracks_release(NULL, &read);
}

void tb_check_track_targets(TbReader *reader, int slot) {
  const TbRecord *record = tb_record(reader->world, slot);
  const TbAnimator *animator = tb_record_trait(record, TB_ANIMATOR);
  for (int i = 0; animator && i < animator->tracks.count; i++) {
    TbTrait trait = animator->tracks.items[i].trait;
    if (tb_record_trait(record, trait)) continue;
    int mark = tb_reader_enter_key(reader, "Animator");
    tb_reader_enter_key(reader, "tracks");
    tb_reader_enter_index(reader, i);
    tb_reader_fault(reader, "the entity has no %s to animate; add one", tb_trait_name(trait));
    tb_reader_leave(reader, mark);
  }
}
