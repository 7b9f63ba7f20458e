#include "assets/mesh_finish.h"

#include "assets/image.h"
#include "base/hash.h"
#include "base/maths.h"

#include <assimp/GltfMaterial.h>

#include <ctype.h>

#define BASE_TEXTURE(key) key, aiTextureType_DIFFUSE, 0

enum { GLTF_NEAREST = 9728 };

// Each of assimp's AI_MATKEY macros stands for the three arguments after the first.
static const struct aiMaterialProperty *find(const struct aiMaterial *material, const char *key,
                                             unsigned semantic, unsigned index) {
  for (unsigned i = 0; i < material->mNumProperties; i++) {
    const struct aiMaterialProperty *property = material->mProperties[i];
    if (property->mSemantic == semantic && property->mIndex == index && strcmp(property->mKey.data, key) == 0)
      return property;
  }
  return NULL;
}

// A text follows its length.
static const char *text_of(const struct aiMaterialProperty *property) {
  return property && property->mType == aiPTI_String ? property->mData + sizeof(uint32_t) : "";
}

// Leaves `value` as it is if there is no such property.
static void copy(const struct aiMaterialProperty *property, void *value, size_t size) {
  if (property && property->mDataLength >= size) memcpy(value, property->mData, size);
}

// glTF's colours are linear, and OBJ's are as a screen shows them.
static double to_srgb(const TbMeshSource *source, double level) {
  level = tb_clamp(level, 0, 1);
  if (source->obj_materials) return level;
  return level <= 0.0031308 ? 12.92 * level : 1.055 * pow(level, 1 / 2.4) - 0.055;
}

// glTF names a file by a URI, though some exporters on Windows write backslashes.
static char *path_beside(const TbMeshSource *source, const char *name) {
  TbText path = {0};
  const char *slash = strrchr(source->path, '/');
  if (slash && *name != '/') tb_text_append(&path, "%.*s/", (int)(slash - source->path), source->path);
  for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
    bool is_escape = *c == '%' && isxdigit(c[1]) && isxdigit(c[2]);
    int letter = is_escape ? (int)strtol((char[]){(char)c[1], (char)c[2], 0}, NULL, 16) : *c;
    tb_text_append(&path, "%c", letter == '\\' ? '/' : letter);
    if (is_escape) c += 2;
  }
  return path.items;
}

static TbWrap wrap_of(const struct aiMaterialProperty *property) {
  int mode = aiTextureMapMode_Wrap;
  copy(property, &mode, sizeof mode);
  if (mode == aiTextureMapMode_Mirror) return TB_WRAP_MIRROR;
  return mode == aiTextureMapMode_Clamp ? TB_WRAP_CLAMP : TB_WRAP_REPEAT;
}

// assimp names an embedded image "*" and its index.
static void read_texture(const TbMeshSource *source, const TbFinish *finish, const struct aiMaterial *from,
                         TbMaterial *material) {
  const char *name = text_of(find(from, BASE_TEXTURE(_AI_MATKEY_TEXTURE_BASE)));
  long index = *name == '*' ? strtol(name + 1, NULL, 10) : -1;
  if (index >= 0 && index < finish->images.count)
    material->embedded = &finish->images.items[index];
  else if (*name)
    material->image_path = path_beside(source, name);
  int filter = 0;
  copy(find(from, BASE_TEXTURE(_AI_MATKEY_GLTF_MAPPINGFILTER_MAG_BASE)), &filter, sizeof filter);
  material->is_pixelated = filter == GLTF_NEAREST;
  material->wrap[0] = wrap_of(find(from, BASE_TEXTURE(_AI_MATKEY_MAPPINGMODE_U_BASE)));
  material->wrap[1] = wrap_of(find(from, BASE_TEXTURE(_AI_MATKEY_MAPPINGMODE_V_BASE)));
}

// What a material does to each corner of its part.
typedef struct Paint {
  float color[4];
  unsigned uv_set;
  float uv_scale[2], uv_offset[2]; // with v up from the image's bottom
} Paint;

static void read_gltf_material(const TbMeshSource *source, const TbFinish *finish,
                               const struct aiMaterial *from, TbMaterial *material, Paint *paint) {
  float *color = paint->color;
  read_texture(source, finish, from, material);
  copy(find(from, BASE_TEXTURE(_AI_MATKEY_UVWSRC_BASE)), &paint->uv_set, sizeof paint->uv_set);
  copy(find(from, AI_MATKEY_COLOR_DIFFUSE), color, 3 * sizeof *color);
  copy(find(from, AI_MATKEY_OPACITY), &color[3], sizeof *color);
  copy(find(from, AI_MATKEY_COLOR_EMISSIVE), material->emission, sizeof material->emission);
  // The factor of an emissive texture, which is not read, would light the whole surface.
  bool has_mask = find(from, _AI_MATKEY_TEXTURE_BASE, aiTextureType_EMISSIVE, 0);
  for (int i = 0; i < 3; i++) material->emission[i] = has_mask ? 0 : to_srgb(source, material->emission[i]);
  material->cutoff = 0.5f;
  const char *mode = text_of(find(from, AI_MATKEY_GLTF_ALPHAMODE));
  copy(find(from, AI_MATKEY_GLTF_ALPHACUTOFF), &material->cutoff, sizeof material->cutoff);
  if (strcmp(mode, "MASK") != 0) material->cutoff = 0;
  material->is_blended = strcmp(mode, "BLEND") == 0;
}

static void read_obj_material(const TbMtl *from, TbMaterial *material, Paint *paint) {
  memcpy(paint->color, from->color, sizeof paint->color);
  memcpy(paint->uv_scale, from->scale, sizeof paint->uv_scale);
  memcpy(paint->uv_offset, from->offset, sizeof paint->uv_offset);
  for (int i = 0; i < 3; i++) material->emission[i] = (float)tb_clamp(from->emission[i], 0, 1);
  material->image_path = from->texture ? tb_copy_text(from->texture) : NULL;
  material->wrap[0] = material->wrap[1] = from->is_clamped ? TB_WRAP_CLAMP : TB_WRAP_REPEAT;
  material->cutoff = 0.5f;
  material->is_blended = from->color[3] < 1;
}

// Returns whether the part has one. For a glTF's faces that have none, assimp makes up its last.
static bool read_material(const TbMeshSource *source, const TbFinish *finish, int index, TbMaterial *material,
                          Paint *paint) {
  const TbMtl *mtl = source->obj_materials ? &source->obj_materials->all.items[index] : NULL;
  if (mtl ? mtl->is_blank : index == (int)source->scene->mNumMaterials - 1) return false;
  if (mtl)
    read_obj_material(mtl, material, paint);
  else
    read_gltf_material(source, finish, source->scene->mMaterials[index], material, paint);
  return true;
}

static TbCorner corner_of(const TbMeshSource *source, const struct aiMesh *part, unsigned vertex,
                          const struct aiVector3D *uvs, const Paint *paint) {
  TbCorner corner = {0};
  if (part->mNormals) memcpy(corner.normal, &part->mNormals[vertex], sizeof corner.normal);
  if (uvs) {
    corner.uv[0] = uvs[vertex].x * paint->uv_scale[0] + paint->uv_offset[0];
    corner.uv[1] = 1 - (uvs[vertex].y * paint->uv_scale[1] + paint->uv_offset[1]);
  }
  float own[4] = {1, 1, 1, 1};
  if (part->mColors[0]) memcpy(own, &part->mColors[0][vertex], sizeof own);
  for (int i = 0; i < 4; i++) {
    double level = (double)own[i] * paint->color[i];
    corner.color[i] = (uint8_t)lround(255 * (i < 3 ? to_srgb(source, level) : tb_clamp(level, 0, 1)));
  }
  return corner;
}

static void add_part(const TbMeshSource *source, TbFinish *finish, const struct aiMesh *part, int index) {
  TbMaterial material = {.points.first = finish->corners.count};
  Paint paint = {.color = {1, 1, 1, 1}, .uv_scale = {1, 1}};
  finish->is_painted |= read_material(source, finish, index, &material, &paint) || part->mColors[0];
  if (material.is_blended) material.clearness = 1 - paint.color[3];

  const struct aiVector3D *uvs =
      paint.uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? part->mTextureCoords[paint.uv_set] : NULL;
  material.has_uvs = uvs;
  for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
    for (unsigned i = 0; i < 3 && face->mNumIndices == 3; i++)
      tb_array_push(&finish->corners, corner_of(source, part, face->mIndices[i], uvs, &paint));
  }
  for (int i = material.points.first; i < finish->corners.count && !material.is_blended; i++)
    finish->corners.items[i].color[3] = 255;
  material.points.count = finish->corners.count - material.points.first;
  tb_array_push(&finish->materials, material);
}

// An image that is still in its file's format has no height, and its size in bytes as its width.
static TbEmbeddedImage keep_image(const char *path, const struct aiTexture *texture, TbText *warning) {
  TbEmbeddedImage kept = {.image.path = tb_copy_text(path)};
  size_t size = texture->mHeight == 0 ? texture->mWidth : 0;
  TbText why = {0};
  if (tb_image_measure(&kept.image, size > 0 ? (void *)texture->pcData : "", (int)size, &why)) {
    kept.bytes = memcpy(tb_alloc(size), texture->pcData, size);
    kept.size = (int)size;
    kept.image.key = tb_hash_bytes(size, kept.bytes, size);
  } else if (warning->count == 0) {
    tb_text_append(warning, "an image inside it %s", tb_text_get(&why));
  }
  tb_array_free(&why);
  return kept;
}

static int compare_parts(const void *first, const void *second) {
  const TbMeshPart *a = first, *b = second;
  return a->material != b->material ? tb_compare(a->material, b->material) : tb_compare(a->order, b->order);
}

void tb_mesh_source_list_parts(TbMeshSource *source) {
  for (unsigned i = 0; i < source->scene->mNumMeshes; i++) {
    const struct aiMesh *part = source->scene->mMeshes[i];
    const char *name = text_of(find(source->scene->mMaterials[part->mMaterialIndex], AI_MATKEY_NAME));
    int material = source->obj_materials ? (int)strtol(name, NULL, 10) : (int)part->mMaterialIndex;
    tb_array_push(&source->parts, (TbMeshPart){part, material, (int)i});
  }
  tb_array_sort(&source->parts, compare_parts);
}

TbFinish *tb_finish_create(const TbMeshSource *source, TbText *warning) {
  const struct aiScene *scene = source->scene;
  TbFinish *finish = tb_alloc(sizeof *finish);
  for (unsigned i = 0; i < scene->mNumTextures; i++)
    tb_array_push(&finish->images, keep_image(source->path, scene->mTextures[i], warning));
  tb_array_each (part, &source->parts) add_part(source, finish, part->triangles, part->material);
  return finish;
}

uint64_t tb_finish_hash(uint64_t hash, const TbFinish *finish) {
  tb_array_each (material, &finish->materials)
    hash = tb_hash_bits(tb_hash_bits(hash, (uint64_t)material->points.count), material->has_uvs);
  return tb_hash_bytes(hash, finish->corners.items, finish->corners.count * sizeof(TbCorner));
}

void tb_finish_free(TbFinish *finish) {
  tb_array_each (material, &finish->materials) free(material->image_path);
  tb_array_each (kept, &finish->images) {
    free(kept->image.path);
    free(kept->bytes);
  }
  tb_array_free(&finish->corners);
  tb_array_free(&finish->materials);
  tb_array_free(&finish->images);
  free(finish);
}
