// The default scene's tree of nodes. It is measured against the limits before any buffer is read.
#include "assets/meshes/gltf.h"

enum { MOST_DEPTH = 1000 };

typedef struct Tree {
  TbGltf *gltf;
  TbGltfItem *nodes; // the file's
  int count;
  int *parents;   // of each of the file's nodes
  TbInts sources; // the file's index of each of the model's nodes
  int shown;      // how many of those are in the scene. The rest only hold joints
} Tree;

static const TbValue *source_of(const Tree *tree, int node) {
  return tree->nodes[tree->sources.items[node]].json;
}

static void find_parents(Tree *tree) {
  TbGltf *gltf = tree->gltf;
  for (int i = 0; i < tree->count; i++) tree->parents[i] = TB_NONE;
  for (int parent = 0; parent < tree->count; parent++) {
    const TbValue *children = tb_gltf_list(gltf, tree->nodes[parent].json, "children");
    tb_json_each (index, children) {
      const TbGltfItem *item = tb_gltf_item(gltf, TB_GLTF_NODES, index);
      if (!item) return;
      int child = (int)(item - tree->nodes);
      if (tree->parents[child] != TB_NONE)
        tb_gltf_reject(gltf, NULL, "node %d is a child twice, which glTF forbids", child);
      tree->parents[child] = parent;
    }
  }
}

static void check_depth(Tree *tree, int node) {
  int depth = 1;
  for (int above = tree->parents[node]; above != TB_NONE && !tree->gltf->has_failed;
       above = tree->parents[above]) {
    if (above == node) tb_gltf_reject(tree->gltf, NULL, "node %d is its own ancestor", node);
    if (++depth > MOST_DEPTH) tb_gltf_refuse(tree->gltf, NULL, "its nodes nest over %d deep", MOST_DEPTH);
  }
}

static void read_transform(TbGltf *gltf, const TbValue *json, TbModelNode *node) {
  double matrix[16], t[3] = {0, 0, 0}, r[4] = {0, 0, 0, 1}, s[3] = {1, 1, 1};
  if (tb_gltf_numbers(gltf, json, "matrix", matrix, 16)) {
    node->local_matrix = tb_gltf_affine(matrix);
    node->local = tb_affine_to_frame(&node->local_matrix);
    return;
  }
  tb_gltf_numbers(gltf, json, "translation", t, 3);
  tb_gltf_numbers(gltf, json, "rotation", r, 4);
  tb_gltf_numbers(gltf, json, "scale", s, 3);
  node->local = (TbFrame){{t[0], t[1], t[2]}, tb_gltf_rotation(r[0], r[1], r[2], r[3]), {s[0], s[1], s[2]}};
  node->local_matrix = tb_affine_from_frame(node->local);
}

static void add_subtree(Tree *tree, TbGltfItem *item, int parent) {
  TbGltf *gltf = tree->gltf;
  TbModelData *model = gltf->model;
  int source = (int)(item - tree->nodes);
  TbModelNode node = {.name = tb_gltf_name(gltf, tb_gltf_member(gltf, item->json, "name"), "node", source),
                      .parent = parent,
                      .mesh = TB_NONE,
                      .skin = TB_NONE};
  read_transform(gltf, item->json, &node);
  item->slot = model->nodes.count;
  tb_array_push(&model->nodes, node);
  tb_array_push(&tree->sources, source);
  const TbValue *children = tb_gltf_list(gltf, item->json, "children");
  tb_json_each (index, children) {
    TbGltfItem *child = tb_gltf_item(gltf, TB_GLTF_NODES, index);
    if (child) add_subtree(tree, child, item->slot);
  }
  model->nodes.items[item->slot].end = model->nodes.count;
}

// Some exporters list children in a scene too.
static void add_tree_of(Tree *tree, const TbGltfItem *item) {
  if (!item || item->slot != TB_NONE || tree->gltf->has_failed) return;
  int root = (int)(item - tree->nodes);
  while (tree->parents[root] != TB_NONE) root = tree->parents[root];
  add_subtree(tree, &tree->nodes[root], TB_NONE);
}

// With no scenes, the file is a library, and all of it is shown.
static void add_scene(Tree *tree) {
  TbGltf *gltf = tree->gltf;
  const TbValue *scene = tb_gltf_follow(gltf, gltf->document, "scene", TB_GLTF_SCENES);
  if (!scene && gltf->lists[TB_GLTF_SCENES].count > 0) scene = gltf->lists[TB_GLTF_SCENES].items[0].json;
  const TbValue *roots = tb_gltf_list(gltf, scene, "nodes");
  tb_json_each (index, roots) add_tree_of(tree, tb_gltf_item(gltf, TB_GLTF_NODES, index));
  for (int i = 0; !scene && i < tree->count; i++) add_tree_of(tree, &tree->nodes[i]);
  tree->shown = tree->sources.count;
}

// Some exporters leave a skeleton out of the scene.
static void add_joints(Tree *tree, int node) {
  TbGltf *gltf = tree->gltf;
  const TbValue *skin = tb_gltf_follow(gltf, source_of(tree, node), "skin", TB_GLTF_SKINS);
  const TbValue *joints = tb_gltf_list(gltf, skin, "joints");
  int count = cJSON_GetArraySize(joints);
  if (count > TB_MAX_SKIN_JOINTS)
    tb_gltf_refuse(
        gltf, NULL,
        "the skeleton of \"%s\" has %d bones, and the limit is %d; export only the bones that deform it",
        gltf->model->nodes.items[node].name, count, TB_MAX_SKIN_JOINTS);
  tb_json_each (joint, joints) add_tree_of(tree, tb_gltf_item(gltf, TB_GLTF_NODES, joint));
}

// A mesh counts once for each node that has it.
static void check_size(Tree *tree) {
  TbGltf *gltf = tree->gltf;
  struct {
    double triangles, vertices;
    bool is_known;
  } *sizes = tb_alloc((gltf->lists[TB_GLTF_MESHES].count + 1) * sizeof *sizes), total = {0};
  for (int node = 0; node < tree->shown; node++) {
    const TbGltfItem *mesh =
        tb_gltf_item(gltf, TB_GLTF_MESHES, tb_gltf_member(gltf, source_of(tree, node), "mesh"));
    if (!mesh) continue;
    __typeof__(sizes) size = &sizes[mesh - gltf->lists[TB_GLTF_MESHES].items];
    if (!size->is_known) tb_gltf_measure_mesh(gltf, mesh->json, &size->triangles, &size->vertices);
    size->is_known = true;
    total.triangles += size->triangles;
    total.vertices += size->vertices;
  }
  free(sizes);
  gltf->has_failed =
      gltf->has_failed || !tb_mesh_is_within_limits(total.triangles, total.vertices, gltf->job->why);
}

static void read_weights(TbGltf *gltf, const TbValue *json, const TbValue *mesh, TbModelNode *node) {
  TbModelData *model = gltf->model;
  node->weights = (TbSpan){model->weights.count, model->meshes.items[node->mesh].target_count};
  if (node->weights.count == 0) return;
  double weights[TB_MAX_MORPH_TARGETS] = {0};
  if (!tb_gltf_numbers(gltf, json, "weights", weights, node->weights.count))
    tb_gltf_numbers(gltf, mesh, "weights", weights, node->weights.count);
  for (int i = 0; i < node->weights.count; i++) tb_array_push(&model->weights, (float)weights[i]);
}

static void dress(TbGltf *gltf, const TbValue *json, TbModelNode *node) {
  TbGltfItem *item = tb_gltf_item(gltf, TB_GLTF_MESHES, tb_gltf_member(gltf, json, "mesh"));
  int mesh = item ? tb_gltf_read_mesh(gltf, item) : TB_NONE;
  if (mesh == TB_NONE || gltf->model->meshes.items[mesh].primitives.count == 0) return;
  node->mesh = mesh;
  read_weights(gltf, json, item->json, node);
  TbGltfItem *skin = tb_gltf_item(gltf, TB_GLTF_SKINS, tb_gltf_member(gltf, json, "skin"));
  if (skin) tb_gltf_bind_skin(gltf, node, skin);
}

void tb_gltf_read_nodes(TbGltf *gltf) {
  TbModelData *model = gltf->model;
  Tree tree = {gltf, gltf->lists[TB_GLTF_NODES].items, .count = gltf->lists[TB_GLTF_NODES].count};
  if (tree.count > TB_MAX_MODEL_NODES)
    tb_gltf_refuse(gltf, NULL, "it is over the limit of %d nodes; join or split its parts",
                   TB_MAX_MODEL_NODES);
  tree.parents = tb_alloc((tree.count + 1) * sizeof *tree.parents);
  find_parents(&tree);
  for (int node = 0; node < tree.count; node++) check_depth(&tree, node);
  add_scene(&tree);
  for (int node = 0; node < tree.shown; node++) add_joints(&tree, node);
  if (model->nodes.count > 0)
    tb_gltf_tell_apart(gltf, &model->nodes.items->name, model->nodes.count, sizeof(TbModelNode),
                       &model->nodes_by_name);
  check_size(&tree);
  for (int node = 0; node < tree.shown; node++)
    dress(gltf, source_of(&tree, node), &model->nodes.items[node]);
  free(tree.parents);
  tb_array_free(&tree.sources);
}
