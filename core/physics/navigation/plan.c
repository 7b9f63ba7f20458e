#include "physics/navigation/plan.h"

#include "physics/characters/character.h"
#include "physics/navigation/search.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"

// In seconds: how long a plan lasts. One that falls short took a longer search.
#define PLAN_LIFE 0.25
#define SHORT_PLAN_LIFE 0.5
// In metres: it is at a point when it is this near.
#define AT 1e-3

typedef struct Goal {
  TbVec3 point;
  TbEntity target;
  double girth; // how near its middle the two colliders let the agent come
  double inner; // if the mesh goes round it, how far it reaches at least; else 0
} Goal;

// A target that has gone is ordinary. One that never comes is likely to be misspelt.
static bool find_target(const TbPilot *pilot, TbSpace *space, Goal *goal) {
  TbWorld *world = space->world;
  TbAgent *agent = pilot->agent;
  goal->target = tb_world_find(world, agent->target);
  int slot = tb_world_slot(world, goal->target);
  if (slot == TB_NONE && !agent->has_warned && !agent->plan.target)
    tb_world_warn(world, tb_slot_of(pilot->fixture->entity),
                  "its NavigationAgent3D cannot follow \"%s\": no entity has that id", agent->target);
  agent->has_warned = true;
  if (slot == TB_NONE) return false;
  const TbLink *link = tb_link(world, slot);
  const TbFixture *fixture =
      link->space == space && link->fixture != TB_NONE ? tb_fixture(space, link->fixture) : NULL;
  if (!fixture || fixture->is_sensor || fixture->placed.geometry->kind == TB_SHAPE_PLANE) {
    goal->point = tb_vector_in(space, tb_frame_in_world(world, slot).position);
    return true;
  }
  TbBulk bulk = tb_bulk_of(fixture);
  goal->point = bulk.feet;
  goal->girth = bulk.radius + pilot->bulk.radius + 2 * tb_character_skin(space, pilot->controller);
  if (!fixture->is_static) return true;
  if (bulk.height <= tb_pilot_highest_kerb(pilot, space)) {
    goal->girth = 0; // a plate, to be stood on
    return true;
  }
  TbVec3 size = tb_sub(fixture->placed.geometry->bounds.high, fixture->placed.geometry->bounds.low);
  goal->inner = tb_max(tb_min(tb_min(size.x, size.y), size.z) / 2, AT);
  return true;
}

static bool find_goal(const TbPilot *pilot, TbSpace *space, Goal *goal) {
  const TbAgent *agent = pilot->agent;
  *goal = (Goal){.point = tb_vector_in(space, agent->destination)};
  if (agent->target ? !find_target(pilot, space, goal) : !agent->has_destination) return false;
  return agent->range == 0 ||
         tb_length(tb_sub(goal->point, pilot->bulk.feet)) <= tb_length_in(space, agent->range);
}

static void make_plan(TbPilot *pilot, TbSpace *space, const Goal *goal) {
  TbPlan *plan = &pilot->agent->plan;
  TbVec3 feet = pilot->bulk.feet, last = feet;
  *plan = (TbPlan){.points = {feet}, .count = 1, .next = 1, .goal = goal->point, .target = goal->target};
  TbNavmesh *mesh = tb_pilot_navmesh(pilot, space);
  TbWaypoint start = tb_navmesh_locate(mesh, feet);
  TbWaypoint end =
      tb_navmesh_locate_beside(mesh, goal->point, goal->inner, goal->inner > 0 ? goal->girth : 0);
  const TbCorridor *corridor = start.ref ? tb_navmesh_search(mesh, start, end, &plan->is_whole) : NULL;
  for (int i = corridor && corridor->corners.count > 1; corridor && i < corridor->corners.count; i++) {
    TbVec3 corner = corridor->corners.items[i].point;
    if (plan->count < TB_PLAN_POINTS)
      plan->points[plan->count++] = corner;
    else
      plan->beyond += tb_distance_across(last, corner);
    last = corner;
  }
  plan->shortfall = tb_distance_across(last, goal->point);
  // Those that set out together come to plan in different ticks.
  plan->life =
      (plan->is_whole ? PLAN_LIFE : SHORT_PLAN_LIFE) * (1 + (double)(pilot->fixture->serial % 8) / 16);
}

// A corner is passed once the agent is level with it, or will be within this step.
static void pass_corners(TbPlan *plan, TbVec3 feet, double stride) {
  for (; plan->next + 1 < plan->count; plan->next++) {
    TbVec3 corner = plan->points[plan->next], leg = tb_across(tb_sub(corner, plan->points[plan->next - 1]));
    if (tb_dot(tb_sub(corner, feet), leg) > 0 && tb_distance_across(corner, feet) > stride / 2) return;
  }
}

static double length_left(const TbPlan *plan, TbVec3 feet) {
  double length = plan->beyond;
  for (int i = plan->next; i < plan->count; i++)
    length += tb_distance_across(i == plan->next ? feet : plan->points[i - 1], plan->points[i]);
  return length;
}

// A goal that is far off may move some way before that matters.
static bool is_stale(const TbPilot *pilot, const Goal *goal, double stride) {
  const TbPlan *plan = &pilot->agent->plan;
  TbVec3 feet = pilot->bulk.feet;
  double moved = tb_length(tb_sub(goal->point, plan->goal));
  bool is_cut_off = plan->beyond > 0 && tb_distance_across(plan->points[plan->count - 1], feet) <= stride;
  return plan->life <= 0 || plan->target != goal->target || is_cut_off ||
         moved > tb_max(0.1 * (length_left(plan, feet) + plan->shortfall - goal->girth), AT);
}

static void report_arrival(const TbPilot *pilot, TbSpace *space, TbEntity target) {
  TbEvent event = {.type = TB_TARGET_REACHED,
                   .a = pilot->fixture->entity,
                   .b = target,
                   .point = tb_vector_out(space, pilot->bulk.feet)};
  tb_pooled_push(space->pools, &space->world->physics->queued,
                 (TbQueuedEvent){event, {pilot->fixture->serial, 0}});
}

// The fastest that it can go and still stop in time.
static double braked_speed(const TbPilot *pilot, const TbSpace *space) {
  double braking = tb_length_in(space, pilot->controller->acceleration), seconds = space->step_seconds;
  double speed = tb_min(pilot->speed, pilot->left / seconds), lost = braking * seconds / 2;
  return braking > 0 ? tb_min(speed, sqrt(2 * braking * pilot->left + lost * lost) - lost) : speed;
}

void tb_pilot_follow_plan(TbPilot *pilot, TbSpace *space) {
  TbAgent *agent = pilot->agent;
  TbPlan *plan = &agent->plan;
  Goal goal;
  if (!find_goal(pilot, space, &goal)) {
    agent->state = TB_AGENT_IDLE;
    agent->distance = 0;
    *plan = (TbPlan){.target = plan->target};
    return;
  }
  // A new place is arrived at anew, however near. An entity that shifts is not.
  bool is_new =
      plan->count > 0 && (goal.target != plan->target || (!goal.target && !tb_equal(goal.point, plan->goal)));
  bool had_arrived = agent->state == TB_AGENT_ARRIVED && !is_new;
  TbVec3 feet = pilot->bulk.feet;
  double stride = pilot->speed * space->step_seconds;
  if (plan->count == 0 || (is_new && tb_distance_across(goal.point, plan->goal) > 2 * pilot->bulk.radius))
    agent->headway = 1;
  plan->life -= space->step_seconds;
  if (plan->next < 1 || plan->count < 1 || is_stale(pilot, &goal, stride) ||
      (is_new && agent->state == TB_AGENT_ARRIVED))
    make_plan(pilot, space, &goal);
  pass_corners(plan, feet, stride);

  double along = length_left(plan, feet), stop = tb_length_in(space, agent->stop_distance);
  double gap = along - tb_max(goal.girth - plan->shortfall, 0);
  // Its path leads to one side of a chest, but any will do.
  if (goal.inner > 0 && along < TB_PI * goal.girth && fabs(feet.y - goal.point.y) < pilot->bulk.height)
    gap = tb_min(gap, tb_distance_across(feet, goal.point) - goal.girth);
  gap = tb_max(gap, 0);
  agent->distance =
      tb_min(tb_length_out(space, plan->is_whole ? gap : along + plan->shortfall), TB_MAX_POSITION);
  pilot->left = plan->is_whole ? gap - stop : along;
  // Once there, it waits for a gap that is worth a step.
  if (pilot->left <= (had_arrived || !plan->is_whole ? pilot->bulk.radius / 2 : AT)) {
    if (plan->is_whole && !had_arrived) report_arrival(pilot, space, goal.target);
    if (!goal.target && plan->is_whole) plan->goal = goal.point;
    agent->state = plan->is_whole ? TB_AGENT_ARRIVED : TB_AGENT_BLOCKED;
    agent->headway = 1;
    return;
  }
  agent->state = TB_AGENT_MOVING;
  TbVec3 corner = plan->points[plan->next < plan->count ? plan->next : plan->count - 1];
  pilot->wish = tb_scale(tb_unit_or(tb_across(tb_sub(corner, feet)), TB_ZERO), braked_speed(pilot, space));
}
