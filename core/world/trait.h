// Trait storage, and checked writes to fields. A function that fails appends the reason to `why`.
#pragma once

#include "tumble/animator.h"
#include "tumble/scene.h"
#include "world/world.h"

// A new instance with the defaults, that belongs to no entity yet. With no pools, tb_trait_free frees it.
void *tb_trait_create(TbPools *pools, TbTrait trait);

// Returns the new trait's data, or NULL.
void *tb_record_add_trait(TbWorld *world, int slot, TbTrait trait, TbText *why);
void tb_record_remove_trait(TbWorld *world, int slot, TbTrait trait);

// Whichever twin the entity has, or NULL.
static inline void *tb_record_twin(const TbRecord *record, TbTrait trait_2d) {
  return tb_record_trait(record, trait_2d) ? tb_record_trait(record, trait_2d)
                                           : tb_record_trait(record, trait_2d + 1);
}

static inline int tb_record_dimensions(const TbRecord *record) {
  if (tb_record_trait(record, TB_RIGID_BODY_2D) || tb_record_trait(record, TB_COLLIDER_2D)) return 2;
  return tb_record_trait(record, TB_RIGID_BODY_3D) || tb_record_trait(record, TB_COLLIDER_3D) ? 3 : 0;
}

// The size of a collider that is 0 although its shape uses it, with the reason in `why`; else NULL, as for
// any other trait.
const TbField *tb_trait_find_flat_size(TbTrait trait, const void *data, TbText *why);
// Checks that no dynamic body would carry a shape without volume, if the entity were under `above`.
bool tb_record_check_shapes(TbWorld *world, int slot, int above, TbText *why);
// A checked write of a number, a boolean or a choice's index.
bool tb_record_set_scalar(TbWorld *world, int slot, TbTrait trait, const TbField *field, double value);
// Checks a trait that was just added, and removes it again if it breaks a rule.
bool tb_record_keep_trait(TbWorld *world, int slot, TbTrait trait);

// The entity's trait, or NULL with an error that says it lacks it.
void *tb_record_require_trait(TbWorld *world, int slot, TbTrait trait);
// Puts the entity's id and the field's name before the reason that is in the world's error. Returns false.
bool tb_record_blame(TbWorld *world, int slot, TbTrait trait, const TbField *field);

static inline void *tb_field_place(const TbField *field, const void *data) {
  return (char *)data + field->offset;
}
static inline bool tb_field_is_scalar(const TbField *field) { return field->type <= TB_FIELD_CHOICE; }
static inline bool tb_field_is_text(const TbField *field) {
  return field->type >= TB_FIELD_TEXT && field->type < TB_FIELD_DATA;
}

static inline bool tb_field_is_table(const TbField *field) { return field->type >= TB_FIELD_POINTS; }

// Scalars pass as numbers, and the empty text as "".
double tb_field_scalar(const TbField *field, const void *data);
const char *tb_field_text(const TbField *field, const void *data);
bool tb_check_capability(const TbWorld *world, TbTrait trait, uint32_t needs, TbText *why);
bool tb_field_check_scalar(const TbWorld *world, TbTrait trait, const TbField *field, double value,
                           TbText *why);
bool tb_field_check_text(TbWorld *world, const TbField *field, const char *text, TbText *why);
void tb_field_store_scalar(const TbField *field, void *data, double value);
// `pools` are those that hold `data`, here and below.
void tb_field_store_text(TbPools *pools, const TbField *field, void *data, const char *text);
// It copies the numbers.
void tb_table_store(TbPools *pools, TbTable *place, TbTable table);

bool tb_field_is_default(const TbField *field, const void *data);
uint64_t tb_field_hash(uint64_t hash, const TbField *field, const void *data);
void tb_field_release(TbPools *pools, const TbField *field, void *data);
void tb_tracks_release(TbPools *pools, TbTracks *tracks);
