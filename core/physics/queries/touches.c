// What touches an entity now, and who wants to hear of it in every tick.
#include "physics/reconcile/reconcile.h"

void tb_physics_report_stays(TbWorld *world, TbEntity entity, bool report) {
  TbPhysics *physics = world->physics;
  TbLink *link = entity ? tb_link_require(world, entity) : NULL;
  if (!entity) physics->reports_all_stays = report;
  if (!link) return;
  physics->stay_reporters += report - link->reports_stays;
  link->reports_stays = report;
}

static void list_touches(TbWorld *world, const TbSpace *space, int fixture, bool sensors) {
  tb_each_edge (edge, space, tb_fixture(space, fixture)) {
    const TbPair *pair = tb_pair(space, edge / 2);
    if (pair->is_touching && pair->is_sensor == sensors)
      tb_array_push(&world->scratch->list, tb_fixture(space, pair->fixtures[1 - edge % 2])->entity);
  }
}

static const TbEntityList *list_for(TbWorld *world, TbEntity entity, bool sensors) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link) return NULL;
  world->scratch->list.count = 0;
  if (link->body != TB_NONE) {
    tb_each_fixture (fixture, link->space, tb_body(link->space, link->body))
      list_touches(world, link->space, fixture, sensors);
  } else if (link->fixture != TB_NONE) {
    list_touches(world, link->space, link->fixture, sensors);
  }
  return tb_world_order_list(world);
}

const TbEntityList *tb_entity_touching(TbWorld *world, TbEntity entity) {
  return list_for(world, entity, false);
}

const TbEntityList *tb_entity_overlapping(TbWorld *world, TbEntity entity) {
  return list_for(world, entity, true);
}
