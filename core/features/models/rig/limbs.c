#include "features/models/rig/limbs.h"

// Of the model's size: a smaller piece, such as a toe, goes with the limb above it.
#define LEAST_LIMB 0.08

TbVec3 tb_limb_direction(int corner) {
  int cell = corner + (corner >= TB_LIMB_CORNERS / 2), x = cell % 3 - 1, y = cell / 3 % 3 - 1,
      z = cell / 9 - 1;
  return tb_unit_or(tb_vec3(x, y, z), TB_ZERO);
}

static bool is_empty(const TbLimb *limb) { return limb->bounds.low.x > limb->bounds.high.x; }

static void include(TbLimb *limb, TbVec3 point, const TbVec3 *directions) {
  for (int i = 0; i < TB_LIMB_CORNERS; i++)
    if (is_empty(limb) || tb_dot(tb_sub(point, limb->corners[i]), directions[i]) > 0)
      limb->corners[i] = point;
  limb->bounds = tb_bounds_union(limb->bounds, (TbBounds){point, point});
}

// Where there is a skin, what is fixed to a bone is a prop, such as a sword, and no part of the body.
static void gather(const TbRig *rig, int index, TbLimb *by_node, const TbVec3 *directions) {
  const TbModelData *model = rig->model;
  const TbModelNode *node = &model->nodes.items[index];
  if (node->mesh == TB_NONE || (node->skin == TB_NONE && model->skins.count > 0)) return;
  TbSpan span = model->meshes.items[node->mesh].primitives;
  for (int i = span.first; i < span.first + span.count; i++) {
    const TbMeshPrimitive *primitive = &model->primitives.items[i];
    for (int vertex = 0; vertex < primitive->vertex_count; vertex++) {
      TbVec3 point = tb_widen(primitive->positions[vertex]);
      int owner = index;
      if (node->skin != TB_NONE) {
        const TbSkin *skin = &model->skins.items[node->skin];
        int joint = primitive->influences[vertex].joints[0];
        owner = skin->joints[joint];
        point = tb_affine_apply(&skin->inverse_binds[joint], point);
      }
      include(&by_node[owner], tb_affine_apply(&model->nodes.items[owner].rest, point), directions);
    }
  }
}

static double size_of(const TbLimb *limb) { return tb_length(tb_sub(limb->bounds.high, limb->bounds.low)); }

static void absorb(TbLimb *into, const TbLimb *limb, const TbVec3 *directions) {
  for (int i = 0; i < TB_LIMB_CORNERS; i++) include(into, limb->corners[i], directions);
}

static double distance_to(const TbLimb *limb, TbVec3 point) {
  return tb_length(tb_sub(tb_lowest(tb_highest(point, limb->bounds.low), limb->bounds.high), point));
}

// The limb of the nearest node above it. One that has none, as a foot under an IK root, hangs from the
// nearest.
static int find_parent(const TbRig *rig, const TbLimbs *limbs, int index) {
  const TbModelNode *nodes = rig->model->nodes.items;
  int node = limbs->items[index].node, nearest = TB_NONE;
  TbVec3 joint = nodes[node].rest.translation;
  for (int i = index - 1; i >= 0; i--) {
    if (nodes[limbs->items[i].node].end > node) return i;
    if (nearest == TB_NONE ||
        distance_to(&limbs->items[i], joint) <= distance_to(&limbs->items[nearest], joint))
      nearest = i;
  }
  return nearest;
}

static bool is_carried(const TbRig *rig, const TbLimbs *limbs, int index) {
  int parent = limbs->items[index].parent;
  return parent != TB_NONE &&
         rig->model->nodes.items[limbs->items[parent].node].end > limbs->items[index].node;
}

// What a limb is worth keeping for: its size, and more if it has limbs below it to bend.
static double worth(const TbRig *rig, const TbLimbs *limbs, int index) {
  const TbLimb *limb = &limbs->items[index];
  bool bears = index + 1 < limbs->count && limb[1].node < rig->model->nodes.items[limb->node].end;
  return size_of(limb) * (bears ? 1.5 : 1);
}

// Only a limb that hangs from another in the skeleton can go with it, since the mesh must follow.
static bool merge_least(const TbRig *rig, TbLimbs *limbs, const TbVec3 *directions) {
  int least = TB_NONE;
  for (int i = 0; i < limbs->count; i++) {
    limbs->items[i].parent = find_parent(rig, limbs, i);
    if (is_carried(rig, limbs, i) && (least == TB_NONE || worth(rig, limbs, i) < worth(rig, limbs, least)))
      least = i;
  }
  if (least == TB_NONE) return false;
  if (limbs->count <= TB_MAX_LIMBS && worth(rig, limbs, least) >= LEAST_LIMB * rig->size) return false;
  TbLimb *limb = &limbs->items[least];
  absorb(&limbs->items[limb->parent], limb, directions);
  for (limbs->count--; limb < limbs->items + limbs->count; limb++) *limb = limb[1];
  return true;
}

TbLimbs tb_limbs_find(const TbRig *rig, const bool *hidden) {
  int count = rig->model->nodes.count;
  TbVec3 directions[TB_LIMB_CORNERS];
  for (int i = 0; i < TB_LIMB_CORNERS; i++) directions[i] = tb_limb_direction(i);
  TbLimbs limbs = {0};
  tb_array_resize(&limbs, count);
  for (int i = 0; i < count; i++) limbs.items[i] = (TbLimb){.node = i, .bounds = TB_NO_BOUNDS};
  for (int i = 0; i < count; i++)
    if (!hidden[i]) gather(rig, i, limbs.items, directions);
  limbs.count = 0;
  for (int i = 0; i < count && limbs.count <= TB_MAX_SKIN_JOINTS; i++)
    if (!is_empty(&limbs.items[i])) limbs.items[limbs.count++] = limbs.items[i];
  if (limbs.count > TB_MAX_SKIN_JOINTS) limbs.count = 0;
  while (merge_least(rig, &limbs, directions)) continue;
  return limbs;
}

TbPose tb_limb_rest(const TbRig *rig, int node) {
  TbFrame frame = tb_affine_to_frame(&rig->model->nodes.items[node].rest);
  return (TbPose){frame.position, frame.rotation};
}
