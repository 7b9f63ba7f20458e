#include "features/models/links.h"

#include "features/models/names.h"
#include "features/models/poser.h"
#include "world/hierarchy.h"

// Within this, a node that a scene has placed is at rest.
#define ROUNDING 1e-6

// Tumble's angles, but a turn about Y alone stays that, where the usual ones would flip past a quarter turn.
static TbVec3 angles_of(TbQuat q) {
  if (fabs(q.x) > ROUNDING || fabs(q.z) > ROUNDING) return tb_quat_to_angles(q);
  return tb_vec3(0, remainder(2 * atan2(q.y, q.w), 2 * TB_PI), 0);
}

// Each that is `unset` takes the other's.
static TbVec3 fill_in(TbVec3 v, double unset, TbVec3 other) {
  return tb_vec3(v.x == unset ? other.x : v.x, v.y == unset ? other.y : v.y, v.z == unset ? other.z : v.z);
}

static void follow(TbPoser *poser, int slot, TbNodeLink *link, int node, bool drives) {
  TbWorld *world = poser->world;
  TbFrame frame = tb_poser_socket(poser, node);
  TbTransform to = {frame.position, angles_of(frame.rotation), frame.scale};
  const TbTransform *now = tb_record_trait(tb_record(world, slot), TB_TRANSFORM);
  if (drives)
    to = (TbTransform){fill_in(now->position, 0, to.position), fill_in(now->angles, 0, to.angles),
                       fill_in(now->scale, 1, to.scale)};
  bool is_new = !link->is_placed;
  link->is_placed = true;
  // One that holds still is not written, so that what rests on it can sleep.
  if (tb_equal(to.position, now->position) && tb_equal(to.angles, now->angles) &&
      tb_equal(to.scale, now->scale))
    return;
  *(is_new ? tb_placement_jump(world, slot) : tb_placement_move(world, slot)) = to;
  tb_world_mark(world, slot, TB_DIRTY_POSE | (is_new ? TB_DIRTY_TELEPORT : 0));
}

static bool is_apart(const TbRecord *record, const TbNodeLink *link, bool drives) {
  const TbCollider *collider = tb_record_trait(record, TB_COLLIDER_3D);
  const TbRenderable *look = tb_record_trait(record, TB_RENDERABLE_3D);
  bool has_own_collider = collider && !collider->is_sensor && !(look && look->mesh);
  return !link->is_limb && (drives || has_own_collider || !link->is_visible || tb_link_has_offset(link));
}

void tb_links_follow(TbWorld *world, int model) {
  const TbRig *rig = tb_rig_at(world, model);
  TbPoser *poser = NULL;
  tb_each_link (child, link, world, model) {
    int node = rig ? tb_rig_node(rig, link->node_name) : TB_NONE;
    if (node == TB_NONE) continue;
    bool drives = tb_link_drives(tb_record(world, child));
    if (link->is_apart != is_apart(tb_record(world, child), link, drives)) {
      link->is_apart = !link->is_apart;
      tb_world_mark(world, model, TB_DIRTY_SHAPE);
    }
    if (drives && link->is_placed) continue;
    if (!poser) poser = tb_poser_open(world, model, rig, 1);
    follow(poser, child, link, node, drives);
  }
}

void tb_link_note_renamed(TbWorld *world, int slot) {
  TbNodeLink *link = tb_record_trait(tb_record(world, slot), TB_MODEL_NODE);
  int model = tb_record(world, slot)->parent;
  link->has_warned = false;
  link->is_placed &= tb_link_drives(tb_record(world, slot));
  tb_world_mark(world, slot, TB_DIRTY_SHAPE);
  if (model == TB_NONE) return;
  tb_world_mark(world, model, TB_DIRTY_SHAPE);
  tb_links_follow(world, model);
}

static bool is_first_link(const TbWorld *world, int slot) {
  for (int before = tb_record(world, slot)->previous_sibling; before != TB_NONE;
       before = tb_record(world, before)->previous_sibling)
    if (tb_record_trait(tb_record(world, before), TB_MODEL_NODE)) return false;
  return tb_record(world, slot)->parent != TB_NONE;
}

static void warn_of_faults(TbWorld *world, int slot, TbNodeLink *link) {
  const TbRig *rig = tb_rig_at(world, tb_record(world, slot)->parent);
  if (rig && tb_rig_node(rig, link->node_name) != TB_NONE) return;
  link->has_warned = true;
  if (!rig)
    tb_world_warn(world, slot, "its ModelNode needs a parent whose Renderable3D has a mesh");
  else if (!link->node_name)
    tb_world_warn(world, slot, "its ModelNode names no node; set `node`");
  else
    tb_model_warn_of_fault(world, slot, TB_MODEL_NODE);
}

void tb_links_update(TbWorld *world) {
  tb_array_each (entry, &world->with_trait[TB_MODEL_NODE].entries) {
    if (!entry->entity) continue;
    int slot = tb_slot_of(entry->entity);
    TbNodeLink *link = tb_record_trait(tb_record(world, slot), TB_MODEL_NODE);
    link->drawn[0] = link->has_ticked ? link->drawn[1] : link->offset;
    link->drawn[1] = link->offset;
    link->has_ticked = true;
    if (!link->has_warned) warn_of_faults(world, slot, link);
    if (is_first_link(world, slot)) tb_links_follow(world, tb_record(world, slot)->parent);
  }
}

static bool has_driver(const TbWorld *world, int model) {
  tb_each_link (child, link, world, model) {
    if (tb_link_drives(tb_record(world, child))) return true;
  }
  return false;
}

void tb_models_catch_up(TbWorld *world) {
  tb_array_each (entry, &world->with_trait[TB_MODEL_NODE].entries) {
    int slot = tb_slot_of(entry->entity);
    if (entry->entity && is_first_link(world, slot) && has_driver(world, tb_record(world, slot)->parent))
      tb_links_follow(world, tb_record(world, slot)->parent);
  }
}

void tb_models_follow(TbWorld *world) {
  tb_array_each (entry, &world->with_trait[TB_MODEL_NODE].entries) {
    int slot = tb_slot_of(entry->entity);
    if (entry->entity && is_first_link(world, slot)) tb_links_follow(world, tb_record(world, slot)->parent);
  }
}

bool tb_model_is_follower(TbWorld *world, TbEntity entity) {
  const TbNodeLink *link = tb_entity_trait(world, entity, TB_MODEL_NODE);
  return link && link->is_placed && !tb_link_drives(tb_record(world, tb_slot_of(entity)));
}
