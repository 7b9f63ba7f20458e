// A glTF's container, version and extensions, and the order in which its parts are read.
#include "assets/meshes/gltf.h"

#include "base/encoding.h"
#include "base/file.h"
#include "base/json_source.h"
#include "base/path.h"
#include "platform/locale.h"

#include <string.h>

enum { HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, MOST_NAMED = 100 };

static const char *const EXTENSIONS[] = {"KHR_materials_emissive_strength", "KHR_materials_unlit",
                                         "KHR_mesh_quantization", "KHR_texture_transform"};

static bool refuse_short(TbGltf *gltf, int size, double whole) {
  return tb_gltf_refuse(gltf, NULL, "it is cut short, at %d of %.0f bytes; copy or export it again", size,
                        whole);
}

// A GLB has its magic, version and length, and then chunks, each with a length and a type.
static bool split_glb(TbGltf *gltf, const TbText *file, TbText *json) {
  const uint8_t *bytes = (const uint8_t *)file->items;
  if (file->count < HEADER_SIZE)
    return tb_gltf_refuse(gltf, NULL, "it is cut short, within its header; copy or export it again");
  uint32_t version = tb_gltf_unsigned(bytes + 4, 4), length = tb_gltf_unsigned(bytes + 8, 4);
  if (version != 2)
    return tb_gltf_refuse(gltf, NULL, "it is a GLB of version %u; export it as glTF 2.0", version);
  if (length > (uint32_t)file->count) return refuse_short(gltf, file->count, length);
  for (uint32_t at = HEADER_SIZE, size; at + CHUNK_HEADER_SIZE <= length && !gltf->binary_chunk.items;
       at += size) {
    const uint8_t *type = bytes + at + 4;
    size = tb_gltf_unsigned(bytes + at, 4);
    at += CHUNK_HEADER_SIZE;
    if (size > length - at) return refuse_short(gltf, (int)length, (double)at + size);
    if (memcmp(type, "JSON", 4) == 0 && !json->items) *json = (TbText){file->items + at, (int)size, 0};
    if (memcmp(type, "BIN", 4) == 0) gltf->binary_chunk = (TbGltfBytes){bytes + at, (int)size};
  }
  return json->items || tb_gltf_reject(gltf, NULL, "it is a GLB with no JSON");
}

static bool explain_syntax(TbGltf *gltf, const TbText *text, const char *stop) {
  const char *start = text->items + strspn(text->items, " \t\n"), *end = text->items + text->count;
  while (end > start && strchr(" \t\n", end[-1])) end--;
  if (start >= end) return tb_gltf_refuse(gltf, NULL, "it is empty; copy or export it again");
  if (strncmp(start, "version https://git-lfs", strlen("version https://git-lfs")) == 0)
    return tb_gltf_refuse(gltf, NULL, "it is only a pointer that Git LFS left; run `git lfs pull`");
  if (*start != '{')
    return tb_gltf_refuse(gltf, NULL, "it is neither a GLB nor glTF's JSON; export it as glTF 2.0");
  if (end[-1] != '}' || stop >= end)
    return tb_gltf_refuse(gltf, NULL, "it is cut short, at line %d of its JSON; copy or export it again",
                          tb_text_line_at(text, end));
  return tb_gltf_reject(gltf, NULL, "its JSON is not valid at line %d", tb_text_line_at(text, stop));
}

// Not as strictly as a scene, since exporters repeat keys and write names in old encodings.
static bool parse(TbGltf *gltf, TbText bytes) {
  int values = 0;
  tb_array_each (byte, &bytes) values += *byte == ',' || *byte == '[' || *byte == '{';
  if (values >= TB_MAX_JSON_VALUES)
    return tb_gltf_refuse(gltf, NULL, "its JSON is over the limit of %d values", TB_MAX_JSON_VALUES);
  TbText text = {.items = tb_alloc((size_t)bytes.count + bytes.count / 2 + 1)};
  text.count = tb_text_decode(bytes.items, bytes.count, text.items);
  const char *stop = text.items;
  TbLocale *locale = tb_locale_suspend();
  gltf->document = cJSON_ParseWithLengthOpts(text.items, (size_t)text.count + 1, &stop, false);
  tb_locale_resume(locale);
  bool is_parsed = cJSON_IsObject(gltf->document) || explain_syntax(gltf, &text, stop);
  free(text.items);
  return is_parsed;
}

static bool open_document(TbGltf *gltf, TbText *file) {
  const TbMeshImport *job = gltf->job;
  char *resolved = tb_path_resolve_within(job->root, job->path, job->why);
  bool is_read = resolved && tb_file_read(resolved, file, job->why);
  free(resolved);
  if (!is_read) return false;
  if (strncmp(file->items, "glTF", 4) != 0) return parse(gltf, *file);
  TbText json = {0};
  return split_glb(gltf, file, &json) && parse(gltf, json);
}

static void check_version(TbGltf *gltf) {
  const TbValue *asset = tb_gltf_required(gltf, gltf->document, "asset");
  const char *version = tb_gltf_text(gltf, asset, "version", "2.0");
  const char *least = tb_gltf_text(gltf, asset, "minVersion", "2.0");
  if (strtol(version, NULL, 10) != 2)
    tb_gltf_refuse(gltf, NULL, "it is glTF %.20s; export it as glTF 2.0", version);
  if (strcmp(least, "2.0") > 0)
    tb_gltf_refuse(gltf, NULL, "it needs glTF %.20s; export it as glTF 2.0", least);
}

static bool is_known(const char *extension) {
  for (int i = 0; i < TB_COUNT(EXTENSIONS); i++)
    if (strcmp(extension, EXTENSIONS[i]) == 0) return true;
  return false;
}

// Blender lists its lights as required, but they are no more a part of a mesh than its cameras are.
static void check_extensions(TbGltf *gltf, const char *key, bool are_required, TbMap *named) {
  const TbValue *list = tb_gltf_list(gltf, gltf->document, key);
  tb_json_each (item, list) {
    const char *name = cJSON_GetStringValue(item);
    if (!name || is_known(name) || tb_map_get_name(named, name) != TB_NONE) continue;
    if (are_required && strcmp(name, "KHR_lights_punctual") != 0)
      tb_gltf_refuse(gltf, NULL, "it needs the extension %.80s, which Tumble lacks; export it without that",
                     name);
    if (named->count == MOST_NAMED) continue;
    tb_map_put_name(named, name, 0);
    tb_text_append(&gltf->omissions, "%sthe extension %.80s", gltf->omissions.count > 0 ? ", " : "", name);
  }
}

static void read_document(TbGltf *gltf) {
  TbMap named = {0};
  check_version(gltf);
  check_extensions(gltf, "extensionsRequired", true, &named);
  check_extensions(gltf, "extensionsUsed", false, &named);
  tb_map_free(&named);
  tb_gltf_index_lists(gltf);
  tb_gltf_read_nodes(gltf);
  tb_gltf_read_clips(gltf);
  tb_mesh_warn_of_omissions(gltf->job, &gltf->omissions);
}

bool tb_gltf_read(const TbMeshImport *job) {
  TbGltf gltf = {.job = job, .model = job->model, .blank_material = TB_NONE};
  TbText file = {0};
  bool is_open = open_document(&gltf, &file);
  if (is_open) read_document(&gltf);
  for (int i = 0; i < TB_GLTF_LISTS; i++) tb_array_free(&gltf.lists[i]);
  tb_array_each (buffer, &gltf.buffers) tb_array_free(buffer);
  tb_array_free(&gltf.buffers);
  tb_array_free(&gltf.uv_sets);
  tb_array_free(&gltf.omissions);
  tb_array_free(&file);
  tb_value_free(gltf.document);
  return is_open && !gltf.has_failed;
}
