#include "features/models/part.h"

#include "base/hash.h"
#include "features/models/hiding.h"
#include "features/models/poser.h"

TbMeshPart tb_mesh_part_whole(TbWorld *world, const char *path) {
  const TbMesh *mesh = path ? tb_world_mesh(world, path) : NULL;
  return (TbMeshPart){.mesh = mesh, .key = mesh ? mesh->key : 0, .is_whole = true};
}

// A flag for each node that is below `top`, which may be TB_NONE, and is to be left out. The caller frees
// them.
static bool *find_left_out(TbWorld *world, int model, const TbRig *rig, int top) {
  const TbRenderable *look = tb_record_trait(tb_record(world, model), TB_RENDERABLE_3D);
  bool *is_out = tb_alloc((size_t)rig->model->nodes.count + 1);
  tb_hiding_mark(rig, look->hidden_nodes, is_out);
  tb_each_link (child, link, world, model) {
    int node = link->is_apart ? tb_rig_node(rig, link->node_name) : TB_NONE;
    if (node != TB_NONE) is_out[node] = true;
  }
  for (int node = 0; node <= top; node++) is_out[node] = false;
  tb_nodes_inherit(rig->model, is_out);
  return is_out;
}

static TbMeshPart turn(TbMeshPart part, TbQuat facing) {
  if (tb_quat_equal(facing, TB_NO_ROTATION)) return part;
  part.is_whole = false;
  part.placing.linear = tb_mat3_from_quat(facing);
  part.key = tb_hash_number(part.key, facing.y);
  return part;
}

static TbMeshPart cut(TbWorld *world, int model, const TbRig *rig, int top) {
  const TbModelNode *nodes = rig->model->nodes.items;
  TbMeshPart part = {rig->mesh, rig->mesh->key, .is_whole = top == TB_NONE, .placing = TB_IDENTITY};
  bool *is_out = find_left_out(world, model, rig, top);
  int end = top == TB_NONE ? rig->model->nodes.count : nodes[top].end;
  for (int node = top == TB_NONE ? 0 : top; node < end; node++) {
    if (nodes[node].points.count == 0) continue;
    part.is_whole &= !is_out[node];
    if (is_out[node]) part.key = tb_hash_bits(part.key, (uint64_t)node);
    if (!is_out[node]) tb_array_push(&part.spans, nodes[node].points);
  }
  free(is_out);
  if (top == TB_NONE) return turn(part, tb_model_facing(tb_record(world, model)));
  TbAffine socket = tb_rig_socket(rig, top), frame = tb_affine_compose(&nodes[top].rest, &socket);
  part.placing = tb_affine_invert(&frame);
  part.key = tb_hash_bits(part.key, ~(uint64_t)top);
  return part;
}

TbMeshPart tb_mesh_part_of(TbWorld *world, int slot, const TbCollider *collider) {
  if (collider->mesh || tb_shape_type(collider->shape)->source == TB_FROM_SIZES)
    return tb_mesh_part_whole(world, collider->mesh);
  const TbRecord *record = tb_record(world, slot);
  const TbRig *own = tb_rig_at(world, slot);
  if (own) return cut(world, slot, own, TB_NONE);
  const TbNodeLink *link = tb_record_trait(record, TB_MODEL_NODE);
  const TbRig *rig = link ? tb_rig_at(world, record->parent) : NULL;
  int node = rig ? tb_rig_node(rig, link->node_name) : TB_NONE;
  return node == TB_NONE || collider->points.rows > 0 ? (TbMeshPart){0}
                                                      : cut(world, record->parent, rig, node);
}

void tb_mesh_part_release(TbMeshPart *part) { tb_array_free(&part->spans); }
