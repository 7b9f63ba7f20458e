// Creating, naming and destroying entities.
#include "base/pooled_json.h"
#include "tumble/snapshot.h"
#include "world/hierarchy.h"
#include "world/trait.h"

#include <inttypes.h>

enum { LAST_GENERATION = (1U << (53 - TB_SLOT_BITS)) - 1 };

int tb_world_require(TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity);
  if (slot == TB_NONE) tb_text_append(tb_world_new_error(world), "this entity was destroyed");
  return slot;
}

int tb_record_create(TbWorld *world, int parent, TbText *why) {
  if (tb_slots_size(&world->records) == TB_MAX_ENTITIES) {
    tb_text_append(why, "a world holds at most %d entities; destroy those that are done", TB_MAX_ENTITIES);
    return TB_NONE;
  }
  if (!tb_hierarchy_has_room(world, parent, 1, why)) return TB_NONE;
  bool fresh = world->records.vacant.count == 0;
  int slot = tb_slots_take(world->pools, &world->records);
  TbRecord *record = tb_record(world, slot);
  uint32_t generation = fresh ? 1 : record->generation % LAST_GENERATION + 1;
  *record = (TbRecord){.entity = (TbEntity)generation << TB_SLOT_BITS | (TbEntity)slot,
                       .serial = ++world->last_serial,
                       .birth = ++world->scratch->last_birth,
                       .generation = generation,
                       .dirty = fresh ? 0 : record->dirty,
                       .other_traits = tb_no_traits,
                       .first_child = TB_NONE,
                       .last_child = TB_NONE};
  tb_hierarchy_attach(world, slot, parent);
  tb_record_add_trait(world, slot, TB_TRANSFORM, why);
  tb_placement_jump(world, slot);
  return slot;
}

bool tb_record_name(TbWorld *world, int slot, const char *id, TbText *why) {
  if (!*id) return tb_text_refuse(why, "an id cannot be empty; leave it out instead");
  if (tb_world_find(world, id))
    return tb_text_refuse(why, "\"%s\" is taken; each entity needs its own id", id);
  TbRecord *record = tb_record(world, slot);
  record->id = tb_pools_copy_text(world->pools, id);
  tb_map_put_name(&world->slot_by_id, record->id, slot);
  return true;
}

TbEntity tb_entity_create(TbWorld *world, const char *id, TbEntity parent) {
  int parent_slot = parent ? tb_world_require(world, parent) : TB_NONE;
  if (parent && parent_slot == TB_NONE) return TB_NO_ENTITY;
  TbText *why = tb_world_new_error(world);
  int slot = tb_record_create(world, parent_slot, why);
  if (slot == TB_NONE) return TB_NO_ENTITY;
  if (id && !tb_record_name(world, slot, id, why)) tb_entity_destroy(world, tb_record(world, slot)->entity);
  return tb_record(world, slot)->entity;
}

void tb_entity_destroy(TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity);
  if (slot == TB_NONE) return;
  TbRecord *record = tb_record(world, slot);
  while (record->last_child != TB_NONE)
    tb_entity_destroy(world, tb_record(world, record->last_child)->entity);
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++)
    if (tb_record_trait(record, trait)) tb_record_remove_trait(world, slot, trait);
  if (record->other_traits != tb_no_traits)
    tb_pools_give_back(world->pools, (void *)record->other_traits, sizeof tb_no_traits);
  record->other_traits = tb_no_traits;
  tb_hierarchy_detach(world, slot);
  tb_record_clear_tags(world, slot);
  tb_pooled_free(world->pools, &record->tags);
  if (record->id) tb_map_remove_name(&world->slot_by_id, record->id);
  tb_pools_give_back_text(world->pools, record->id);
  tb_json_store(world->pools, &record->extensions, NULL);
  tb_json_store(world->pools, &record->origin, NULL);
  record->entity = TB_NO_ENTITY;
  tb_slots_release(world->pools, &world->records, slot);
}

bool tb_entity_alive(const TbWorld *world, TbEntity entity) {
  return tb_world_slot(world, entity) != TB_NONE;
}

double tb_entity_birth(const TbWorld *world, TbEntity entity) {
  return tb_entity_alive(world, entity) ? (double)tb_record(world, tb_slot_of(entity))->birth : 0;
}

const char *tb_entity_id(TbWorld *world, TbEntity entity) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return NULL;
  TbRecord *record = tb_record(world, slot);
  if (record->id) return record->id;
  TbText id = {0};
  tb_text_append(&id, "#%s%" PRIu64, world->lender ? "?" : "", record->serial);
  // A saved scene may have brought in an id that an earlier world generated.
  while (tb_world_find(world, id.items)) tb_text_append(&id, "+");
  record->id = tb_pools_copy_text(world->pools, id.items);
  tb_array_free(&id);
  record->id_is_generated = true;
  tb_map_put_name(&world->slot_by_id, record->id, slot);
  return record->id;
}

TbEntity tb_world_find(const TbWorld *world, const char *id) {
  int slot = tb_map_get_name(&world->slot_by_id, id);
  return slot == TB_NONE ? TB_NO_ENTITY : tb_record(world, slot)->entity;
}

int tb_entity_dimensions(const TbWorld *world, TbEntity entity) {
  int slot = tb_world_slot(world, entity);
  return slot == TB_NONE ? 0 : tb_record_dimensions(tb_record(world, slot));
}
