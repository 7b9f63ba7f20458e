// A world keeps a few roadmaps and searches. They are caches: no answer depends on what they hold.
#include "tumble/paths.h"

#include "physics/paths/search.h"
#include "physics/paths/taut.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"

enum { KEPT_MAPS = 4, KEPT_CHASES = 4, POINTS_AHEAD = 5 };

typedef struct Chase {
  TbRouteSearch search;
  uint64_t last_use; // 0 if it has none
} Chase;

typedef struct Atlas {
  TbRoadmap map;
  Chase chases[KEPT_CHASES];
  uint64_t revision, last_use;
} Atlas;

typedef struct Paths {
  Atlas atlases[KEPT_MAPS];
  TbRouteSearch single;
  TbPoints points;
  TbRoute result;
  uint64_t clock;
} Paths;

static void release_atlas(Atlas *atlas) {
  tb_roadmap_release(&atlas->map);
  for (int i = 0; i < KEPT_CHASES; i++) tb_route_search_release(&atlas->chases[i].search);
}

static void release(void *annex) {
  Paths *paths = annex;
  for (int i = 0; i < KEPT_MAPS; i++) release_atlas(&paths->atlases[i]);
  tb_route_search_release(&paths->single);
  tb_array_free(&paths->points);
  tb_array_free(&paths->result);
}

static const TbAnnexType PATHS = {.size = sizeof(Paths), .release = release};

static Atlas *atlas_for(Paths *paths, TbSpace *space, const TbRouteQuery *query) {
  TbBarriers wanted = {
      .space = space, .clearance = tb_length_in(space, query->radius), .layers = query->layers};
  Atlas *found = NULL, *oldest = paths->atlases;
  for (Atlas *atlas = paths->atlases; atlas < paths->atlases + KEPT_MAPS; atlas++) {
    const TbBarriers *own = &atlas->map.barriers;
    if (own->space && own->clearance == wanted.clearance && own->layers == wanted.layers) found = atlas;
    if (atlas->last_use < oldest->last_use) oldest = atlas;
  }
  if (!found || found->revision != space->walls_revision) {
    found = found ? found : oldest;
    release_atlas(found);
    *found = (Atlas){.map.barriers = wanted, .revision = space->walls_revision};
  }
  found->last_use = ++paths->clock;
  return found;
}

static TbRouteSearch *chase_of(Paths *paths, Atlas *atlas, TbVec3 target) {
  Chase *found = NULL, *oldest = atlas->chases;
  for (Chase *chase = atlas->chases; chase < atlas->chases + KEPT_CHASES; chase++) {
    if (chase->last_use && tb_equal(chase->search.target, target)) found = chase;
    if (chase->last_use < oldest->last_use) oldest = chase;
  }
  if (!found) tb_route_search_begin(&(found = oldest)->search, &atlas->map, target, NULL);
  found->last_use = ++paths->clock;
  return &found->search;
}

// Leaves a tight path between two clear points in `points`, or its start for a chase. Returns the length of
// the rest, which is infinite if there is no way.
static double find_way(Paths *paths, Atlas *atlas, TbVec3 start, TbVec3 end, bool is_chase) {
  TbRoadmap *map = &atlas->map;
  TbRouteSearch *search = &paths->single;
  int node = TB_NONE;
  if (!tb_roadmap_is_clear(map, start, end)) {
    if (is_chase)
      search = chase_of(paths, atlas, end);
    else
      tb_route_search_begin(search, map, end, &start);
    if ((node = tb_route_search_from(search, map, start)) == TB_NONE) return INFINITY;
  }
  tb_array_push(&paths->points, start);
  for (; node != TB_NONE && !(is_chase && paths->points.count == POINTS_AHEAD);
       node = search->visits.items[node].next)
    tb_array_push(&paths->points, map->nodes.items[node].point);
  tb_array_push(&paths->points, node == TB_NONE ? end : map->nodes.items[node].point);
  tb_route_tighten(map, &paths->points);
  return node == TB_NONE ? 0 : search->visits.items[node].cost;
}

static bool check(TbWorld *world, const TbRouteQuery *query) {
  TbText *why = tb_world_new_error(world);
  if (!tb_within(query->from, TB_MAX_POSITION) || !tb_within(query->to, TB_MAX_POSITION))
    return tb_text_refuse(why, "both ends must be from %g to %g on each axis", -TB_MAX_POSITION,
                          TB_MAX_POSITION);
  return (query->radius >= 0 && query->radius <= 1e6) || tb_text_refuse(why, "radius must be from 0 to 1e6");
}

static const TbRoute *find(TbWorld *world, const TbRouteQuery *query, bool is_chase) {
  if (!check(world, query)) return NULL;
  tb_reconcile(world);
  TbSpace *space = tb_space(world, 2);
  Paths *paths = tb_world_annex(world, &PATHS);
  Atlas *atlas = atlas_for(paths, space, query);
  TbRoute *path = &paths->result;
  path->count = paths->points.count = 0;
  TbVec3 from = tb_vector_in(space, query->from), to = tb_vector_in(space, query->to), start = from, end = to;
  if (!tb_barriers_step_clear(&atlas->map.barriers, &start) ||
      !tb_barriers_step_clear(&atlas->map.barriers, &end))
    return path;
  double rest = find_way(paths, atlas, start, end, is_chase);
  if (rest == INFINITY) return path;
  // The ends are given back as they came, not after a round trip through metres.
  tb_array_push(path, tb_direction_in(space, query->from));
  // One who is pressed against a wall slides along it, and would only tremble if sent away from it first.
  for (int i = is_chase || tb_equal(start, from); i < paths->points.count; i++)
    tb_array_push(path, tb_vector_out(space, paths->points.items[i]));
  if (rest == 0 && tb_equal(end, to)) path->items[path->count - 1] = tb_direction_in(space, query->to);
  path->length = tb_length_out(space, rest);
  for (int i = 1; i < path->count; i++) path->length += tb_length(tb_sub(path->items[i], path->items[i - 1]));
  if (is_chase) {
    path->items[0] = path->items[1];
    path->count = 1;
  }
  return path;
}

const TbRoute *tb_route_find(TbWorld *world, const TbRouteQuery *query) { return find(world, query, false); }

const TbRoute *tb_route_chase(TbWorld *world, const TbRouteQuery *query) { return find(world, query, true); }
