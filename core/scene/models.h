// The traits of models, as they are read and written: the names in them must be the model's.
#pragma once

#include "scene/reader.h"

// For an entity that has all its traits and children, with the trail at it.
void tb_bind_model(TbReader *reader, int slot);
// The same, for one trait that an entity has just gained.
void tb_bind_model_trait(TbReader *reader, int slot, TbTrait trait);
// Writes a field for which tb_field_names_model_part holds. False with an error.
bool tb_model_set_field(TbWorld *world, int slot, TbTrait trait, const TbField *field, const TbValue *value);
