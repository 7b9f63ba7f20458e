// Tags: an entity lists its own, and each tag lists its entities.
#include "world/audit.h"

#include <string.h>

static int position_of(const TbWorld *world, const TbRecord *record, const char *name) {
  int tag = record->tags.count > 0 ? tb_map_get_name(&world->tag_by_name, name) : TB_NONE;
  if (tag == TB_NONE) return TB_NONE;
  // The newest entity is the one that is given many.
  const TbRoster *members = &world->tags.items[tag].members;
  if (members->entries.items[members->entries.count - 1].serial < record->serial) return TB_NONE;
  for (int i = 0; i < record->tags.count; i++)
    if (record->tags.items[i] == tag) return i;
  return TB_NONE;
}

static void add(TbWorld *world, TbRecord *record, const char *name) {
  int tag = tb_map_get_name(&world->tag_by_name, name);
  if (tag == TB_NONE) {
    tag = tb_slots_take(world->pools, &world->tags);
    world->tags.items[tag] = (TbTag){.name = tb_pools_copy_text(world->pools, name)};
    tb_map_put_name(&world->tag_by_name, world->tags.items[tag].name, tag);
  }
  tb_roster_add(world->pools, &world->tags.items[tag].members, record->serial, record->entity);
  tb_pooled_push(world->pools, &record->tags, tag);
}

static void drop(TbWorld *world, TbRecord *record, int position) {
  int *link = &record->tags.items[position];
  TbTag *tag = &world->tags.items[*link];
  tb_roster_remove(&tag->members, record->serial);
  if (tag->members.size == 0) {
    tb_map_remove_name(&world->tag_by_name, tag->name);
    tb_pools_give_back_text(world->pools, tag->name);
    tb_pooled_free(world->pools, &tag->members.entries);
    tb_slots_release(world->pools, &world->tags, *link);
  }
  memmove(link, link + 1, (size_t)(--record->tags.count - position) * sizeof *link);
}

void tb_record_clear_tags(TbWorld *world, int slot) {
  TbRecord *record = tb_record(world, slot);
  while (record->tags.count > 0) drop(world, record, record->tags.count - 1);
}

bool tb_entity_set_tag(TbWorld *world, TbEntity entity, const char *tag, bool present) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return false;
  TbRecord *record = tb_record(world, slot);
  int position = position_of(world, record, tag);
  if (world->audit && present == (position == TB_NONE))
    tb_audit_note_member(world, slot, TB_FACT_TAGS, tb_hash_text(0, tag), present);
  if (present && position == TB_NONE) add(world, record, tag);
  if (!present && position != TB_NONE) drop(world, record, position);
  return true;
}

bool tb_entity_has_tag(const TbWorld *world, TbEntity entity, const char *tag) {
  int slot = tb_world_slot(world, entity);
  return slot != TB_NONE && position_of(world, tb_record(world, slot), tag) != TB_NONE;
}

const char *tb_entity_tag(const TbWorld *world, TbEntity entity, int index) {
  int slot = tb_world_slot(world, entity);
  if (slot == TB_NONE || index < 0 || index >= tb_record(world, slot)->tags.count) return NULL;
  return world->tags.items[tb_record(world, slot)->tags.items[index]].name;
}

const TbEntityList *tb_world_with_tag(TbWorld *world, const char *tag) {
  int found = tb_map_get_name(&world->tag_by_name, tag);
  world->scratch->list.count = 0;
  if (found != TB_NONE) tb_roster_list(&world->tags.items[found].members, &world->scratch->list);
  return &world->scratch->list;
}
