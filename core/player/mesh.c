#include "player/mesh.h"

#include "base/maths.h"

static void add_vertex(TbMesh *mesh, TbVec3 position, TbVec3 normal) {
  tb_array_push(&mesh->vertices,
                (TbMeshVertex){{position.x, position.y, position.z}, {normal.x, normal.y, normal.z}});
}

// Joins the last (cells + 1)² vertices, which were added row by row.
static void join_grid(TbMesh *mesh, int cells) {
  int row = cells + 1, first = mesh->vertices.count - row * row;
  const int quad[] = {0, 1, row + 1, 0, row + 1, row};
  for (int v = 0; v < cells; v++)
    for (int u = 0; u < cells; u++)
      for (int i = 0; i < TB_COUNT(quad); i++) tb_array_push(&mesh->indices, first + v * row + u + quad[i]);
}

// A sphere is a cube whose faces are divided by equal angles and pushed out.
static void add_cube_face(TbMesh *mesh, int axis, double side, bool round) {
  int cells = round ? 8 : 1;
  TbVec3 normal = tb_scale(tb_axis(axis), side), across = tb_axis((axis + 1) % 3);
  TbVec3 up = tb_cross(normal, across);
  for (int v = 0; v <= cells; v++) {
    for (int u = 0; u <= cells; u++) {
      TbVec3 point = tb_add_scaled(normal, across, tan(((double)u / cells - 0.5) * TB_PI / 2));
      point = tb_add_scaled(point, up, tan(((double)v / cells - 0.5) * TB_PI / 2));
      if (round) point = tb_unit_or(point, normal);
      add_vertex(mesh, point, round ? point : normal);
    }
  }
  join_grid(mesh, cells);
}

TbMesh tb_mesh_create(TbShapeKind shape) {
  TbMesh mesh = {0};
  for (int face = 0; face < 6; face++)
    add_cube_face(&mesh, face / 2, face % 2 ? 1 : -1, shape == TB_SHAPE_BALL);
  return mesh;
}

void tb_mesh_free(TbMesh *mesh) {
  tb_array_free(&mesh->vertices);
  tb_array_free(&mesh->indices);
}
