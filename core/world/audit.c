#include "world/audit.h"

#include "world/trait.h"

// The other run may have spawned this many more entities, and in a world this small, any trait.
enum { SPARE_SLOTS = 64, FEW_SLOTS = 4096 };

static const char *const FACTS[TB_FACT_COUNT] = {
    [TB_FACT_LAYERS] = "which layers collide",
    [TB_FACT_TICK_LENGTH] = "the tick rate",
    [TB_FACT_RANDOM] = "the random numbers that were drawn",
    [TB_FACT_ORDER] = "the list of entities",
    [TB_FACT_IDENTITY] = "whether it exists, or its id",
    [TB_FACT_PARENT] = "parent",
    [TB_FACT_TAGS] = "tags",
    [TB_FACT_IGNORED] = "what it ignores",
};

static int count_rows(TbTrait trait) {
  int count = 0;
  while (tb_trait_schema(trait)->fields[count].name) count++;
  return count;
}

static void start(TbWorld *world) {
  TbAudit *audit = world->audit = tb_pools_take(world->pools, sizeof *audit);
  audit->open = &audit->ticks[0];
  audit->closed = &audit->ticks[1];
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) {
    audit->trait_names[trait] = tb_hash_text(0, tb_trait_name(trait));
    audit->field_names[trait] = tb_pools_take(world->pools, (size_t)count_rows(trait) * sizeof(uint64_t));
    const TbField *fields = tb_trait_schema(trait)->fields;
    for (int row = 0; fields[row].name; row++)
      audit->field_names[trait][row] = tb_hash_text(audit->trait_names[trait], fields[row].name);
  }
}

void tb_audit_stop(TbWorld *world) {
  TbAudit *audit = world->audit;
  if (!audit) return;
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++)
    tb_pools_give_back(world->pools, audit->field_names[trait], (size_t)count_rows(trait) * sizeof(uint64_t));
  tb_pooled_free(world->pools, &audit->replaced);
  tb_pools_give_back(world->pools, audit, sizeof *audit);
  world->audit = NULL;
}

// NULL unless there is an entity in it.
static const TbRecord *occupant(const TbWorld *world, int slot) {
  return slot >= 0 && slot < world->records.count && tb_record(world, slot)->entity ? tb_record(world, slot)
                                                                                    : NULL;
}

static uint64_t identity_of(const TbRecord *record) {
  return record->id && !record->id_is_generated ? tb_hash_text(0, record->id)
                                                : tb_hash_bits(0, record->serial);
}

// The whole world goes by ids, so that one more entity in a scene does not make all that follow it differ.
static uint64_t owner_in(const TbWorld *world, const TbAuditTick *tick, int slot) {
  return tick->is_whole && occupant(world, slot) ? identity_of(occupant(world, slot)) : tb_audit_owner(slot);
}

static uint64_t value_of(const TbField *field, const void *data) {
  return tb_field_is_scalar(field) ? tb_sketch_number(tb_field_scalar(field, data))
                                   : tb_field_hash(0, field, data);
}

void tb_audit_bracket(TbWorld *world, int slot, TbTrait trait, const TbField *field, int sign) {
  TbAudit *audit = world->audit;
  const void *data = audit ? tb_record_trait(tb_record(world, slot), trait) : NULL;
  if (!data) return;
  if (!field) {
    tb_each_field (each, trait) tb_audit_bracket(world, slot, trait, each, sign);
    return;
  }
  uint64_t key =
      tb_sketch_key(audit->open->salt, tb_audit_owner(slot), tb_audit_field_name(audit, trait, field));
  tb_sketch_add(&audit->open->writes, key, value_of(field, data), sign);
}

void tb_audit_add_trait(const TbWorld *world, TbSketch *sketch, int slot, TbTrait trait) {
  const TbAudit *audit = world->audit;
  const void *data = tb_record_trait(tb_record(world, slot), trait);
  const TbField *fields = tb_trait_schema(trait)->fields;
  uint64_t owner = owner_in(world, audit->open, slot);
  tb_each_field (field, trait) {
    if (tb_field_is_default(field, data)) continue;
    uint64_t key = tb_sketch_key(audit->open->salt, owner, audit->field_names[trait][field - fields]);
    tb_sketch_add(sketch, key, value_of(field, data), 1);
  }
}

static void add_item(const TbWorld *world, int slot, uint64_t name, uint64_t value) {
  TbAuditTick *tick = world->audit->open;
  tb_sketch_add(&tick->writes, tb_sketch_key(tick->salt, owner_in(world, tick, slot), name), value, 1);
}

// An entity comes and goes with its Transform.
static void add_replaced(const TbWorld *world, int slot, TbTrait trait) {
  const TbRecord *record = occupant(world, slot);
  bool has_it = record && tb_record_trait(record, trait);
  if (has_it) tb_audit_add_trait(world, &world->audit->open->writes, slot, trait);
  if (trait == TB_TRANSFORM)
    add_item(world, slot, TB_FACT_IDENTITY, record ? identity_of(record) : 0);
  else if (record)
    add_item(world, slot, world->audit->trait_names[trait], has_it);
  if (trait == TB_TRANSFORM && record && record->parent != TB_NONE)
    add_item(world, slot, TB_FACT_PARENT, identity_of(tb_record(world, record->parent)));
}

static void add_every_entity(const TbWorld *world) {
  uint64_t order = 0;
  tb_array_each (entry, &world->with_trait[TB_TRANSFORM].entries) {
    if (!entry->entity) continue;
    int slot = tb_slot_of(entry->entity);
    const TbRecord *record = tb_record(world, slot);
    order = tb_hash_bits(order, identity_of(record));
    for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++)
      if (tb_record_trait(record, trait)) add_replaced(world, slot, trait);
    tb_array_each (tag, &record->tags)
      add_item(world, slot, TB_FACT_TAGS, tb_hash_text(0, world->tags.items[*tag].name));
  }
  add_item(world, TB_NONE, TB_FACT_ORDER, order);
}

static void add_world_facts(const TbWorld *world) {
  TbAudit *audit = world->audit;
  uint64_t facts[TB_FACT_ORDER] = {
      [TB_FACT_LAYERS] =
          tb_hash_bytes(0, world->layers.collides_with, (size_t)world->layers.count * sizeof(uint32_t)),
      [TB_FACT_TICK_LENGTH] = tb_sketch_number(world->tick_length),
      [TB_FACT_RANDOM] = world->random_state};
  for (TbFact fact = 0; fact < TB_FACT_ORDER; fact++) {
    if (audit->open->is_whole || facts[fact] != audit->world_facts[fact])
      add_item(world, TB_NONE, fact, facts[fact]);
    audit->world_facts[fact] = facts[fact];
  }
}

void tb_audit_finish_writes(TbWorld *world, int tick, bool is_whole) {
  is_whole |= !world->audit;
  if (!world->audit) start(world);
  TbAudit *audit = world->audit;
  if (is_whole) {
    *audit->open = (TbAuditTick){.salt = tb_sketch_salt(tick), .is_whole = true};
    add_every_entity(world);
  } else {
    tb_array_sort(&audit->replaced, tb_ints_compare);
    tb_array_each (item, &audit->replaced) {
      if (item == audit->replaced.items || *item != item[-1])
        add_replaced(world, *item / TB_TRAIT_COUNT, *item % TB_TRAIT_COUNT);
    }
  }
  audit->replaced.count = 0;
  audit->closed_at = world->tick;
  add_world_facts(world);
}

void tb_audit_turn(TbAudit *audit, int tick) {
  TbAuditTick *next = audit->closed;
  audit->closed = audit->open;
  audit->open = next;
  next->salt = tb_sketch_salt(tick + 1);
  next->is_whole = false;
  tb_sketch_clear(&next->writes);
  tb_sketch_clear(&next->motion);
}

static TbFinding finding_at(const TbWorld *world, int slot, const char *trait, const char *field) {
  return (TbFinding){slot, occupant(world, slot) ? occupant(world, slot)->entity : TB_NO_ENTITY, trait,
                     field};
}

static bool find_fact(const TbWorld *world, const TbSketchDifference *difference, int slot, TbFact fact,
                      TbFinding *finding) {
  const TbAuditTick *tick = world->audit->closed;
  if (!tb_sketch_blames(difference, tb_sketch_key(tick->salt, owner_in(world, tick, slot), fact)))
    return false;
  *finding = finding_at(world, slot, NULL, FACTS[fact]);
  return true;
}

bool tb_audit_find_field(const TbWorld *world, const TbSketchDifference *difference, int slot, TbTrait trait,
                         TbFinding *finding) {
  const TbAudit *audit = world->audit;
  uint64_t owner = owner_in(world, audit->closed, slot);
  tb_each_field (field, trait) {
    if (!tb_sketch_blames(
            difference, tb_sketch_key(audit->closed->salt, owner, tb_audit_field_name(audit, trait, field))))
      continue;
    *finding = finding_at(world, slot, tb_trait_name(trait), field->name);
    return true;
  }
  return false;
}

static bool find_in_entity(const TbWorld *world, const TbSketchDifference *difference, int slot,
                           TbFinding *finding) {
  const TbAudit *audit = world->audit;
  const TbRecord *record = occupant(world, slot);
  uint64_t owner = owner_in(world, audit->closed, slot);
  for (TbFact fact = TB_FACT_PARENT; fact < TB_FACT_COUNT; fact++)
    if (find_fact(world, difference, slot, fact, finding)) return true;
  for (TbTrait trait = 0; trait < TB_TRAIT_COUNT; trait++) {
    if (tb_sketch_blames(difference, tb_sketch_key(audit->closed->salt, owner, audit->trait_names[trait]))) {
      *finding = finding_at(world, slot, tb_trait_name(trait), NULL);
      return true;
    }
    bool is_likely = world->records.count <= FEW_SLOTS || (record && tb_record_trait(record, trait));
    if (is_likely && tb_audit_find_field(world, difference, slot, trait, finding)) return true;
  }
  return false;
}

TbFindingKind tb_audit_find_write(const TbWorld *world, const TbSketchDifference *difference,
                                  TbFinding *finding) {
  int slot_count = world->records.count + SPARE_SLOTS;
  for (int slot = 0; slot < slot_count; slot++)
    if (find_fact(world, difference, slot, TB_FACT_IDENTITY, finding)) return TB_FOUND_PRESENCE;
  for (int slot = 0; slot < slot_count; slot++)
    if (find_in_entity(world, difference, slot, finding))
      return finding->entity ? TB_FOUND_WRITE : TB_FOUND_PRESENCE;
  for (TbFact fact = 0; fact <= TB_FACT_ORDER; fact++)
    if (find_fact(world, difference, TB_NONE, fact, finding)) return TB_FOUND_WRITE;
  return TB_FOUND_NOTHING;
}
