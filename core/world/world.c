#include "world/world.h"

#include "base/hash.h"
#include "base/path.h"
#include "world/trait.h"

void tb_world_init(TbWorld *world) {
  tb_layers_init(&world->layers);
  world->tick_length = 1.0 / 60;
  world->pools = tb_pools_create();
  tb_world_seed(world, 1);
  world->root = tb_path_resolve(".", &world->error);
  if (!world->root) world->root = tb_copy_text(".");
}

void tb_world_release(TbWorld *world) {
  for (int slot = 0; slot < world->records.count; slot++)
    tb_entity_destroy(world, tb_record(world, slot)->entity);
  tb_array_each (annex, &world->annexes) {
    if (annex->type->release) annex->type->release(annex->data);
    free(annex->data);
  }
  tb_array_free(&world->annexes);
  for (int trait = 0; trait < TB_TRAIT_COUNT; trait++) tb_array_free(&world->with_trait[trait].entries);
  tb_array_each (warning, &world->warnings) free(*warning);
  tb_array_free(&world->warnings);
  tb_pool_free(&world->records);
  tb_pool_free(&world->tags);
  tb_array_free(&world->dirty);
  tb_array_free(&world->changed);
  tb_array_free(&world->error);
  tb_array_free(&world->list);
  tb_map_free(&world->slot_by_id);
  tb_map_free(&world->tag_by_name);
  tb_world_release_meshes(world);
  tb_layers_release(&world->layers);
  tb_value_free(world->settings);
  tb_value_free(world->scene_extensions);
  free(world->root);
  tb_pools_destroy(world->pools);
}

void *tb_world_annex(TbWorld *world, const TbAnnexType *type) {
  tb_array_each (annex, &world->annexes) {
    if (annex->type == type) return annex->data;
  }
  void *data = tb_alloc(type->size);
  tb_array_push(&world->annexes, (TbAnnex){type, data});
  return data;
}

const char *tb_world_error(const TbWorld *world) { return tb_text_get(&world->error); }

TbText *tb_world_new_error(TbWorld *world) {
  tb_text_truncate(&world->error, 0);
  return &world->error;
}

static TbText *name_entity(TbWorld *world, int slot, TbText *text) {
  tb_text_append(text, "entity \"%s\": ", tb_entity_id(world, tb_record(world, slot)->entity));
  return text;
}

TbText *tb_world_new_error_at(TbWorld *world, int slot) {
  return name_entity(world, slot, tb_world_new_error(world));
}

void tb_world_warn(TbWorld *world, int slot, const char *format, ...) {
  TbText warning = {0};
  va_list arguments;
  va_start(arguments, format);
  if (slot != TB_NONE) name_entity(world, slot, &warning);
  tb_text_append_list(&warning, format, arguments);
  va_end(arguments);
  tb_array_push(&world->warnings, warning.items);
}

bool tb_world_has_warnings(const TbWorld *world) { return world->warnings.count > 0; }

const char *tb_world_next_warning(TbWorld *world) {
  if (world->warnings_taken < world->warnings.count) return world->warnings.items[world->warnings_taken++];
  tb_array_each (warning, &world->warnings) free(*warning);
  world->warnings.count = world->warnings_taken = 0;
  return NULL;
}

const char *tb_world_root(const TbWorld *world) { return world->root; }

double tb_world_tick_length(const TbWorld *world) { return world->tick_length; }

void tb_world_seed(TbWorld *world, double seed) { world->random_state = tb_hash_number(0, seed); }

// SplitMix64.
double tb_world_random(TbWorld *world) {
  world->random_state += TB_GOLDEN_RATIO;
  return (double)(tb_hash_scramble(world->random_state) >> 11) * 0x1p-53;
}

int tb_world_count(const TbWorld *world, TbTrait trait) { return world->with_trait[trait].size; }

const TbEntityList *tb_world_with_trait(TbWorld *world, TbTrait trait) {
  tb_roster_list(&world->with_trait[trait], &world->list);
  return &world->list;
}

static int by_serial(const void *a, const void *b) {
  return tb_compare(((const TbRosterEntry *)a)->serial, ((const TbRosterEntry *)b)->serial);
}

const TbEntityList *tb_world_order_list(TbWorld *world) {
  if (world->list.count < 2) return &world->list;
  TB_ARRAY(TbRosterEntry) sorted = {0};
  tb_array_each (entity, &world->list) {
    tb_array_push(&sorted, (TbRosterEntry){tb_record(world, tb_slot_of(*entity))->serial, *entity});
  }
  tb_array_sort(&sorted, by_serial);
  world->list.count = 0;
  tb_array_each (entry, &sorted) {
    if (entry == sorted.items || entry->entity != entry[-1].entity)
      tb_array_push(&world->list, entry->entity);
  }
  tb_array_free(&sorted);
  return &world->list;
}

static uint64_t hash_record(uint64_t hash, const TbWorld *world, const TbRecord *record) {
  hash = tb_hash_text(tb_hash_bits(hash, record->serial), record->id_is_generated ? NULL : record->id);
  if (record->parent != TB_NONE) hash = tb_hash_bits(hash, tb_record(world, record->parent)->serial);
  tb_array_each (tag, &record->tags) hash = tb_hash_text(hash, world->tags.items[*tag].name);
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) {
    if (!tb_record_trait(record, trait)) continue;
    hash = tb_hash_text(hash, tb_trait_name(trait));
    tb_each_field (field, trait) hash = tb_field_hash(hash, field, tb_record_trait(record, trait));
  }
  return hash;
}

uint64_t tb_world_hash_entities(const TbWorld *world) {
  uint64_t hash =
      tb_hash_number(tb_hash_bits(world->random_state, (uint64_t)world->tick), world->tick_length);
  for (int i = 0; i < world->layers.count; i++) hash = tb_hash_bits(hash, world->layers.collides_with[i]);
  tb_array_each (entry, &world->with_trait[TB_TRANSFORM].entries) {
    if (entry->entity) hash = hash_record(hash, world, tb_record(world, tb_slot_of(entry->entity)));
  }
  return hash;
}
