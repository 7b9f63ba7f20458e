// The calls that scripts and the editor make about one model.
#include "base/json.h"
#include "features/models/hiding.h"
#include "features/models/links.h"
#include "features/models/names.h"
#include "features/models/poser.h"
#include "world/audit.h"
#include "world/hierarchy.h"
#include "world/trait.h"

static int find_below(TbWorld *world, int slot) {
  tb_each_child (child, world, slot) {
    if (tb_rig_at(world, child)) return child;
  }
  tb_each_child (child, world, slot) {
    int found = find_below(world, child);
    if (found != TB_NONE) return found;
  }
  return TB_NONE;
}

TbEntity tb_model_find(TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity);
  if (slot != TB_NONE && !tb_rig_at(world, slot)) slot = find_below(world, slot);
  if (slot != TB_NONE) return tb_record(world, slot)->entity;
  tb_rig_require(world, entity);
  return TB_NO_ENTITY;
}

TbEntity tb_model_carrier(const TbWorld *world, TbEntity model) {
  for (TbEntity at = model; at; at = tb_entity_parent(world, at))
    if (tb_entity_trait(world, at, TB_RIGID_BODY_3D)) return at;
  return model;
}

static TbValue *add_named(TbValue *list, const char *name) {
  TbValue *item = cJSON_CreateObject();
  cJSON_AddStringToObject(item, "name", name);
  cJSON_AddItemToArray(list, item);
  return item;
}

static void describe_nodes(const TbModelData *model, TbValue *list) {
  bool *is_bone = tb_alloc((size_t)model->nodes.count + 1);
  tb_array_each (skin, &model->skins)
    for (int i = 0; i < skin->joint_count; i++) is_bone[skin->joints[i]] = true;
  tb_array_each (node, &model->nodes) {
    TbValue *item = add_named(list, node->name);
    if (node->parent != TB_NONE)
      cJSON_AddStringToObject(item, "parent", model->nodes.items[node->parent].name);
    cJSON_AddBoolToObject(item, "hasMesh", node->mesh != TB_NONE);
    cJSON_AddBoolToObject(item, "isBone", is_bone[node - model->nodes.items]);
  }
  free(is_bone);
}

static void describe_morphs(const TbModelData *model, TbValue *list) {
  TbMap listed = {0};
  tb_array_each (mesh, &model->meshes) {
    for (int i = 0; i < mesh->target_count; i++) {
      if (tb_map_get_name(&listed, mesh->target_names[i]) != TB_NONE) continue;
      tb_map_put_name(&listed, mesh->target_names[i], 0);
      add_named(list, mesh->target_names[i]);
    }
  }
  tb_map_free(&listed);
}

TbValue *tb_model_describe(TbWorld *world, const char *path) {
  static const char *const gait_names[TB_GAIT_COUNT_3D] = {"idle", "walk", "jump", "fall", "run"};
  const TbMesh *mesh = tb_world_mesh(world, path);
  if (!mesh) return NULL;
  const TbRig *rig = tb_rig_of_mesh(world, mesh);
  TbValue *facts = cJSON_CreateObject(), *clips = cJSON_AddArrayToObject(facts, "clips");
  TbValue *gaits = cJSON_AddObjectToObject(facts, "gaits");
  tb_array_each (clip, &rig->model->clips)
    cJSON_AddNumberToObject(add_named(clips, clip->name), "duration", clip->duration);
  for (int gait = 0; gait < TB_GAIT_COUNT_3D; gait++)
    if (rig->gaits[gait] != TB_NONE)
      cJSON_AddStringToObject(gaits, gait_names[gait], rig->model->clips.items[rig->gaits[gait]].name);
  describe_nodes(rig->model, cJSON_AddArrayToObject(facts, "nodes"));
  describe_morphs(rig->model, cJSON_AddArrayToObject(facts, "morphs"));
  return facts;
}

// TB_NONE with an error.
static int require_node(TbWorld *world, TbEntity entity, const TbRig *rig, const char *name) {
  int slot = tb_slot_of(entity), node = rig ? tb_rig_node(rig, name) : TB_NONE;
  if (rig && node == TB_NONE) tb_model_refuse_node(world, slot, name, tb_world_new_error_at(world, slot));
  return node;
}

static bool require_clip(TbWorld *world, TbEntity entity, const TbRig *rig, const char *name) {
  int slot = tb_slot_of(entity);
  return rig && (!name || !*name || tb_rig_clip(rig, name) ||
                 tb_model_refuse_clip(world, slot, name, tb_world_new_error_at(world, slot)));
}

bool tb_model_node_frame(TbWorld *world, TbEntity entity, const char *name, TbFrame *frame) {
  const TbRig *rig = tb_rig_require(world, entity);
  int slot = tb_slot_of(entity), node = require_node(world, entity, rig, name);
  if (node == TB_NONE) return false;
  *frame = tb_frame_compose(tb_frame_in_world(world, slot),
                            tb_poser_socket(tb_poser_open(world, slot, rig, 1), node));
  return true;
}

int tb_model_node_is_shown(TbWorld *world, TbEntity entity, const char *name) {
  const TbRig *rig = tb_rig_require(world, entity);
  int node = require_node(world, entity, rig, name);
  return node == TB_NONE ? -1 : !tb_model_hidden(world, tb_slot_of(entity), rig)[node];
}

TbValue *tb_model_hidden_with(TbWorld *world, TbEntity entity, const char *name, bool is_shown) {
  const TbRig *rig = tb_rig_require(world, entity);
  int node = require_node(world, entity, rig, name);
  if (node == TB_NONE) return NULL;
  const TbRenderable *look = tb_entity_trait(world, entity, TB_RENDERABLE_3D);
  bool *is_named = tb_alloc((size_t)rig->model->nodes.count);
  tb_hiding_mark(rig, look->hidden_nodes, is_named);
  is_named[node] = !is_shown;
  TbText list = {0};
  for (int i = 0; i < rig->model->nodes.count; i++)
    if (is_named[i]) tb_hiding_append(&list, rig->model->nodes.items[i].name);
  TbValue *text = cJSON_CreateString(tb_text_get(&list));
  tb_array_free(&list);
  free(is_named);
  return text;
}

bool tb_model_morph_weight(TbWorld *world, TbEntity entity, const char *name, double *weight) {
  const TbRig *rig = tb_rig_require(world, entity);
  if (!rig) return false;
  int slot = tb_slot_of(entity), index = tb_model_find_morph(rig->model, name);
  if (index == TB_NONE) return tb_model_refuse_morph(world, slot, name, tb_world_new_error_at(world, slot));
  TbPoser *poser = tb_poser_open(world, slot, rig, 1);
  tb_poser_weigh(poser);
  *weight = poser->weights.items[index];
  return true;
}

double tb_model_play(TbWorld *world, TbEntity entity, const char *clip, bool is_upper, double fade) {
  const TbRig *rig = tb_rig_require(world, entity);
  int slot = tb_slot_of(entity);
  if (!require_clip(world, entity, rig, clip)) return -1;
  TbModelAnimator *animator = tb_record_require_trait(world, slot, TB_MODEL_ANIMATOR);
  if (!animator) return -1;
  TbText *why = tb_world_new_error_at(world, slot);
  tb_text_append(why, "play: the fade ");
  if (!tb_field_check_scalar(world, TB_MODEL_ANIMATOR, tb_trait_field(TB_MODEL_ANIMATOR, "fade"), fade, why))
    return -1;
  TbClipLayer *layer = is_upper ? &animator->upper : &animator->base;
  tb_audit_bracket(world, slot, TB_MODEL_ANIMATOR, NULL, -1);
  tb_layer_start(world, rig, animator, layer, clip, fade);
  tb_audit_bracket(world, slot, TB_MODEL_ANIMATOR, NULL, 1);
  return layer->duration;
}

bool tb_model_preview(TbWorld *world, TbEntity entity, const char *clip, double time) {
  if (clip && !require_clip(world, entity, tb_rig_require(world, entity), clip)) return false;
  TbPoser *poser = tb_poser(world);
  int before = tb_world_slot(world, poser->preview.entity);
  poser->preview.entity = clip ? entity : TB_NO_ENTITY;
  poser->preview.clip = tb_rig_key(clip);
  poser->preview.time = time > 0 ? time : 0;
  if (before != TB_NONE) tb_links_follow(world, before);
  if (clip) tb_links_follow(world, tb_slot_of(entity));
  return true;
}
