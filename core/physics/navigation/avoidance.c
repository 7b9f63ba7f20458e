#include "physics/navigation/avoidance.h"

#include "physics/contacts/filter.h"
#include "physics/state/units.h"

// In seconds: how far ahead it looks, and how long its headway remembers.
#define HORIZON 1.2
#define MEMORY 0.5
// With less headway than these, it yields to those who come the other way, and it is stuck.
#define HINDERED 0.4
#define STUCK 0.2
// The room that it likes to have, in its radius.
#define ELBOW_ROOM 0.2

typedef struct Neighbour {
  const TbFixture *fixture;
  const TbPilot *pilot; // or NULL
  TbDisc disc;          // seen from the agent
  double gap;
} Neighbour;

typedef struct Neighbours {
  Neighbour items[TB_MOST_DISCS + 1]; // the nearest first
  int count;
} Neighbours;

static int by_serial(const void *serial, const void *pilot) {
  return tb_compare(*(const uint64_t *)serial, ((const TbPilot *)pilot)->fixture->serial);
}

// A door or a plank is no disc, and would seem to fill the room. It is pushed against instead.
static bool is_worth_avoiding(const TbPilot *pilot, const TbSpace *space, const TbFixture *other,
                              TbBulk bulk) {
  const TbBody *body = tb_body(space, other->body);
  TbVec3 size = tb_sub(other->placed.geometry->bounds.high, other->placed.geometry->bounds.low);
  double rise = bulk.feet.y - pilot->bulk.feet.y;
  bool is_squat = body->type == TB_DYNAMIC && bulk.radius <= tb_min(size.x, size.z);
  return (body->character != TB_NONE || is_squat) && rise < pilot->bulk.height &&
         rise + bulk.height > tb_pilot_highest_kerb(pilot, space);
}

static bool is_nearer(const Neighbour *a, const Neighbour *b) {
  return a->gap < b->gap || (a->gap == b->gap && a->fixture->serial < b->fixture->serial);
}

static Neighbours find_neighbours(const TbPilot *pilot, const TbPilots *all, TbSpace *space, double reach) {
  TbInts *found = &space->scratch->neighbours;
  found->count = 0;
  TbVec3 half_size = tb_vec3(reach + pilot->bulk.radius, pilot->bulk.height, reach + pilot->bulk.radius);
  tb_tree_find_overlaps(&space->moving_tree, tb_box_from(tb_bounds_around(pilot->bulk.feet, half_size)),
                        found);
  Neighbours near = {.count = 0};
  TbEntity target = pilot->agent->plan.target;
  tb_array_each (index, found) {
    const TbFixture *other = tb_fixture(space, *index);
    if (other->is_sensor || (target && (other->entity == target || other->owner == target)) ||
        !tb_fixtures_collide(space, pilot->fixture, other))
      continue;
    TbBulk bulk = tb_bulk_of(other);
    TbVec3 center = tb_across(tb_sub(bulk.feet, pilot->bulk.feet)),
           velocity = tb_fixture_velocity_across(space, other);
    Neighbour added = {other,
                       NULL,
                       {center, velocity, velocity, bulk.radius},
                       tb_length(center) - bulk.radius - pilot->bulk.radius};
    if (added.gap > reach || !is_worth_avoiding(pilot, space, other, bulk)) continue;
    int place = near.count;
    for (; place > 0 && is_nearer(&added, &near.items[place - 1]); place--)
      near.items[place] = near.items[place - 1];
    near.items[place] = added;
    near.count += near.count < TB_MOST_DISCS;
  }
  for (Neighbour *each = near.items; each < near.items + near.count; each++)
    each->pilot =
        bsearch(&each->fixture->serial, all->items, (size_t)all->count, sizeof *all->items, by_serial);
  return near;
}

// Whether the agent would come too near it within the horizon, by going as it wishes.
static bool is_in_the_way(const TbDodge *dodge, const TbDisc *other) {
  TbVec3 closing = tb_sub(dodge->self.wish, other->velocity);
  double approach = tb_dot(closing, other->center);
  if (approach <= 0) return false;
  double seconds = tb_min(approach / tb_length_squared(closing), dodge->horizon);
  return tb_length(tb_add_scaled(other->center, closing, -seconds)) <
         1.2 * (dodge->self.radius + other->radius);
}

typedef struct Walls {
  TbDodge *dodge;
  TbVec3 origin;
  double reach, height;
  double distances[TB_MOST_WALLS];
} Walls;

// Keeps the nearest that face the agent.
static void note_walls(void *context, TbPolyRef ref, const TbNavPolygon *polygon) {
  (void)ref;
  Walls *walls = context;
  TbDodge *dodge = walls->dodge;
  for (int i = 0; i < polygon->count; i++) {
    if (polygon->edges[i] != TB_EDGE_WALL) continue;
    TbVec3 from = tb_sub(polygon->corners[i], walls->origin);
    TbVec3 to = tb_sub(polygon->corners[(i + 1) % polygon->count], walls->origin),
           edge = tb_across(tb_sub(to, from));
    TbVec3 nearest =
        tb_lerp(from, to, tb_clamp(-tb_dot(from, edge) / tb_max(tb_length_squared(edge), 1e-12), 0, 1));
    double distance = tb_length(tb_across(nearest));
    if (distance > walls->reach || fabs(nearest.y) > walls->height + distance ||
        tb_cross(from, to).y < -1e-3 * tb_length(edge))
      continue;
    int place = dodge->wall_count;
    if (place == TB_MOST_WALLS) {
      for (int k = place = 0; k < TB_MOST_WALLS; k++)
        if (walls->distances[k] > walls->distances[place]) place = k;
      if (walls->distances[place] <= distance) continue;
    }
    dodge->wall_count += dodge->wall_count < TB_MOST_WALLS;
    walls->distances[place] = distance;
    dodge->walls[place][0] = from;
    dodge->walls[place][1] = to;
  }
}

// The mesh's borders keep a dodge from ending in a wall or over a drop.
static TbVec3 choose_velocity(const TbPilot *pilot, TbSpace *space, TbDodge *dodge, double reach) {
  TbNavmesh *mesh = tb_pilot_navmesh(pilot, space);
  Walls walls = {dodge, tb_navmesh_locate(mesh, pilot->bulk.feet).point, reach / 2,
                 .height = pilot->bulk.height / 2};
  tb_navmesh_visit(mesh, walls.origin, walls.reach, note_walls, &walls);
  return tb_detour_dodge(mesh->detour, dodge);
}

// It is behind one that has stopped as near to the same goal as it can get.
static bool is_queueing(const TbPilot *pilot, const Neighbours *near) {
  const TbAgent *agent = pilot->agent;
  for (const Neighbour *each = near->items; each < near->items + near->count; each++) {
    const TbAgent *other = each->pilot ? each->pilot->agent : NULL;
    if (other && each->gap < 1.5 * pilot->bulk.radius && other->distance < agent->distance &&
        (other->state == TB_AGENT_ARRIVED || other->state == TB_AGENT_BLOCKED) &&
        tb_within(each->disc.velocity, 1e-3) &&
        tb_distance_across(other->plan.goal, agent->plan.goal) < 2 * pilot->bulk.radius)
      return true;
  }
  return false;
}

// Of two that meet in a narrow place, one must go back. Which one depends on their directions alone, so that
// all who go one way agree.
static bool has_right_of_way(const TbPilot *pilot, const TbPilot *other) {
  const TbVec3 favoured = {0.83, 0, 0.56};
  return tb_dot(pilot->wish, other->wish) < 0 && tb_dot(tb_unit_or(pilot->wish, TB_ZERO), favoured) >
                                                     tb_dot(tb_unit_or(other->wish, TB_ZERO), favoured);
}

// The way back and aside, out of the path of the nearest that comes at it with the right of way; else zero.
static TbVec3 way_to_yield(const TbPilot *pilot, const Neighbours *near) {
  for (const Neighbour *each = near->items; each < near->items + near->count; each++) {
    if (!each->pilot || each->gap > 3 * pilot->bulk.radius || !has_right_of_way(each->pilot, pilot)) continue;
    TbVec3 coming = tb_unit_or(each->pilot->wish, TB_ZERO), away = tb_negate(each->disc.center);
    TbVec3 aside = tb_reject(away, coming);
    if (tb_dot(away, coming) > 0 && tb_length(aside) < 1.5 * (pilot->bulk.radius + each->disc.radius))
      return tb_unit_or(tb_add(coming, tb_unit_or(aside, tb_cross(coming, tb_axis(1)))), TB_ZERO);
  }
  return TB_ZERO;
}

void tb_pilot_judge_headway(TbPilot *pilot, const TbSpace *space) {
  TbAgent *agent = pilot->agent;
  if (tb_is_zero(pilot->wish)) return;
  double made =
      tb_dot(tb_fixture_velocity_across(space, pilot->fixture), pilot->wish) / tb_length_squared(pilot->wish);
  agent->headway += (tb_clamp(made, 0, 1) - agent->headway) * tb_min(space->step_seconds / MEMORY, 1);
  if (agent->headway < STUCK) agent->state = TB_AGENT_BLOCKED;
}

void tb_pilot_give_way(TbPilot *pilot, const TbPilots *all, TbSpace *space) {
  const TbAgent *agent = pilot->agent;
  double speed = tb_length(pilot->wish);
  pilot->velocity = pilot->wish;
  if (speed == 0 || !agent->avoids) return;

  double reach = tb_min(HORIZON * speed, 12 * pilot->bulk.radius) + 3 * pilot->bulk.radius;
  Neighbours near = find_neighbours(pilot, all, space, reach);
  if (agent->headway < STUCK && is_queueing(pilot, &near)) {
    pilot->velocity = TB_ZERO;
    return;
  }
  TbVec3 retreat = agent->headway < HINDERED ? way_to_yield(pilot, &near) : TB_ZERO;
  if (!tb_is_zero(retreat)) pilot->velocity = tb_scale(retreat, speed);
  TbVec3 velocity = tb_fixture_velocity_across(space, pilot->fixture);
  TbDodge dodge = {.self = {TB_ZERO, velocity, pilot->velocity, (1 + ELBOW_ROOM) * pilot->bulk.radius},
                   .speed = speed,
                   .horizon = tb_min(HORIZON, (pilot->left + pilot->bulk.radius) / speed)};
  bool must_dodge = !tb_is_zero(retreat);
  for (const Neighbour *each = near.items; each < near.items + near.count; each++) {
    TbDisc disc = each->disc;
    must_dodge |= is_in_the_way(&dodge, &disc);
    if (each->pilot && each->pilot->agent->avoids && !tb_is_zero(each->pilot->wish))
      disc.wish = each->pilot->wish;
    else // Detour expects the other to do half of the dodging. At this velocity it seems to have no part.
      disc.velocity = tb_sub(tb_scale(disc.velocity, 2), velocity);
    dodge.others[dodge.other_count++] = disc;
  }
  if (!must_dodge) return;
  // All who are stuck bear right if there is room, which turns a jam into a roundabout.
  if (agent->headway < STUCK && tb_is_zero(retreat) && near.items->gap < 2 * pilot->bulk.radius) {
    TbDodge aside = dodge;
    aside.self.wish = tb_add(tb_scale(pilot->wish, 0.28), tb_scale(tb_cross(pilot->wish, tb_axis(1)), 0.96));
    pilot->velocity = choose_velocity(pilot, space, &aside, reach);
    if (tb_dot(pilot->velocity, aside.self.wish) > 0) return;
  }
  pilot->velocity = choose_velocity(pilot, space, &dodge, reach);
}
