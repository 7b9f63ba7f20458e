// Reads an input as a mesh file, and checks all that assets/model_data.h promises. An OBJ may be its own MTL
// file.
#include "fuzz.h"

#include "assets/mesh.h"

#include <string.h>
#include <unistd.h>

#define EXPECT(promise) ((promise) ? (void)0 : report_finding(#promise))

static char folder[] = "/tmp/tumble-fuzz-XXXXXX", file[sizeof folder + sizeof FIRST_FILE];

static void remove_folder(void) {
  unlink(file);
  rmdir(folder);
}

static bool is_index(int index, int count) { return index >= 0 && index < count; }

static void check_finite(const void *floats, size_t count) {
  for (size_t i = 0; floats && i < count; i++) EXPECT(isfinite(((const float *)floats)[i]));
}

static void check_primitive(const TbModelData *model, const TbMeshPrimitive *primitive, int target_count) {
  size_t count = (size_t)primitive->vertex_count;
  EXPECT(is_index(primitive->material, model->materials.count));
  EXPECT(primitive->positions && primitive->index_count > 0 && primitive->index_count % 3 == 0);
  for (int i = 0; i < primitive->index_count; i++) EXPECT(primitive->indices[i] < count);
  check_finite(primitive->positions, 3 * count);
  check_finite(primitive->normals, 3 * count);
  check_finite(primitive->tangents, 4 * count);
  check_finite(primitive->colors, 4 * count);
  for (int set = 0; set < TB_UV_SETS; set++) check_finite(primitive->uvs[set], 2 * count);
  for (int i = 0; i < target_count; i++) {
    check_finite(primitive->targets[i].positions, 3 * count);
    check_finite(primitive->targets[i].normals, 3 * count);
  }
}

static void check_influences(const TbMeshPrimitive *primitive, const TbSkin *skin) {
  for (int i = 0; i < primitive->vertex_count; i++) {
    double sum = 0;
    for (int k = 0; k < TB_MAX_INFLUENCES; k++) {
      EXPECT(primitive->influences[i].joints[k] < skin->joint_count);
      sum += k < primitive->influence_count ? primitive->influences[i].weights[k] : 0;
    }
    EXPECT(fabs(sum - 1) < 1e-5);
  }
}

static void check_node(const TbMesh *mesh, int index) {
  const TbModelData *model = mesh->model;
  const TbModelNode *node = &model->nodes.items[index];
  EXPECT(tb_model_find_node(model, node->name) == index);
  EXPECT(node->parent == TB_NONE ||
         (node->parent < index && model->nodes.items[node->parent].end >= node->end));
  EXPECT(node->end > index && node->end <= model->nodes.count);
  EXPECT(node->points.first + node->points.count <= mesh->point_count);
  EXPECT(fabs(tb_length_squared(tb_quat_axis(node->local.rotation)) + pow(node->local.rotation.w, 2) - 1) <
         1e-6);
  if (node->mesh == TB_NONE) return;
  const TbNodeMesh *own = &model->meshes.items[node->mesh];
  EXPECT(node->weights.count == own->target_count);
  for (int i = 0; i < own->primitives.count; i++) {
    const TbMeshPrimitive *primitive = &model->primitives.items[own->primitives.first + i];
    check_primitive(model, primitive, own->target_count);
    if (node->skin != TB_NONE) check_influences(primitive, &model->skins.items[node->skin]);
  }
}

static void check_clip(const TbModelData *model, const TbModelClip *clip) {
  tb_array_each (channel, &clip->channels) {
    EXPECT(is_index(channel->node, model->nodes.count) && channel->key_count > 0);
    EXPECT(channel->times[channel->key_count - 1] <= clip->duration);
    size_t values_each = channel->interpolation == TB_INTERPOLATION_CUBIC ? 3 : 1;
    check_finite(channel->values, values_each * channel->key_count * channel->width);
  }
}

static void check(const TbMesh *mesh) {
  const TbModelData *model = mesh->model;
  for (int i = 0; i < model->nodes.count; i++) check_node(mesh, i);
  tb_array_each (clip, &model->clips) check_clip(model, clip);
  tb_array_each (skin, &model->skins) {
    EXPECT(skin->joint_count <= TB_MAX_SKIN_JOINTS);
    for (int i = 0; i < skin->joint_count; i++) EXPECT(is_index(skin->joints[i], model->nodes.count));
  }
  tb_array_each (material, &model->materials) {
    for (const TbTextureMap *map = material->maps; map < material->maps + TB_MAP_KINDS; map++) {
      EXPECT(is_index(map->uv_set, TB_UV_SETS));
      EXPECT(!map->embedded || is_index((int)(map->embedded - model->images.items), model->images.count));
      check_finite(map->transform, 6);
    }
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!*file) {
    EXPECT(mkdtemp(folder) && atexit(remove_folder) == 0);
    snprintf(file, sizeof file, "%s/%s", folder, FIRST_FILE);
  }
  FILE *stream = fopen(file, "wb");
  EXPECT(stream && fwrite(data, 1, size, stream) == size && fclose(stream) == 0);
  TbPaths parts = {0};
  TbText warning = {0}, why = {0};
  TbMesh *mesh = tb_mesh_read(folder, FIRST_FILE, &parts, &warning, &why);
  EXPECT(mesh ? why.count == 0 : why.count > (int)strlen("\"" FIRST_FILE "\": "));
  if (mesh) {
    check(mesh);
    tb_mesh_free(mesh);
  }
  tb_array_each (part, &parts) free(*part);
  tb_array_free(&parts);
  tb_array_free(&warning);
  tb_array_free(&why);
  return 0;
}
