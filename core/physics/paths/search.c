#include "physics/paths/search.h"

#include "base/priority_queue.h"

void tb_route_search_release(TbRouteSearch *search) {
  tb_array_free(&search->visits);
  tb_array_free(&search->heap);
  tb_array_free(&search->links);
}

static TbVisit *visit_of(TbRouteSearch *search, int node) {
  while (search->visits.count <= node)
    tb_array_push(&search->visits, (TbVisit){INFINITY, INFINITY, TB_NONE, false});
  return &search->visits.items[node];
}

static bool is_before(TbFrontier a, TbFrontier b, const TbRoadmap *map) {
  if (a.rank != b.rank) return a.rank < b.rank;
  const TbWaypoint *first = &map->nodes.items[a.node], *second = &map->nodes.items[b.node];
  int order = tb_points_compare(first->point, second->point);
  return (order ? order : tb_points_compare(first->beside[0], second->beside[0])) < 0;
}

static void relax(TbRouteSearch *search, const TbRoadmap *map, int node, double cost, int next) {
  TbVisit *visit = visit_of(search, node);
  if (visit->is_settled || cost >= visit->cost) return;
  visit->cost = cost;
  visit->next = next;
  double rest = search->is_aimed ? tb_length(tb_sub(map->nodes.items[node].point, search->aim)) : 0;
  tb_priority_push(&search->heap, ((TbFrontier){cost + rest, node}), is_before, map);
}

void tb_route_search_begin(TbRouteSearch *search, TbRoadmap *map, TbVec3 target, const TbVec3 *aim) {
  search->target = target;
  search->is_aimed = aim != NULL;
  search->aim = aim ? *aim : target;
  search->visits.count = search->heap.count = search->links.count = 0;
  tb_roadmap_link(map, target, &search->links);
  search->anchor = tb_roadmap_join(map, &search->links);
  tb_array_each (link, &search->links) relax(search, map, link->node, link->length, TB_NONE);
}

static void offer(TbRouteSearch *search, const TbRoadmap *map, int node, TbFrontier *best) {
  const TbVisit *visit = visit_of(search, node);
  TbFrontier way = {visit->cost + visit->entry, node};
  if (visit->is_settled && way.rank < INFINITY && (best->node == TB_NONE || is_before(way, *best, map)))
    *best = way;
}

int tb_route_search_from(TbRouteSearch *search, TbRoadmap *map, TbVec3 start) {
  search->links.count = 0;
  tb_roadmap_link(map, start, &search->links);
  int anchor = tb_roadmap_join(map, &search->links);
  if (anchor == TB_NONE || search->anchor == TB_NONE) return TB_NONE;
  TbFrontier best = {INFINITY, TB_NONE};
  tb_array_each (link, &search->links) {
    visit_of(search, link->node)->entry = link->length;
    offer(search, map, link->node, &best);
  }
  while (search->heap.count > 0 && search->heap.items->rank <= best.rank &&
         (best.node != TB_NONE || tb_roadmap_may_be_joined(map, anchor, search->anchor))) {
    int node = tb_priority_pop(&search->heap, is_before, map).node;
    if (visit_of(search, node)->is_settled) continue;
    visit_of(search, node)->is_settled = true;
    offer(search, map, node, &best);
    TbSpan roads = tb_roadmap_roads_of(map, node);
    for (const TbRoad *road = map->roads.items + roads.first; roads.count-- > 0; road++)
      relax(search, map, road->node, search->visits.items[node].cost + road->length, node);
  }
  tb_array_each (link, &search->links) visit_of(search, link->node)->entry = INFINITY;
  return best.node;
}
