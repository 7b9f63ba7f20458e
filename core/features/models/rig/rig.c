#include "features/models/rig/rig.h"

#include "base/hash.h"
#include "features/models/rig/sample.h"
#include "features/models/rig/usual_names.h"

// Of a model's size: a clip that ends nearer than this to its start is played in place.
#define LEAST_TRAVEL 0.02

typedef struct Rigs {
  TB_ARRAY(TbRig *) all;
  TbMap by_mesh_key;
} Rigs;

static void release(void *annex) {
  Rigs *rigs = annex;
  tb_array_each (rig, &rigs->all) {
    tb_map_free(&(*rig)->node_by_key);
    tb_map_free(&(*rig)->clip_by_key);
    free(*rig);
  }
  tb_array_free(&rigs->all);
  tb_map_free(&rigs->by_mesh_key);
}

static const TbAnnexType RIGS = {.size = sizeof(Rigs), .release = release};

uint64_t tb_rig_key(const char *name) {
  if (!name || !*name) return TB_KEY_NOTHING;
  size_t length = strlen(name);
  return tb_hash_bytes(length, name, length) | 2;
}

TbVec3 tb_rig_level_move(const TbRig *rig, int node, TbVec3 change) {
  int parent = rig->model->nodes.items[node].parent;
  if (parent != TB_NONE) change = tb_mat3_apply(rig->model->nodes.items[parent].rest.linear, change);
  return tb_vec3(change.x, 0, change.z);
}

TbVec3 tb_rig_travel(const TbRig *rig, const TbModelClip *clip, int node) {
  const TbModelChannel *channel = tb_clip_channel(clip, node, TB_CHANNEL_TRANSLATION);
  if (!channel) return TB_ZERO;
  TbVec3 change = tb_sub(tb_sample_vector(channel, clip->duration), tb_sample_vector(channel, 0));
  TbVec3 travel = tb_rig_level_move(rig, node, change);
  return tb_length(travel) > LEAST_TRAVEL * rig->size ? travel : TB_ZERO;
}

// Of those that a clip carries away, the one with most nodes below it.
static int find_root_bone(const TbRig *rig) {
  int root = TB_NONE, most = 0;
  tb_array_each (clip, &rig->model->clips) {
    tb_array_each (channel, &clip->channels) {
      int below = rig->model->nodes.items[channel->node].end - channel->node;
      if (below <= most || tb_is_zero(tb_rig_travel(rig, clip, channel->node))) continue;
      root = channel->node;
      most = below;
    }
  }
  return root;
}

static void index_name(TbMap *map, const char *name, int index) {
  if (tb_map_get(map, tb_rig_key(name)) == TB_NONE) tb_map_put(map, tb_rig_key(name), index);
}

static TbRig *create(const TbMesh *mesh) {
  const TbModelData *model = mesh->model;
  TbRig *rig = tb_alloc(sizeof *rig);
  rig->model = model;
  for (int i = 0; i < model->nodes.count; i++) index_name(&rig->node_by_key, model->nodes.items[i].name, i);
  for (int i = 0; i < model->clips.count; i++) index_name(&rig->clip_by_key, model->clips.items[i].name, i);
  rig->rest_bounds = mesh->point_count > 0 ? TB_NO_BOUNDS : (TbBounds){TB_ZERO, TB_ZERO};
  for (const TbVec3 *point = mesh->points; point < mesh->points + mesh->point_count; point++)
    rig->rest_bounds = tb_bounds_union(rig->rest_bounds, (TbBounds){*point, *point});
  rig->size = tb_length(tb_sub(rig->rest_bounds.high, rig->rest_bounds.low));
  rig->root_bone = find_root_bone(rig);
  rig->upper_bone = tb_usual_upper_bone(model);
  for (int gait = 0; gait < TB_GAIT_COUNT_3D; gait++) rig->gaits[gait] = tb_usual_clip(model, gait);
  return rig;
}

TbRig *tb_rig_of_mesh(TbWorld *world, const TbMesh *mesh) {
  Rigs *rigs = tb_world_annex(tb_world_owner(world), &RIGS);
  int index = tb_map_get(&rigs->by_mesh_key, mesh->key);
  if (index == TB_NONE) {
    index = rigs->all.count;
    tb_array_push(&rigs->all, create(mesh));
    tb_map_put(&rigs->by_mesh_key, mesh->key, index);
  }
  // A file that is read again may be the same, and lie elsewhere.
  TbRig *rig = rigs->all.items[index];
  rig->mesh = mesh;
  rig->model = mesh->model;
  return rig;
}

TbRig *tb_rig_at(TbWorld *world, int slot) {
  const TbRenderable *look =
      slot == TB_NONE ? NULL : tb_record_trait(tb_record(world, slot), TB_RENDERABLE_3D);
  if (!look || !look->mesh) return NULL;
  TbText why = {0};
  const TbMesh *mesh = tb_world_load_mesh(world, look->mesh, &why);
  tb_array_free(&why);
  return mesh ? tb_rig_of_mesh(world, mesh) : NULL;
}

TbRig *tb_rig_require(TbWorld *world, TbEntity entity) {
  int slot = tb_world_require(world, entity);
  TbRig *rig = tb_rig_at(world, slot);
  if (!rig && slot != TB_NONE)
    tb_text_append(tb_world_new_error_at(world, slot), "has no model; give its Renderable3D a `mesh`");
  return rig;
}

int tb_rig_node(const TbRig *rig, const char *name) {
  return name ? tb_map_get(&rig->node_by_key, tb_rig_key(name)) : TB_NONE;
}

const TbModelClip *tb_rig_clip_by_key(const TbRig *rig, uint64_t key) {
  int index = tb_map_get(&rig->clip_by_key, key);
  return index == TB_NONE ? NULL : &rig->model->clips.items[index];
}

const TbModelClip *tb_rig_clip(const TbRig *rig, const char *name) {
  return name ? tb_rig_clip_by_key(rig, tb_rig_key(name)) : NULL;
}

const TbModelClip *tb_rig_gait(const TbRig *rig, const TbCharacterAnimator3D *picker, int gait) {
  if (picker->clips[gait]) return tb_rig_clip(rig, picker->clips[gait]);
  return rig->gaits[gait] == TB_NONE ? NULL : &rig->model->clips.items[rig->gaits[gait]];
}

TbAffine tb_rig_socket(const TbRig *rig, int node) {
  const TbAffine *rest = &rig->model->nodes.items[node].rest;
  if (tb_affine_determinant(rest) == 0) return TB_IDENTITY;
  TbAffine undo = tb_affine_invert(rest);
  TbAffine rigid = tb_affine_from_frame((TbFrame){TB_ZERO, tb_affine_to_frame(rest).rotation, TB_ONES});
  return (TbAffine){tb_affine_compose(&undo, &rigid).linear, TB_ZERO};
}
