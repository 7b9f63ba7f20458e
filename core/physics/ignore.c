// Single pairs of entities that pass through each other.
#include "physics/bodies/fixture.h"
#include "physics/reconcile/reconcile.h"
#include "world/audit.h"

static void refilter(const TbLink *link) {
  if (link->body != TB_NONE) {
    tb_each_fixture (fixture, link->space, tb_body(link->space, link->body))
      tb_fixture_refilter(link->space, fixture);
  } else if (link->fixture != TB_NONE) {
    tb_fixture_refilter(link->space, link->fixture);
  }
}

bool tb_entity_ignore(TbWorld *world, TbEntity entity, TbEntity other, bool ignore) {
  if (!tb_link_require(world, entity) || !tb_link_require(world, other)) return false;
  int slots[] = {tb_slot_of(entity), tb_slot_of(other)};
  if (entity == other)
    return tb_text_refuse(tb_world_new_error_at(world, slots[0]), "ignore needs another entity");
  if (tb_pooled_ints_contain(&tb_relations(world, slots[0])->ignored, slots[1]) == ignore) return true;
  for (int side = 0; side < 2; side++) {
    TbPooledInts *ignored = &tb_relations(world, slots[side])->ignored;
    tb_audit_note_member(world, slots[side], TB_FACT_IGNORED, side ? entity : other, ignore);
    if (ignore)
      tb_pooled_push(world->pools, ignored, slots[1 - side]);
    else
      tb_pooled_ints_remove(ignored, slots[1 - side]);
  }
  world->physics->ignore_count += ignore ? 1 : -1;
  refilter(tb_link(world, slots[0]));
  return true;
}
