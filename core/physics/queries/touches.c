// An entity's body and how that moves, what touches it now, and who wants to hear of it in every tick.
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"

void tb_physics_report_stays(TbWorld *world, TbEntity entity, bool report) {
  TbPhysics *physics = world->physics;
  TbLink *link = entity ? tb_link_require(world, entity) : NULL;
  if (!entity) physics->reports_all_stays = report;
  if (!link) return;
  physics->stay_reporters += report - link->reports_stays;
  link->reports_stays = report;
}

static const TbBody *body_of(const TbLink *link) {
  if (link->body != TB_NONE) return tb_body(link->space, link->body);
  return link->fixture == TB_NONE ? NULL : tb_body(link->space, tb_fixture(link->space, link->fixture)->body);
}

TbEntity tb_entity_body(TbWorld *world, TbEntity entity) {
  const TbLink *link = tb_link_require(world, entity);
  const TbBody *body = link ? body_of(link) : NULL;
  return body ? body->entity : TB_NO_ENTITY;
}

bool tb_entity_velocity(TbWorld *world, TbEntity entity, TbVec3 *velocity) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link) return false;
  const TbBody *body = body_of(link);
  if (!body)
    return tb_text_refuse(
        tb_world_new_error_at(world, tb_slot_of(entity)),
        "velocity needs a body or a collider; add one, or call it on the entity that has one");
  const TbSpace *space = link->space;
  *velocity = TB_ZERO;
  if (body->character != TB_NONE) {
    *velocity = space->characters.items[body->character].real_velocity;
  } else if (body->solver_index != 0 || body->is_parked) {
    TbVec3 arm = link->body != TB_NONE
                     ? TB_ZERO
                     : tb_sub(tb_fixture(space, link->fixture)->placed.pose.position, body->sim.center);
    TbVec3 swing = tb_sub(arm, tb_unrotate(tb_quat_turn(TB_NO_ROTATION, body->sim.turn), arm));
    double seconds = body->rate == TB_HALF_RATE ? 2 * space->world->tick_length : space->step_seconds;
    *velocity = tb_scale(tb_add(body->sim.travel, swing), 1 / seconds);
  }
  *velocity = tb_vector_out(space, *velocity);
  return true;
}

typedef enum Touch { SOLID_COLLIDERS, SOLID_BODIES, OVERLAPS } Touch;

static void list_touches(TbWorld *world, const TbSpace *space, int fixture, Touch kind) {
  tb_each_edge (edge, space, tb_fixture(space, fixture)) {
    const TbPair *pair = tb_pair(space, edge / 2);
    const TbFixture *other = tb_fixture(space, pair->fixtures[1 - edge % 2]);
    if (pair->is_touching && pair->is_sensor == (kind == OVERLAPS))
      tb_array_push(&world->scratch->list,
                    kind == SOLID_BODIES && other->owner ? other->owner : other->entity);
  }
}

static const TbEntityList *list_for(TbWorld *world, TbEntity entity, Touch kind) {
  const TbLink *link = tb_link_require(world, entity);
  if (!link) return NULL;
  world->scratch->list.count = 0;
  if (link->body != TB_NONE) {
    tb_each_fixture (fixture, link->space, tb_body(link->space, link->body))
      list_touches(world, link->space, fixture, kind);
  } else if (link->fixture != TB_NONE) {
    list_touches(world, link->space, link->fixture, kind);
  }
  return tb_world_order_list(world);
}

const TbEntityList *tb_entity_touching(TbWorld *world, TbEntity entity) {
  return list_for(world, entity, SOLID_COLLIDERS);
}

const TbEntityList *tb_entity_touching_bodies(TbWorld *world, TbEntity entity) {
  return list_for(world, entity, SOLID_BODIES);
}

const TbEntityList *tb_entity_overlapping(TbWorld *world, TbEntity entity) {
  return list_for(world, entity, OVERLAPS);
}
