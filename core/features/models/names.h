// Checks the fields that name a model's nodes, clips and morph targets. Each appends its reason to `why`.
#pragma once

#include "features/models/rig/rig.h"

// These say what the entity's model has instead, and return false.
bool tb_model_refuse_node(TbWorld *world, int slot, const char *name, TbText *why);
bool tb_model_refuse_clip(TbWorld *world, int slot, const char *name, TbText *why);
bool tb_model_refuse_morph(TbWorld *world, int slot, const char *name, TbText *why);

// Whether the field names any such thing.
bool tb_field_names_model_part(const TbField *field);
// For a value of the right type, in such a field of the entity's trait. With no model, any name passes.
bool tb_model_check_value(TbWorld *world, int slot, TbTrait trait, const TbField *field, const TbValue *value,
                          TbText *why);
// The first field of the entity's trait that fails that check, or NULL.
const TbField *tb_model_find_fault(TbWorld *world, int slot, TbTrait trait, TbText *why);
// Warns of it. A mesh can change at any time, so this is all that can be done then.
void tb_model_warn_of_fault(TbWorld *world, int slot, TbTrait trait);

// Its index in the model's `weights`, or TB_NONE.
int tb_model_find_morph(const TbModelData *model, const char *name);
