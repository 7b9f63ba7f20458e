// A* over the portals between polygons. Detour's own search would see only the tiles that happen to be built,
// and take their links in the order that they were made. This one builds each tile as it comes to it.
#include "physics/navigation/search.h"

#include "base/priority_queue.h"

// Once it is sure that there is no way, it goes on for this many tiles to find how near it can come.
enum { TILES_IN_VAIN = 48 };

// A polygon, as it is entered through one portal.
typedef struct Node {
  TbPolyRef ref;
  int parent;
  TbVec3 point;
  double cost, estimate; // to here, and of the whole way
  bool is_settled;
} Node;

typedef struct Candidate {
  double estimate;
  int node;
} Candidate;

typedef struct Search {
  TbNavmesh *mesh;
  TbWaypoint end;
  TB_ARRAY(Node) nodes;
  TB_ARRAY(Candidate) heap;
  TbMap node_by_portal;
  TbPolyRefs flood; // outward from the end
  TbMap flooded;
  int flood_front;
  TbCorridor corridor;
} Search;

static void release(void *annex) {
  Search *search = annex;
  tb_array_free(&search->nodes);
  tb_array_free(&search->heap);
  tb_array_free(&search->flood);
  tb_array_free(&search->corridor.polygons);
  tb_array_free(&search->corridor.corners);
}

static const TbAnnexType SEARCH = {.size = sizeof(Search), .release = release};

static bool is_before(Candidate a, Candidate b) {
  return a.estimate < b.estimate || (a.estimate == b.estimate && a.node > b.node);
}

// Where the shortest way between two points touches a portal: as light would pass it, or be reflected.
static TbVec3 best_crossing(const TbPortal *portal, TbVec3 from, TbVec3 to) {
  TbVec3 edge = tb_across(tb_sub(portal->ends[1], portal->ends[0]));
  from = tb_sub(from, portal->ends[0]);
  to = tb_sub(to, portal->ends[0]);
  double from_off = fabs(tb_cross(edge, from).y), to_off = fabs(tb_cross(edge, to).y);
  double share = from_off + to_off > 0 ? from_off / (from_off + to_off) : 0;
  double along = tb_dot(tb_lerp(from, to, share), edge) / tb_max(tb_length_squared(edge), 1e-12);
  return tb_lerp(portal->ends[0], portal->ends[1], tb_clamp(along, 0, 1));
}

static void expand(Search *search, int index) {
  Node from = search->nodes.items[index];
  TbPortal portals[TB_POLYGON_PORTALS];
  for (int i = 0, count = tb_navmesh_portals(search->mesh, from.ref, portals); i < count; i++) {
    if (from.parent != TB_NONE && portals[i].to == search->nodes.items[from.parent].ref) continue;
    Node node = {portals[i].to, index, best_crossing(&portals[i], from.point, search->end.point),
                 .cost = from.cost};
    node.cost += tb_distance_across(from.point, node.point);
    node.estimate = node.cost + tb_distance_across(node.point, search->end.point);
    uint64_t key = (uint64_t)from.ref << 32 | node.ref;
    int known = tb_map_get(&search->node_by_portal, key);
    if (known == TB_NONE) {
      tb_map_put(&search->node_by_portal, key, known = search->nodes.count);
      tb_array_push(&search->nodes, node);
    } else if (search->nodes.items[known].is_settled ||
               search->nodes.items[known].estimate <= node.estimate) {
      continue;
    }
    search->nodes.items[known] = node;
    tb_priority_push(&search->heap, ((Candidate){node.estimate, known}), is_before);
  }
}

static void add_to_flood(Search *search, TbPolyRef ref) {
  if (!ref || tb_map_get(&search->flooded, ref) != TB_NONE) return;
  tb_map_put(&search->flooded, ref, search->flood.count);
  tb_array_push(&search->flood, ref);
}

// Takes the flood one polygon farther. False once it has filled all that is joined to the end, and the start
// is not in that. An endless floor would never tell as much from the start's side.
static bool may_be_joined(Search *search) {
  if (tb_map_get(&search->flooded, search->nodes.items->ref) != TB_NONE) return true;
  if (search->flood_front == search->flood.count) return false;
  TbPortal portals[TB_POLYGON_PORTALS];
  int count = tb_navmesh_portals(search->mesh, search->flood.items[search->flood_front++], portals);
  for (int i = 0; i < count; i++) add_to_flood(search, portals[i].to);
  return true;
}

// The node that is in the end's polygon, or TB_NONE.
static int find_end(Search *search) {
  double long_way = 1.5 * search->nodes.items->estimate + tb_navmesh_tile_width(search->mesh);
  while (search->heap.count > 0 && search->mesh->tiles_used < TB_MOST_TILES_USED) {
    int index = tb_priority_pop(&search->heap, is_before).node;
    Node *node = &search->nodes.items[index];
    if (node->ref == search->end.ref) return index;
    if (node->is_settled) continue;
    node->is_settled = true;
    if (node->estimate > long_way && !may_be_joined(search) && search->mesh->tiles_used > TILES_IN_VAIN)
      break;
    expand(search, index);
  }
  return TB_NONE;
}

// A longer walk must end a little nearer to be worth it, or one at a wall would pace along it.
static int find_nearest(const Search *search, TbVec3 *point) {
  int best = 0;
  double least = INFINITY;
  for (int i = 0; i < search->nodes.count; i++) {
    const Node *node = &search->nodes.items[i];
    TbVec3 spot = tb_detour_nearest(search->mesh->detour, node->ref, search->end.point);
    double miss = tb_length(tb_sub(spot, search->end.point)) +
                  0.05 * (node->cost + tb_distance_across(node->point, spot));
    if (miss >= least) continue;
    least = miss;
    best = i;
    *point = spot;
  }
  return best;
}

static void list_polygons(Search *search, int last) {
  int count = 0;
  for (int node = last; node != TB_NONE; node = search->nodes.items[node].parent) count++;
  tb_array_resize(&search->corridor.polygons, count);
  for (int node = last; node != TB_NONE; node = search->nodes.items[node].parent)
    search->corridor.polygons.items[--count] = search->nodes.items[node].ref;
}

const TbCorridor *tb_navmesh_search(TbNavmesh *mesh, TbWaypoint start, TbWaypoint end, bool *is_whole) {
  Search *search = tb_world_annex(mesh->space->world, &SEARCH);
  search->mesh = mesh;
  search->end = end;
  search->nodes.count = search->heap.count = search->flood.count = search->flood_front = 0;
  tb_array_push(&search->nodes, (Node){start.ref, TB_NONE, start.point,
                                       .estimate = tb_distance_across(start.point, end.point)});
  tb_priority_push(&search->heap, ((Candidate){0, 0}), is_before);
  add_to_flood(search, end.ref);
  int last = find_end(search);
  *is_whole = last != TB_NONE;
  list_polygons(search, *is_whole ? last : find_nearest(search, &end.point));
  tb_map_free(&search->node_by_portal);
  tb_map_free(&search->flooded);
  tb_corridor_tighten(&search->corridor, mesh, start.point, end.point);
  return &search->corridor;
}
