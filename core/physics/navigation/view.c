// What the debug view shows of navigation. It may build tiles, which changes no answer.
#include "physics/navigation/pilot.h"
#include "physics/reconcile/reconcile.h"
#include "physics/state/units.h"

enum { MOST_TILES_DRAWN = 1024 };

typedef struct Pen {
  const TbSpace *space;
  TbLineDrawer *draw;
  void *context;
} Pen;

static void draw_line(const Pen *pen, TbVec3 from, TbVec3 to, TbNavigationLine kind) {
  from = tb_vector_out(pen->space, from);
  to = tb_vector_out(pen->space, to);
  pen->draw(pen->context, &from, &to, kind);
}

static void draw_tile(const Pen *pen, TbNavmesh *mesh, TbNavTile tile) {
  TbPolyRef first;
  for (int i = 0, count = tb_navmesh_tile(mesh, tile.column, tile.row, &first); i < count; i++) {
    TbNavPolygon polygon;
    tb_detour_polygon(mesh->detour, first + (TbPolyRef)i, &polygon);
    for (int k = 0; k < polygon.count; k++)
      draw_line(pen, polygon.corners[k], polygon.corners[(k + 1) % polygon.count],
                polygon.edges[k] == TB_EDGE_WALL ? TB_LINE_MESH_BORDER : TB_LINE_MESH_EDGE);
  }
}

static void draw_plan(const Pen *pen, const TbPilot *pilot) {
  const TbPlan *plan = &pilot->agent->plan;
  for (int i = plan->next; i < plan->count; i++)
    draw_line(pen, i == plan->next ? pilot->bulk.feet : plan->points[i - 1], plan->points[i], TB_LINE_PATH);
}

static void pass_over(void *context, TbPolyRef ref, const TbNavPolygon *polygon) {
  (void)context, (void)ref, (void)polygon;
}

void tb_navigation_draw(TbWorld *world, TbLineDrawer *draw, void *context) {
  tb_reconcile(world);
  TbSpace *space = tb_space(world, 3);
  Pen pen = {space, draw, context};
  tb_array_each (entry, &world->with_trait[TB_NAVIGATION_AGENT_3D].entries) {
    TbPilot pilot;
    const char *why;
    if (!entry->entity || !tb_pilot_begin(&pilot, space, entry->entity, &why)) continue;
    TbNavmesh *mesh = tb_pilot_navmesh(&pilot, space);
    tb_navmesh_visit(mesh, pilot.bulk.feet, 1.5 * tb_navmesh_tile_width(mesh), pass_over, NULL);
    draw_plan(&pen, &pilot);
  }
  tb_array_each (mesh, tb_world_navmeshes(world)) {
    int count = (*mesh)->tiles.count;
    for (int i = count > MOST_TILES_DRAWN ? count - MOST_TILES_DRAWN : 0; i < count; i++)
      draw_tile(&pen, *mesh, (*mesh)->tiles.items[i]);
  }
}
