#include "physics/navigation/agents.h"

#include "physics/navigation/avoidance.h"
#include "physics/navigation/plan.h"
#include "physics/state/units.h"
#include "tumble/orientation.h"
#include "world/audit.h"
#include "world/hierarchy.h"
#include "world/trait.h"

static void release(void *annex) { tb_array_free((TbPilots *)annex); }

static const TbAnnexType PILOTS = {.size = sizeof(TbPilots), .release = release};

static bool has_agents(const TbSpace *space) {
  return space->dimensions == 3 && space->world->with_trait[TB_NAVIGATION_AGENT_3D].size > 0;
}

static void gather(TbPilots *pilots, TbSpace *space) {
  pilots->count = 0;
  tb_array_each (entry, &space->world->with_trait[TB_NAVIGATION_AGENT_3D].entries) {
    TbPilot pilot;
    const char *why;
    if (!entry->entity) continue;
    if (tb_pilot_begin(&pilot, space, entry->entity, &why)) {
      tb_array_push(pilots, pilot);
      continue;
    }
    // One that has worked has been taken apart on purpose. A controller warns for itself.
    if (!pilot.agent->has_warned && !pilot.agent->plan.count && !pilot.controller)
      tb_world_warn(space->world, tb_slot_of(entry->entity), "its NavigationAgent3D does nothing: %s", why);
    pilot.agent->has_warned = true;
    pilot.agent->state = TB_AGENT_IDLE;
    pilot.agent->plan.life = 0;
    pilot.agent->headway = 1;
  }
}

// A first path may cross twenty tiles, which would take longer than a frame. So each tick builds one for some
// agent, unless its mesh could push out one that is in use.
static void build_ahead(const TbPilots *pilots, TbSpace *space) {
  if (pilots->count == 0 || tb_world_navmeshes(space->world)->count == TB_KEPT_MESHES) return;
  const TbPilot *pilot = &pilots->items[space->world->tick % pilots->count];
  tb_navmesh_build_ahead(tb_pilot_navmesh(pilot, space), pilot->bulk.feet);
}

void tb_space_steer_agents(TbSpace *space) {
  if (!has_agents(space)) return;
  TbPilots *pilots = tb_world_annex(space->world, &PILOTS);
  gather(pilots, space);
  build_ahead(pilots, space);
  tb_array_each (pilot, pilots) {
    tb_pilot_follow_plan(pilot, space);
    tb_pilot_judge_headway(pilot, space);
  }
  tb_array_each (pilot, pilots) {
    tb_pilot_give_way(pilot, pilots, space);
    pilot->own_move = pilot->controller->move;
    if (!tb_is_zero(pilot->wish)) pilot->controller->move = tb_scale(pilot->velocity, 1 / pilot->speed);
  }
}

// It faces the way that it goes, or once it has stopped its target. A shuffle turns it less than a stride.
static void turn(const TbPilot *pilot, TbSpace *space) {
  const TbAgent *agent = pilot->agent;
  TbVec3 way = pilot->velocity;
  double most = agent->turn_speed * space->step_seconds;
  if (tb_is_zero(way) && agent->state != TB_AGENT_IDLE && agent->plan.target)
    way = tb_sub(agent->plan.goal, pilot->bulk.feet);
  else
    most *= tb_is_zero(way) ? 0 : tb_min(2 * tb_length(way) / tb_length(pilot->wish), 1);
  if (most == 0) return;
  TbEntity entity = pilot->fixture->entity;
  way = tb_unit_or(tb_across(way), TB_ZERO);
  TbVec3 ahead = tb_add(tb_frame_in_world(space->world, tb_slot_of(entity)).position, way);
  tb_entity_turn_toward(space->world, entity, &ahead, most);
}

void tb_space_release_agents(TbSpace *space) {
  if (!has_agents(space)) return;
  tb_array_each (pilot, (TbPilots *)tb_world_annex(space->world, &PILOTS)) {
    pilot->controller->move = pilot->own_move;
    turn(pilot, space);
  }
}

bool tb_agent_send(TbWorld *world, TbEntity entity, TbEntity target, const TbVec3 *point) {
  int slot = tb_world_require(world, entity);
  TbAgent *agent = slot == TB_NONE ? NULL : tb_record_require_trait(world, slot, TB_NAVIGATION_AGENT_3D);
  if (!agent || (target && tb_world_require(world, target) == TB_NONE)) return false;
  if (!target && point && !tb_within(*point, TB_MAX_POSITION))
    return tb_text_refuse(tb_world_new_error_at(world, slot), "x, y and z must be from %g to %g",
                          -TB_MAX_POSITION, TB_MAX_POSITION);
  bool is_same = target ? agent->target && tb_world_find(world, agent->target) == target
                        : !agent->target && agent->has_destination == (point != NULL) &&
                              (!point || tb_equal(*point, agent->destination));
  if (is_same) return true;
  tb_audit_bracket(world, slot, TB_NAVIGATION_AGENT_3D, NULL, -1);
  tb_field_store_text(world->pools, tb_trait_field(TB_NAVIGATION_AGENT_3D, "target"), agent,
                      target ? tb_entity_id(world, target) : "");
  agent->has_destination = !target && point;
  if (agent->has_destination) agent->destination = *point;
  // So that a script which waits for it to arrive does not see that it already has.
  if (agent->state == TB_AGENT_ARRIVED) agent->plan.life = 0;
  agent->state = target || point ? TB_AGENT_MOVING : TB_AGENT_IDLE;
  tb_audit_bracket(world, slot, TB_NAVIGATION_AGENT_3D, NULL, 1);
  return true;
}
