#include "world/trait.h"

#include "world/audit.h"
#include "world/hierarchy.h"

void *tb_trait_create(TbPools *pools, TbTrait trait) {
  void *data = tb_pools_take(pools, tb_trait_schema(trait)->size);
  tb_each_field (field, trait) {
    if (field->initial != 0) tb_field_store_scalar(field, data, field->initial);
    if (field->initial_text) tb_field_store_text(pools, field, data, field->initial_text);
  }
  return data;
}

static void give_back(TbPools *pools, TbTrait trait, void *data) {
  tb_each_field (field, trait) tb_field_release(pools, field, data);
  tb_pools_give_back(pools, data, tb_trait_schema(trait)->size);
}

void tb_trait_free(TbTrait trait, void *data) { give_back(NULL, trait, data); }

void *tb_no_traits[TB_TRAIT_COUNT];

static void **place_of(TbPools *pools, TbRecord *record, TbTrait trait) {
  int usual = tb_usual_place(trait);
  if (usual != TB_NONE) return &record->usual_traits[usual];
  if (record->other_traits == tb_no_traits)
    record->other_traits = (void **)tb_pools_take(pools, sizeof tb_no_traits);
  return &record->other_traits[trait];
}

static bool can_add(const TbWorld *world, const TbRecord *record, TbTrait trait, TbText *why) {
  const TbTraitSchema *schema = tb_trait_schema(trait);
  if (tb_record_trait(record, trait))
    return tb_text_refuse(why, "the entity has this trait already; set its fields instead");
  if (schema->is_unique && world->with_trait[trait].size > 0)
    return tb_text_refuse(why, "a world has at most one %s; change the one it has", schema->name);
  int dimensions = tb_record_dimensions(record);
  if (schema->is_solid && dimensions && dimensions != schema->dimensions)
    return tb_text_refuse(why, "the entity has a %dD body or collider; use the %dD trait, or another entity",
                          dimensions, dimensions);
  return tb_check_capability(world, trait, schema->needs, why);
}

void *tb_record_add_trait(TbWorld *world, int slot, TbTrait trait, TbText *why) {
  TbRecord *record = tb_record(world, slot);
  if (!can_add(world, record, trait, why)) return NULL;
  *place_of(world->pools, record, trait) = tb_trait_create(world->pools, trait);
  tb_roster_add(world->pools, &world->with_trait[trait], record->serial, record->entity);
  tb_audit_note_replaced(world, slot, trait);
  tb_world_mark(world, slot, tb_trait_schema(trait)->invalidates);
  return tb_record_trait(record, trait);
}

void tb_record_remove_trait(TbWorld *world, int slot, TbTrait trait) {
  TbRecord *record = tb_record(world, slot);
  if (trait == TB_MODEL_NODE) tb_hierarchy_note_link(world, slot);
  give_back(world->pools, trait, tb_record_trait(record, trait));
  *place_of(world->pools, record, trait) = NULL;
  tb_roster_remove(&world->with_trait[trait], record->serial);
  tb_audit_note_replaced(world, slot, trait);
  tb_world_mark(world, slot, tb_trait_schema(trait)->invalidates);
}

bool tb_record_blame(TbWorld *world, int slot, TbTrait trait, const TbField *field) {
  char *reason = tb_copy_text(tb_world_error(world));
  tb_text_append(tb_world_new_error_at(world, slot), "%s%s%s: %s", tb_trait_name(trait), field ? "." : "",
                 field ? field->name : "", reason);
  free(reason);
  return false;
}

void *tb_record_require_trait(TbWorld *world, int slot, TbTrait trait) {
  void *data = tb_record_trait(tb_record(world, slot), trait);
  if (!data)
    tb_text_append(tb_world_new_error_at(world, slot), "has no %s; add one first", tb_trait_name(trait));
  return data;
}

const void *tb_entity_trait(const TbWorld *world, TbEntity entity, TbTrait trait) {
  int slot = tb_world_slot(world, entity);
  return slot == TB_NONE ? NULL : tb_record_trait(tb_record(world, slot), trait);
}

static bool check_shapes(TbWorld *world, int slot) {
  return tb_record_check_shapes(world, slot, tb_record(world, slot)->parent, tb_world_new_error(world));
}

bool tb_record_keep_trait(TbWorld *world, int slot, TbTrait trait) {
  if (!tb_trait_schema(trait)->is_solid || check_shapes(world, slot)) return true;
  tb_record_remove_trait(world, slot, trait);
  return tb_record_blame(world, slot, trait, NULL);
}

bool tb_entity_remove_trait(TbWorld *world, TbEntity entity, TbTrait trait) {
  int slot = tb_world_require(world, entity);
  if (slot == TB_NONE) return false;
  if (trait == TB_TRANSFORM)
    return tb_text_refuse(tb_world_new_error_at(world, slot), "every entity keeps its Transform");
  if (!tb_record_trait(tb_record(world, slot), trait)) return true;
  void **place = place_of(world->pools, tb_record(world, slot), trait), *data = *place;
  // Its colliders would fall to the next body above.
  *place = NULL;
  bool allowed = trait != TB_RIGID_BODY_3D || check_shapes(world, slot);
  *place = data;
  if (allowed) tb_record_remove_trait(world, slot, trait);
  return allowed || tb_record_blame(world, slot, trait, NULL);
}

bool tb_record_set_scalar(TbWorld *world, int slot, TbTrait trait, const TbField *field, double value) {
  void *data = tb_record_trait(tb_record(world, slot), trait);
  if (field->saturates && !isnan(value)) value = tb_clamp(value, field->min, field->max);
  if (field->is_size && value < 0) value = 0;
  if (!tb_field_check_scalar(world, trait, field, value, tb_world_new_error(world)))
    return tb_record_blame(world, slot, trait, field);
  if (trait == TB_TRANSFORM) tb_placement_move(world, slot);
  double before = tb_field_scalar(field, data);
  tb_field_store_scalar(field, data, value);
  bool may_flatten = field->type == TB_FIELD_CHOICE || (field->may_be_zero && value == 0);
  const TbField *flat = may_flatten ? tb_trait_find_flat_size(trait, data, tb_world_new_error(world)) : NULL;
  if (flat) {
    tb_field_store_scalar(field, data, before);
    return tb_record_blame(world, slot, trait, flat);
  }
  if (field->type == TB_FIELD_CHOICE && tb_trait_schema(trait)->is_solid && !check_shapes(world, slot)) {
    tb_field_store_scalar(field, data, before);
    return tb_record_blame(world, slot, trait, field);
  }
  if (trait == TB_JOINT_2D || trait == TB_JOINT_3D) tb_joint_note_write(data, field);
  if (trait == TB_ANIMATOR && field->offset == offsetof(TbAnimator, time))
    ((TbAnimator *)data)->was_sought = true;
  if (world->audit)
    tb_audit_note(world->audit, slot, tb_audit_field_name(world->audit, trait, field),
                  tb_sketch_number(before),
                  tb_sketch_number(field->type == TB_FIELD_NUMBER ? value : tb_field_scalar(field, data)));
  tb_world_mark(world, slot, field->invalidates);
  return true;
}

bool tb_entity_set_number(TbWorld *world, TbEntity entity, TbTrait trait, const TbField *field,
                          double value) {
  int slot = tb_world_require(world, entity);
  return slot != TB_NONE && tb_record_require_trait(world, slot, trait) &&
         tb_record_set_scalar(world, slot, trait, field, value);
}
