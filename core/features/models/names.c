#include "features/models/names.h"

#include "base/json.h"
#include "features/models/hiding.h"
#include "world/trait.h"

#include <string.h>

enum { MOST_NEAR = 5, MOST_LISTED = 12, STEM = 4 };

typedef TB_ARRAY(const char *) Names;

static bool contains(const char *text, const char *part, size_t length) {
  for (; strlen(text) >= length; text++) {
    size_t same = 0;
    while (same < length && (text[same] | ' ') == (part[same] | ' ')) same++;
    if (same == length) return true;
  }
  return false;
}

// 0 for a slip of the keyboard, 1 for a name with all that was typed in it, 2 for one with its start, else 3.
static int remoteness(const char *typed, const char *name) {
  size_t length = strlen(typed);
  if (tb_spelling_distance(typed, name) >= 0) return 0;
  if (length > 0 && contains(name, typed, length)) return 1;
  return length > STEM && contains(name, typed, STEM) ? 2 : 3;
}

static bool append_near_names(TbText *why, const char *typed, const Names *names) {
  TbSuggestion nearest = {.typed = typed};
  tb_array_each (name, names) tb_suggestion_offer(&nearest, *name);
  int listed = nearest.best != NULL;
  if (nearest.best) tb_text_append(why, " (did you mean \"%s\"", nearest.best);
  for (int rank = 0; rank < 3; rank++) {
    tb_array_each (name, names) {
      if (listed < MOST_NEAR && *name != nearest.best && remoteness(typed, *name) == rank)
        tb_text_append(why, "%s\"%s\"", listed++ ? ", " : " (did you mean ", *name);
    }
  }
  if (listed) tb_text_append(why, "?)");
  return listed > 0;
}

// Frees `names`.
static bool refuse(TbWorld *world, int slot, const char *kind, const char *typed, Names names, TbText *why) {
  const TbRenderable *look = tb_record_trait(tb_record(world, slot), TB_RENDERABLE_3D);
  tb_text_append(why, "\"%s\" has no %s \"%s\"", look->mesh, kind, typed);
  if (names.count == 0) {
    tb_text_append(why, ", nor any other");
  } else if (!append_near_names(why, typed, &names)) {
    for (int i = 0; i < names.count && i < MOST_LISTED; i++)
      tb_text_append(why, "%s%s", i ? ", " : " (use one of: ", names.items[i]);
    if (names.count > MOST_LISTED) tb_text_append(why, ", and %d more", names.count - MOST_LISTED);
    tb_text_append(why, ")");
  }
  tb_array_free(&names);
  return false;
}

bool tb_model_refuse_node(TbWorld *world, int slot, const char *name, TbText *why) {
  const TbModelData *model = tb_rig_at(world, slot)->model;
  Names names = {0};
  tb_array_each (node, &model->nodes) tb_array_push(&names, node->name);
  return refuse(world, slot, "node or bone", name, names, why);
}

bool tb_model_refuse_clip(TbWorld *world, int slot, const char *name, TbText *why) {
  const TbModelData *model = tb_rig_at(world, slot)->model;
  Names names = {0};
  tb_array_each (clip, &model->clips) tb_array_push(&names, clip->name);
  return refuse(world, slot, "clip", name, names, why);
}

bool tb_model_refuse_morph(TbWorld *world, int slot, const char *name, TbText *why) {
  const TbModelData *model = tb_rig_at(world, slot)->model;
  Names names = {0};
  tb_array_each (mesh, &model->meshes)
    for (int i = 0; i < mesh->target_count; i++) tb_array_push(&names, mesh->target_names[i]);
  return refuse(world, slot, "morph target", name, names, why);
}

int tb_model_find_morph(const TbModelData *model, const char *name) {
  tb_array_each (node, &model->nodes)
    for (int i = 0; i < node->weights.count; i++)
      if (strcmp(model->meshes.items[node->mesh].target_names[i], name) == 0) return node->weights.first + i;
  return TB_NONE;
}

// The model that a value is checked against. `rig` may be NULL.
typedef struct Subject {
  TbWorld *world;
  int slot;
  const TbRig *rig;
  TbText *why;
} Subject;

static bool want_clip(Subject model, const char *name) {
  return !model.rig || tb_rig_clip(model.rig, name) ||
         tb_model_refuse_clip(model.world, model.slot, name, model.why);
}

static bool check_clip(Subject model, const TbValue *value) {
  return !*value->valuestring || want_clip(model, value->valuestring);
}

static bool check_node(Subject model, const TbValue *value) {
  const char *name = value->valuestring;
  return !*name || !model.rig || tb_rig_node(model.rig, name) != TB_NONE ||
         tb_model_refuse_node(model.world, model.slot, name, model.why);
}

static bool check_nodes(Subject model, const TbValue *value) {
  char *stray = model.rig ? tb_hiding_find_stray(model.rig, value->valuestring) : NULL;
  bool is_sound = !stray || tb_model_refuse_node(model.world, model.slot, stray, model.why);
  free(stray);
  return is_sound;
}

static bool want_number(Subject model, const char *key, const TbValue *value, const char *what, double min,
                        double max) {
  if (!cJSON_IsNumber(value))
    return tb_text_refuse(model.why, "\"%s\" must be %s, not %s", key, what, tb_json_kind(value));
  return (value->valuedouble >= min && value->valuedouble <= max) ||
         tb_text_refuse(model.why, "\"%s\" must be %s from %g to %g, not %g", key, what, min, max,
                        value->valuedouble);
}

static bool check_blend(Subject model, const TbValue *value) {
  tb_json_each (stop, value) {
    if (!want_clip(model, stop->string) ||
        !want_number(model, stop->string, stop, "a pace", -TB_MAX_SPEED, TB_MAX_SPEED))
      return false;
  }
  return true;
}

static bool check_morphs(Subject model, const TbValue *value) {
  tb_json_each (morph, value) {
    if (model.rig && tb_model_find_morph(model.rig->model, morph->string) == TB_NONE)
      return tb_model_refuse_morph(model.world, model.slot, morph->string, model.why);
    if (!want_number(model, morph->string, morph, "a weight", -1, 1)) return false;
  }
  return true;
}

static bool check_times(Subject model, const TbValue *event, double end) {
  if (!tb_json_is_list(event)) return want_number(model, event->string, event, "a time", 0, end);
  tb_json_each (time, event) {
    if (!want_number(model, event->string, time, "a time", 0, end)) return false;
  }
  return true;
}

static bool check_events(Subject model, const TbValue *value) {
  tb_json_each (events, value) {
    if (!want_clip(model, events->string)) return false;
    if (!tb_json_is_object(events))
      return tb_text_refuse(
          model.why, "\"%s\" must be an object of times by name, such as { \"step\": [0.2, 0.7] }, not %s",
          events->string, tb_json_kind(events));
    // A length is often typed rounded up.
    double end = model.rig ? ceil(tb_rig_clip(model.rig, events->string)->duration * 100 - 1e-3) / 100
                           : TB_MAX_KEY_TIME;
    tb_json_each (event, events) {
      if (!check_times(model, event, end)) return false;
    }
  }
  return true;
}

typedef bool (*Check)(Subject model, const TbValue *value);

static Check check_of(const TbField *field) {
  static const struct {
    const char *kind;
    Check check;
  } checks[] = {{"clip", check_clip},   {"node", check_node},     {"nodes", check_nodes},
                {"blend", check_blend}, {"morphs", check_morphs}, {"clipEvents", check_events}};
  for (int i = 0; field->names && i < TB_COUNT(checks); i++)
    if (strcmp(field->names, checks[i].kind) == 0) return checks[i].check;
  return NULL;
}

bool tb_field_names_model_part(const TbField *field) { return check_of(field) != NULL; }

bool tb_model_check_value(TbWorld *world, int slot, TbTrait trait, const TbField *field, const TbValue *value,
                          TbText *why) {
  int model = trait == TB_MODEL_NODE ? tb_record(world, slot)->parent : slot;
  return check_of(field)((Subject){world, model, tb_rig_at(world, model), why}, value);
}

const TbField *tb_model_find_fault(TbWorld *world, int slot, TbTrait trait, TbText *why) {
  const void *data = tb_record_trait(tb_record(world, slot), trait);
  if (!data) return NULL;
  tb_each_field (field, trait) {
    if (!field->names || !check_of(field) || tb_field_is_default(field, data)) continue;
    const TbValue *value = field->type == TB_FIELD_DATA
                               ? *(TbValue **)tb_field_place(field, data)
                               : &(TbValue){.valuestring = (char *)tb_field_text(field, data)};
    if (!tb_model_check_value(world, slot, trait, field, value, why)) return field;
  }
  return NULL;
}

void tb_model_warn_of_fault(TbWorld *world, int slot, TbTrait trait) {
  TbText why = {0};
  const TbField *field = tb_model_find_fault(world, slot, trait, &why);
  if (field) tb_world_warn(world, slot, "%s.%s: %s", tb_trait_name(trait), field->name, why.items);
  tb_array_free(&why);
}
