// Convex hulls in space, by Qhull.
#include "physics/shapes/polygons.h"
#include "platform/file_system.h"

#include <libqhull_r/qhull_ra.h>

static TbVec3 position_of(const vertexT *vertex) {
  return tb_vec3(vertex->point[0], vertex->point[1], vertex->point[2]);
}

static void add_face(qhT *qh, facetT *facet, TbPoints *corners, TbPolygons *faces) {
  setT *vertices = qh_facet3vertex(qh, facet);
  int count = qh_setsize(qh, vertices);
  corners->count = 0;
  for (int i = 0; i < count; i++) tb_array_push(corners, position_of(SETelem_(vertices, i)));
  bool clockwise = tb_dot(tb_polygon_area(corners->items, count),
                          tb_vec3(facet->normal[0], facet->normal[1], facet->normal[2])) < 0;
  for (int i = 0; clockwise && i < count; i++)
    corners->items[i] = position_of(SETelem_(vertices, count - 1 - i));
  qh_settempfree(qh, &vertices);
  tb_polygons_add(faces, corners->items, count);
}

bool tb_hull_wrap(TbPoints *points, TbPolygons *faces) {
  // Qhull explains a failure at length to a stream. The caller has a shorter way to say it.
  FILE *sink = points->count >= 4 ? tb_stream_open_null() : NULL;
  if (!sink) return false;
  double size = 0;
  tb_array_each (point, points) size = tb_max(size, tb_length(tb_sub(*point, points->items[0])));
  // Faces that are flat to within single precision, in which mesh files hold them, are merged into one.
  char options[64];
  snprintf(options, sizeof options, "qhull C-%.0fe-15", tb_max(size * 1e9, 1));

  qhT *qh = tb_alloc(sizeof *qh);
  qh_zero(qh, sink);
  bool solid = qh_new_qhull(qh, 3, points->count, &points->items->x, False, options, NULL, sink) == 0;
  TbPoints corners = {0};
  for (facetT *facet = qh->facet_list; solid && facet->next; facet = facet->next)
    add_face(qh, facet, &corners, faces);
  corners.count = 0;
  for (vertexT *vertex = qh->vertex_list; solid && vertex->next; vertex = vertex->next)
    tb_array_push(&corners, position_of(vertex));

  int blocks_left, bytes_left;
  qh_freeqhull(qh, !qh_ALL);
  qh_memfreeshort(qh, &blocks_left, &bytes_left);
  free(qh);
  fclose(sink);
  tb_array_free(points);
  *points = corners;
  return solid;
}
