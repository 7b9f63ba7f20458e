// Meshes: their primitives, attributes and morph targets.
#include "assets/meshes/gltf.h"

#include <stdio.h>

enum { TRIANGLES = 4, TRIANGLE_STRIP, TRIANGLE_FAN };

// A primitive, as far as its JSON tells.
typedef struct Outline {
  const TbValue *attributes, *indices;
  int mode, vertices, corners, triangles;
} Outline;

static Outline outline_of(TbGltf *gltf, const TbValue *primitive) {
  const TbValue *mode = tb_gltf_member(gltf, primitive, "mode");
  Outline outline = {.attributes = tb_gltf_required(gltf, primitive, "attributes"),
                     .indices = tb_gltf_member(gltf, primitive, "indices"),
                     .mode = tb_gltf_whole(gltf, mode, TRIANGLES)};
  if (outline.mode > TRIANGLE_FAN)
    tb_gltf_reject(gltf, mode, "is %d, which glTF does not have", outline.mode);
  if (outline.mode < TRIANGLES) tb_gltf_omit(gltf, outline.mode == 0 ? "points" : "lines");
  outline.vertices = tb_gltf_count(gltf, tb_gltf_member(gltf, outline.attributes, "POSITION"));
  outline.corners = outline.indices ? tb_gltf_count(gltf, outline.indices) : outline.vertices;
  if (outline.mode >= TRIANGLES && outline.vertices > 0 && outline.corners >= 3)
    outline.triangles = outline.mode == TRIANGLES ? outline.corners / 3 : outline.corners - 2;
  return outline;
}

void tb_gltf_measure_mesh(TbGltf *gltf, const TbValue *mesh, double *triangles, double *vertices) {
  const TbValue *primitives = tb_gltf_list(gltf, mesh, "primitives");
  tb_json_each (primitive, primitives) {
    Outline outline = outline_of(gltf, primitive);
    *triangles += outline.triangles;
    if (outline.triangles > 0) *vertices += outline.vertices;
  }
}

// Which of the listed corners is the `k`th of a triangle.
static int corner_of(int mode, int triangle, int k) {
  if (mode == TRIANGLES) return 3 * triangle + k;
  if (mode == TRIANGLE_FAN) return k == 2 ? 0 : triangle + 1 + k;
  return triangle + (k > 0 && triangle % 2 ? 3 - k : k);
}

// A float holds every index that is within the limit on vertices.
static void read_indices(TbGltf *gltf, Outline outline, TbMeshPrimitive *primitive) {
  float *listed = tb_gltf_decode(gltf, outline.indices, (TbGltfShape){outline.corners, .width = 1});
  primitive->index_count = 3 * outline.triangles;
  size_t size = primitive->index_count * sizeof *primitive->indices;
  primitive->indices = tb_model_data_keep(gltf->model, tb_alloc(size), size);
  for (int i = 0; i < primitive->index_count; i++) {
    int corner = corner_of(outline.mode, i / 3, i % 3);
    double index = listed ? (double)listed[corner] : corner;
    if (index >= 0 && index < outline.vertices)
      primitive->indices[i] = (uint32_t)index;
    else
      tb_gltf_reject(gltf, outline.indices, "has the index %.0f, but there are only %d vertices", index,
                     outline.vertices);
  }
  free(listed);
}

static void *read_cosmetic(TbGltf *gltf, const TbValue *attributes, const char *name, int count, int width) {
  return tb_gltf_decode_kept(gltf, tb_gltf_member(gltf, attributes, name),
                             (TbGltfShape){count, width, .is_cosmetic = true});
}

static void *read_positions(TbGltf *gltf, const TbValue *attributes, int count) {
  return tb_gltf_decode_kept(gltf, tb_gltf_member(gltf, attributes, "POSITION"),
                             (TbGltfShape){count, .width = 3});
}

static void normalize(float v[3]) { tb_narrow(v, tb_unit_or(tb_widen(v), TB_ZERO)); }

static void read_directions(TbGltf *gltf, const TbValue *attributes, TbMeshPrimitive *primitive) {
  primitive->normals = read_cosmetic(gltf, attributes, "NORMAL", primitive->vertex_count, 3);
  if (!primitive->normals) return;
  primitive->tangents = read_cosmetic(gltf, attributes, "TANGENT", primitive->vertex_count, 4);
  for (int i = 0; i < primitive->vertex_count; i++) {
    normalize(primitive->normals[i]);
    if (!primitive->tangents) continue;
    normalize(primitive->tangents[i]);
    primitive->tangents[i][3] = primitive->tangents[i][3] < 0 ? -1 : 1;
  }
}

static void read_paint(TbGltf *gltf, const TbValue *attributes, TbMeshPrimitive *primitive) {
  int count = primitive->vertex_count;
  for (int set = 0; set < TB_UV_SETS; set++) {
    char name[32];
    snprintf(name, sizeof name, "TEXCOORD_%d", gltf->uv_sets.items[primitive->material].sources[set]);
    primitive->uvs[set] = read_cosmetic(gltf, attributes, name, count, 2);
  }
  primitive->colors = tb_gltf_decode_kept(gltf, tb_gltf_member(gltf, attributes, "COLOR_0"),
                                          (TbGltfShape){count, 4, .is_color = true, .is_cosmetic = true});
  if (!primitive->colors) return;
  gltf->model->is_painted = true;
  for (int i = 0; i < count; i++)
    for (int k = 0; k < 4; k++) primitive->colors[i][k] = (float)tb_clamp(primitive->colors[i][k], 0, 1);
}

static void read_targets(TbGltf *gltf, const TbValue *json, int target_count, TbMeshPrimitive *primitive) {
  size_t size = target_count * sizeof(TbMorphTarget);
  if (target_count == 0 || !tb_gltf_spend(gltf, (double)size)) return;
  TbMorphTarget *target = primitive->targets = tb_model_data_keep(gltf->model, tb_alloc(size), 0);
  const TbValue *targets = tb_gltf_list(gltf, json, "targets");
  int count = primitive->vertex_count;
  tb_json_each (shifts, targets) {
    target->positions = read_positions(gltf, shifts, count);
    if (primitive->normals) target->normals = read_cosmetic(gltf, shifts, "NORMAL", count, 3);
    if (primitive->tangents) target->tangents = read_cosmetic(gltf, shifts, "TANGENT", count, 3);
    if (tb_gltf_member(gltf, shifts, "COLOR_0") || tb_gltf_member(gltf, shifts, "TEXCOORD_0"))
      tb_gltf_omit(gltf, "morphing of colours or texture coordinates");
    target++;
  }
}

static void read_primitive(TbGltf *gltf, const TbValue *json, int target_count) {
  Outline outline = outline_of(gltf, json);
  TbGltfItem *material = tb_gltf_item(gltf, TB_GLTF_MATERIALS, tb_gltf_member(gltf, json, "material"));
  if (outline.triangles == 0 || gltf->has_failed) return;
  TbMeshPrimitive primitive = {.material = tb_gltf_read_material(gltf, material),
                               .vertex_count = outline.vertices,
                               .positions = read_positions(gltf, outline.attributes, outline.vertices)};
  read_indices(gltf, outline, &primitive);
  read_directions(gltf, outline.attributes, &primitive);
  read_paint(gltf, outline.attributes, &primitive);
  tb_gltf_read_influences(gltf, outline.attributes, &primitive);
  read_targets(gltf, json, target_count, &primitive);
  tb_array_push(&gltf->model->primitives, primitive);
}

static int count_targets(TbGltf *gltf, const TbValue *primitives) {
  int most = 0;
  tb_json_each (primitive, primitives) {
    int count = cJSON_GetArraySize(tb_gltf_list(gltf, primitive, "targets"));
    if (count > TB_MAX_MORPH_TARGETS)
      tb_gltf_refuse(gltf, primitive, "has %d morph targets, and the limit is %d; export fewer shape keys",
                     count, TB_MAX_MORPH_TARGETS);
    if (count > most) most = count;
  }
  return gltf->has_failed ? 0 : most;
}

// Exporters agree on this place, which the specification only notes.
static void name_targets(TbGltf *gltf, const TbValue *json, TbNodeMesh *mesh) {
  if (mesh->target_count == 0) return;
  const TbValue *names = tb_json_member(tb_gltf_member(gltf, json, "extras"), "targetNames");
  mesh->target_names = tb_model_data_keep(gltf->model, tb_alloc(mesh->target_count * sizeof(char *)), 0);
  for (int i = 0; i < mesh->target_count; i++)
    mesh->target_names[i] = tb_gltf_name(gltf, cJSON_GetArrayItem(names, i), "target", i);
  TbMap by_name = {0};
  tb_gltf_tell_apart(gltf, mesh->target_names, mesh->target_count, sizeof(char *), &by_name);
  tb_map_free(&by_name);
}

int tb_gltf_read_mesh(TbGltf *gltf, TbGltfItem *item) {
  TbModelData *model = gltf->model;
  if (item->slot != TB_NONE) return item->slot;
  const TbValue *primitives = tb_gltf_list(gltf, item->json, "primitives");
  TbNodeMesh mesh = {.primitives.first = model->primitives.count,
                     .target_count = count_targets(gltf, primitives)};
  tb_json_each (primitive, primitives) read_primitive(gltf, primitive, mesh.target_count);
  mesh.primitives.count = model->primitives.count - mesh.primitives.first;
  name_targets(gltf, item->json, &mesh);
  if (gltf->has_failed) return TB_NONE;
  tb_array_push(&model->meshes, mesh);
  return item->slot = model->meshes.count - 1;
}
