#include "world/world.h"

#include "base/hash.h"
#include "base/path.h"
#include "world/trait.h"

void tb_world_set_root(TbWorld *world, char *root) {
  tb_pools_give_back_text(world->pools, world->root);
  world->root = tb_pools_copy_text(world->pools, root);
  free(root);
}

TbWorld *tb_world_allocate(void) {
  TbPools *pools = tb_pools_create();
  TbWorld *world = tb_pools_take(pools, sizeof *world);
  *world = (TbWorld){.pools = pools,
                     .scratch = tb_alloc(sizeof *world->scratch),
                     .slot_by_id.pools = pools,
                     .tag_by_name.pools = pools,
                     .tick_length = 1.0 / 60};
  tb_layers_init(&world->layers);
  tb_world_seed(world, 1);
  char *root = tb_path_resolve(".", &world->scratch->error);
  tb_world_set_root(world, root ? root : tb_copy_text("."));
  return world;
}

void tb_world_free(TbWorld *world) {
  TbWorldScratch *scratch = world->scratch;
  tb_array_each (annex, &scratch->annexes) {
    if (annex->type->release) annex->type->release(annex->data);
    free(annex->data);
  }
  tb_pooled_free(NULL, &scratch->annexes);
  tb_int_set_free(&scratch->changed);
  tb_array_each (warning, &scratch->warnings) free(*warning);
  tb_array_free(&scratch->warnings);
  tb_array_free(&scratch->error);
  tb_array_free(&scratch->list);
  free(scratch);
  tb_pools_destroy(world->pools);
}

void *tb_world_annex(TbWorld *world, const TbAnnexType *type) {
  TbAnnexes *annexes = type->is_state ? &world->annexes : &world->scratch->annexes;
  tb_array_each (annex, annexes) {
    if (annex->type == type) return annex->data;
  }
  TbPools *pools = type->is_state ? world->pools : NULL;
  void *data = tb_pools_take(pools, type->size);
  tb_pooled_push(pools, annexes, (TbAnnex){type, data});
  return data;
}

const char *tb_world_error(const TbWorld *world) { return tb_text_get(&world->scratch->error); }

TbText *tb_world_new_error(TbWorld *world) {
  tb_text_truncate(&world->scratch->error, 0);
  return &world->scratch->error;
}

static TbText *name_entity(TbWorld *world, int slot, TbText *text) {
  tb_text_append(text, "entity \"%s\": ", tb_entity_id(world, tb_record(world, slot)->entity));
  return text;
}

TbText *tb_world_new_error_at(TbWorld *world, int slot) {
  return name_entity(world, slot, tb_world_new_error(world));
}

void tb_world_warn(TbWorld *world, int slot, const char *format, ...) {
  if (world->scratch->is_muted) return;
  TbText warning = {0};
  va_list arguments;
  va_start(arguments, format);
  if (slot != TB_NONE) name_entity(world, slot, &warning);
  tb_text_append_list(&warning, format, arguments);
  va_end(arguments);
  tb_array_push(&world->scratch->warnings, warning.items);
}

bool tb_world_has_warnings(const TbWorld *world) { return world->scratch->warnings.count > 0; }

const char *tb_world_next_warning(TbWorld *world) {
  if (world->scratch->warnings_taken < world->scratch->warnings.count)
    return world->scratch->warnings.items[world->scratch->warnings_taken++];
  tb_array_each (warning, &world->scratch->warnings) free(*warning);
  world->scratch->warnings.count = world->scratch->warnings_taken = 0;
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
  tb_roster_list(&world->with_trait[trait], &world->scratch->list);
  return &world->scratch->list;
}

static int by_serial(const void *a, const void *b) {
  return tb_compare(((const TbRosterEntry *)a)->serial, ((const TbRosterEntry *)b)->serial);
}

const TbEntityList *tb_world_order_list(TbWorld *world) {
  if (world->scratch->list.count < 2) return &world->scratch->list;
  TB_ARRAY(TbRosterEntry) sorted = {0};
  tb_array_each (entity, &world->scratch->list) {
    tb_array_push(&sorted, (TbRosterEntry){tb_record(world, tb_slot_of(*entity))->serial, *entity});
  }
  tb_array_sort(&sorted, by_serial);
  world->scratch->list.count = 0;
  tb_array_each (entry, &sorted) {
    if (entry == sorted.items || entry->entity != entry[-1].entity)
      tb_array_push(&world->scratch->list, entry->entity);
  }
  tb_array_free(&sorted);
  return &world->scratch->list;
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
