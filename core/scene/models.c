#include "scene/models.h"

#include "features/models/animator.h"
#include "features/models/links.h"
#include "features/models/names.h"
#include "world/hierarchy.h"

// A running game may yet give it one, and gets a warning if it does not.
static void want_model(TbReader *reader, int slot, TbTrait trait) {
  int model = trait == TB_MODEL_NODE ? tb_record(reader->world, slot)->parent : slot;
  if (trait != TB_RENDERABLE_3D && model != TB_NONE && !tb_rig_at(reader->world, model))
    tb_reader_fault(reader, "needs a Renderable3D with a `mesh` %s",
                    model == slot ? "beside it" : "on its parent");
}

static void check_trait(TbReader *reader, int slot, TbTrait trait) {
  if (!tb_record_trait(tb_record(reader->world, slot), trait)) return;
  // A reload's draft also reads the scene as it was, whose model may have changed since. The live world
  // checks.
  if (reader->world->lender) return;
  int mark = tb_reader_enter_key(reader, tb_trait_name(trait));
  if (reader->world->is_scrutinized) want_model(reader, slot, trait);
  const TbField *field = tb_model_find_fault(reader->world, slot, trait, &reader->why);
  if (field) {
    tb_reader_enter_key(reader, field->name);
    tb_reader_report(reader);
  }
  tb_reader_leave(reader, mark);
}

void tb_bind_model(TbReader *reader, int slot) {
  TbWorld *world = reader->world;
  const TbRenderable *look = tb_record_trait(tb_record(world, slot), TB_RENDERABLE_3D);
  if (look && look->hidden_nodes) check_trait(reader, slot, TB_RENDERABLE_3D);
  check_trait(reader, slot, TB_MODEL_ANIMATOR);
  check_trait(reader, slot, TB_CHARACTER_ANIMATOR_3D);
  tb_model_animator_settle(world, slot);
  if (world->with_trait[TB_MODEL_NODE].size == 0) return;
  int index = 0;
  tb_each_child (child, world, slot) {
    int mark = tb_reader_enter_key(reader, "children");
    tb_reader_enter_index(reader, index++);
    check_trait(reader, child, TB_MODEL_NODE);
    tb_reader_leave(reader, mark);
  }
  if (index > 0) tb_links_follow(world, slot);
}

void tb_bind_model_trait(TbReader *reader, int slot, TbTrait trait) {
  TbWorld *world = reader->world;
  int model = tb_record(world, slot)->parent;
  if (!tb_record_trait(tb_record(world, slot), trait)) return;
  if (trait == TB_RENDERABLE_3D || trait == TB_MODEL_ANIMATOR || trait == TB_CHARACTER_ANIMATOR_3D ||
      trait == TB_MODEL_NODE)
    check_trait(reader, slot, trait);
  if (trait == TB_MODEL_ANIMATOR) tb_model_animator_settle(world, slot);
  if (trait == TB_MODEL_NODE && model != TB_NONE && reader->fault_count == 0) tb_links_follow(world, model);
}

bool tb_model_set_field(TbWorld *world, int slot, TbTrait trait, const TbField *field, const TbValue *value) {
  void *data = tb_record_trait(tb_record(world, slot), trait);
  TbText *why = tb_world_new_error(world);
  // Parsing refuses a value of the wrong kind.
  bool is_of_its_kind = field->type == TB_FIELD_DATA ? tb_json_is_object(value) : cJSON_IsString(value);
  if (is_of_its_kind && !tb_model_check_value(world, slot, trait, field, value, why))
    return tb_record_blame(world, slot, trait, field);
  bool is_upper = field->offset == offsetof(TbModelAnimator, upper.clip_name);
  if (is_of_its_kind && trait == TB_MODEL_ANIMATOR &&
      (is_upper || field->offset == offsetof(TbModelAnimator, base.clip_name))) {
    tb_model_animator_switch(world, slot, is_upper, value->valuestring);
    return true;
  }
  if (!tb_field_parse(world, trait, field, value, data, why))
    return tb_record_blame(world, slot, trait, field);
  tb_world_mark(world, slot, field->invalidates);
  if (trait == TB_MODEL_NODE) tb_link_note_renamed(world, slot);
  return true;
}
