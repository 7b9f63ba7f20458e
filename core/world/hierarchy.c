#include "world/hierarchy.h"

#include "world/audit.h"
#include "world/trait.h"

bool tb_hierarchy_has_room(const TbWorld *world, int parent, int levels, TbText *why) {
  for (; parent != TB_NONE; parent = tb_record(world, parent)->parent) levels++;
  return levels <= TB_MAX_DEPTH || tb_text_refuse(why, "entities nest at most %d deep", TB_MAX_DEPTH);
}

void tb_hierarchy_attach(TbWorld *world, int slot, int parent) {
  TbRecord *record = tb_record(world, slot);
  record->parent = parent;
  record->previous_sibling = record->next_sibling = TB_NONE;
  if (parent == TB_NONE) return;
  TbRecord *above = tb_record(world, parent);
  record->previous_sibling = above->last_child;
  if (above->last_child == TB_NONE)
    above->first_child = slot;
  else
    tb_record(world, above->last_child)->next_sibling = slot;
  above->last_child = slot;
}

void tb_hierarchy_detach(TbWorld *world, int slot) {
  TbRecord *record = tb_record(world, slot);
  if (record->parent == TB_NONE) return;
  tb_hierarchy_note_link(world, slot);
  TbRecord *above = tb_record(world, record->parent);
  if (record->previous_sibling == TB_NONE)
    above->first_child = record->next_sibling;
  else
    tb_record(world, record->previous_sibling)->next_sibling = record->next_sibling;
  if (record->next_sibling == TB_NONE)
    above->last_child = record->previous_sibling;
  else
    tb_record(world, record->next_sibling)->previous_sibling = record->previous_sibling;
  record->parent = TB_NONE;
}

TbEntity tb_entity_parent(const TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity),
      parent = slot == TB_NONE ? TB_NONE : tb_record(world, slot)->parent;
  return parent == TB_NONE ? TB_NO_ENTITY : tb_record(world, parent)->entity;
}

bool tb_entity_is_within(const TbWorld *world, TbEntity entity, TbEntity above) {
  while (above && entity && entity != above) entity = tb_entity_parent(world, entity);
  return above && entity;
}

static int count_levels(const TbWorld *world, int slot) {
  int below = 0;
  tb_each_child (child, world, slot) {
    int levels = count_levels(world, child);
    if (levels > below) below = levels;
  }
  return below + 1;
}

static bool can_adopt(TbWorld *world, int slot, int parent) {
  TbText *why = tb_world_new_error_at(world, slot);
  if (parent != TB_NONE &&
      tb_entity_is_within(world, tb_record(world, parent)->entity, tb_record(world, slot)->entity))
    return tb_text_refuse(why, "its parent cannot be itself or one of its own descendants");
  return tb_hierarchy_has_room(world, parent, count_levels(world, slot), why) &&
         tb_record_check_shapes(world, slot, parent, why);
}

bool tb_entity_set_parent(TbWorld *world, TbEntity entity, TbEntity parent) {
  int slot = tb_world_require(world, entity), above = parent ? tb_world_require(world, parent) : TB_NONE;
  if (slot == TB_NONE || (parent && above == TB_NONE) || !can_adopt(world, slot, above)) return false;
  if (tb_record(world, slot)->parent == above) return true;
  tb_audit_note_fact(world, slot, TB_FACT_PARENT, tb_entity_parent(world, entity), parent);
  TbFrame before = tb_frame_in_world(world, slot);
  tb_hierarchy_detach(world, slot);
  tb_hierarchy_attach(world, slot, above);
  tb_hierarchy_note_link(world, slot);
  tb_placement_set(world, slot, tb_frame_pose(before), 3);
  TbVec3 factor = tb_rescale(tb_frame_in_world(world, slot).scale, before.scale);
  TbTransform *transform = tb_placement_jump(world, slot);
  transform->scale = tb_limit(tb_times(transform->scale, factor), TB_MAX_SCALE);
  tb_world_mark(world, slot, TB_DIRTY_STRUCTURE);
  return true;
}

const TbEntityList *tb_entity_children(TbWorld *world, TbEntity entity) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return NULL;
  world->scratch->list.count = 0;
  tb_each_child (child, world, slot) tb_array_push(&world->scratch->list, tb_record(world, child)->entity);
  return &world->scratch->list;
}

static void list_subtree(TbWorld *world, int slot) {
  tb_array_push(&world->scratch->list, tb_record(world, slot)->entity);
  tb_each_child (child, world, slot) list_subtree(world, child);
}

const TbEntityList *tb_entity_subtree(TbWorld *world, TbEntity entity) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return NULL;
  world->scratch->list.count = 0;
  list_subtree(world, slot);
  return &world->scratch->list;
}
