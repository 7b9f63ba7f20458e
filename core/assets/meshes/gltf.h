// A glTF 2.0 file as it is read. Only what its default scene uses is looked at.
//
// The first fault is kept. From then on every getter gives its default, TB_NONE or NULL, so a reader checks
// for failure only before it uses an index or an array.
#pragma once

#include "assets/meshes/import.h"
#include "base/json.h"

// The lists at the top of the file.
typedef enum TbGltfList {
  TB_GLTF_ACCESSORS,
  TB_GLTF_BUFFERS,
  TB_GLTF_VIEWS,
  TB_GLTF_IMAGES,
  TB_GLTF_MATERIALS,
  TB_GLTF_MESHES,
  TB_GLTF_NODES,
  TB_GLTF_SAMPLERS,
  TB_GLTF_SCENES,
  TB_GLTF_SKINS,
  TB_GLTF_TEXTURES,
  TB_GLTF_LISTS
} TbGltfList;

typedef struct TbGltfItem {
  const TbValue *json;
  int slot; // where it is among those of its kind that have been read, or TB_NONE
} TbGltfItem;

typedef struct TbGltfBytes {
  const uint8_t *items;
  int count;
} TbGltfBytes;

// The TEXCOORD_n that fill a primitive's `uvs`, for the maps of its material.
typedef struct TbGltfUvSets {
  int sources[TB_UV_SETS];
} TbGltfUvSets;

typedef struct TbGltf {
  const TbMeshImport *job;
  TbModelData *model;
  TbValue *document;
  TB_ARRAY(TbGltfItem) lists[TB_GLTF_LISTS];
  TbGltfBytes binary_chunk; // of a GLB
  TB_ARRAY(TbText) buffers;
  TB_ARRAY(TbGltfUvSets) uv_sets; // of each of the model's materials
  int blank_material;             // for primitives that name none, or TB_NONE
  double bytes_spent;
  TbText omissions;
  bool has_failed;
} TbGltf;

// gltf_json.c. An `object` may be NULL, and then has no members.

// Says where in the file `value` is, unless it is NULL, and then what is wrong. Returns false.
bool tb_gltf_refuse(TbGltf *gltf, const TbValue *value, const char *format, ...) TB_PRINTF(3);
// The same for what breaks the specification, which only the exporter can mend.
bool tb_gltf_reject(TbGltf *gltf, const TbValue *value, const char *format, ...) TB_PRINTF(3);
// Lists a feature that cannot be shown, once.
void tb_gltf_omit(TbGltf *gltf, const char *feature);
// Counts memory against the limit, before it is taken. False once the file has failed.
bool tb_gltf_spend(TbGltf *gltf, double bytes);

const TbValue *tb_gltf_member(TbGltf *gltf, const TbValue *object, const char *key);
const TbValue *tb_gltf_required(TbGltf *gltf, const TbValue *object, const char *key);
const TbValue *tb_gltf_list(TbGltf *gltf, const TbValue *object, const char *key);
const TbValue *tb_gltf_extension(TbGltf *gltf, const TbValue *object, const char *name);
const char *tb_gltf_text(TbGltf *gltf, const TbValue *object, const char *key, const char *otherwise);
bool tb_gltf_flag(TbGltf *gltf, const TbValue *object, const char *key);
double tb_gltf_number(TbGltf *gltf, const TbValue *object, const char *key, double otherwise);
// False, with `numbers` as they were, if there is no such member.
bool tb_gltf_numbers(TbGltf *gltf, const TbValue *object, const char *key, double *numbers, int count);
// From 0 to INT_MAX.
int tb_gltf_whole(TbGltf *gltf, const TbValue *value, int otherwise);
// The item that an index refers to. NULL if `index` is.
TbGltfItem *tb_gltf_item(TbGltf *gltf, TbGltfList list, const TbValue *index);
// The JSON of the item that a member refers to, or NULL.
const TbValue *tb_gltf_follow(TbGltf *gltf, const TbValue *object, const char *key, TbGltfList list);
void tb_gltf_index_lists(TbGltf *gltf);
// The model's copy of a name, or else `kind` and `index`.
char *tb_gltf_name(TbGltf *gltf, const TbValue *name, const char *kind, int index);
// Renames the repeats among `count` names that lie `stride` bytes apart, and gives `by_name` the index of
// each.
void tb_gltf_tell_apart(TbGltf *gltf, char **first, int count, size_t stride, TbMap *by_name);

// gltf_buffers.c

bool tb_gltf_is_data_uri(const char *uri);
bool tb_gltf_decode_data_uri(TbGltf *gltf, const TbValue *uri, TbText *bytes);
// In the game's folder. The caller frees it.
char *tb_gltf_path(const TbGltf *gltf, const char *uri);
// `items` is NULL on failure.
TbGltfBytes tb_gltf_view(TbGltf *gltf, const TbValue *view);
// A little-endian number of 1, 2 or 4 bytes.
static inline uint32_t tb_gltf_unsigned(const uint8_t *bytes, int size) {
  uint32_t number = 0;
  for (int i = 0; i < size; i++) number |= (uint32_t)bytes[i] << 8 * i;
  return number;
}

// gltf_accessors.c

// What an accessor must hold.
typedef struct TbGltfShape {
  int count, width;
  bool is_color;    // it may lack its alpha
  bool is_cosmetic; // numbers that are not finite become 0, as exporters write them for faces with no area
} TbGltfShape;

// 0 if `index` is NULL.
int tb_gltf_count(TbGltf *gltf, const TbValue *index);
// An accessor's elements as floats, whatever they are stored as, or NULL if `index` is. The caller frees
// them.
void *tb_gltf_decode(TbGltf *gltf, const TbValue *index, TbGltfShape shape);
// The same, but the model owns them.
void *tb_gltf_decode_kept(TbGltf *gltf, const TbValue *index, TbGltfShape shape);

// The readers of each part. Those that take an item read it once, and return its index in the model, or
// TB_NONE.

// A NULL item stands for no material.
int tb_gltf_read_material(TbGltf *gltf, TbGltfItem *item);
// From the JSON alone.
void tb_gltf_measure_mesh(TbGltf *gltf, const TbValue *mesh, double *triangles, double *vertices);
int tb_gltf_read_mesh(TbGltf *gltf, TbGltfItem *item);
void tb_gltf_read_influences(TbGltf *gltf, const TbValue *attributes, TbMeshPrimitive *primitive);
// Gives a node that has a mesh its skin. Every joint must have its slot.
void tb_gltf_bind_skin(TbGltf *gltf, TbModelNode *node, TbGltfItem *item);
void tb_gltf_read_nodes(TbGltf *gltf);
void tb_gltf_read_clips(TbGltf *gltf);

// From sixteen numbers, by columns.
static inline TbAffine tb_gltf_affine(const double m[16]) {
  return (TbAffine){{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

static inline TbQuat tb_gltf_rotation(double x, double y, double z, double w) {
  double length = sqrt(x * x + y * y + z * z + w * w);
  return length > 1e-30 ? (TbQuat){x / length, y / length, z / length, w / length} : TB_NO_ROTATION;
}
