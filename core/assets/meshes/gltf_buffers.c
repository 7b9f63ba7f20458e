// URIs, buffers and buffer views.
#include "assets/meshes/gltf.h"

#include "assets/packed.h"
#include "base/file.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>

// Takes a byte from a URI.
static char unescape(const char **uri) {
  const char *at = (*uri)++;
  if (*at != '%' || !isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2])) return *at;
  *uri += 2;
  return (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
}

bool tb_gltf_is_data_uri(const char *uri) { return strncmp(uri, "data:", strlen("data:")) == 0; }

bool tb_gltf_decode_data_uri(TbGltf *gltf, const TbValue *uri, TbText *bytes) {
  const char *data = strchr(uri->valuestring, ','), *base64 = strstr(uri->valuestring, ";base64,");
  if (!data) return tb_gltf_reject(gltf, uri, "is a data URI with no data");
  if (!base64 || base64 > data) {
    for (data++; *data;) tb_array_push(bytes, unescape(&data));
    return true;
  }
  TbText why = {0};
  if (!tb_decode_base64(data + 1, bytes, &why)) tb_gltf_reject(gltf, uri, "%s", tb_text_get(&why));
  tb_array_free(&why);
  return !gltf->has_failed;
}

// Some exporters on Windows write backslashes.
char *tb_gltf_path(const TbGltf *gltf, const char *uri) {
  const char *own = gltf->job->path, *slash = strrchr(own, '/');
  bool is_beside = slash && *uri != '/' && !strstr(uri, "://");
  TbText path = {0};
  tb_text_append(&path, "%.*s", is_beside ? (int)(slash + 1 - own) : 0, own);
  while (*uri) {
    char letter = unescape(&uri);
    tb_array_push(&path, letter == '\\' ? '/' : letter);
  }
  tb_array_push(&path, '\0');
  return path.items;
}

static void read_file(TbGltf *gltf, const char *uri, int length, TbText *bytes) {
  const TbMeshImport *job = gltf->job;
  TbText why = {0};
  char *path = tb_gltf_path(gltf, uri), *file = NULL;
  if (tb_path_check_optional(job->root, path, &why)) {
    tb_array_push(job->parts, tb_copy_text(path));
    file = tb_path_resolve_within(job->root, path, &why);
  }
  if (!file)
    tb_gltf_refuse(gltf, NULL, "its buffer cannot be read: %s", tb_text_get(&why));
  else if (!tb_file_read(file, bytes, &why))
    tb_gltf_refuse(gltf, NULL, "its buffer \"%s\" %s", path, tb_text_get(&why));
  else if (bytes->count < length)
    tb_gltf_refuse(gltf, NULL, "its buffer \"%s\" is cut short, at %d of %d bytes; copy or export it again",
                   path, bytes->count, length);
  free(file);
  free(path);
  tb_array_free(&why);
}

static TbGltfBytes load_buffer(TbGltf *gltf, TbGltfItem *buffer) {
  int length = tb_gltf_whole(gltf, tb_gltf_required(gltf, buffer->json, "byteLength"), 0);
  const TbValue *member = tb_gltf_member(gltf, buffer->json, "uri");
  if (!member) {
    if (buffer != gltf->lists[TB_GLTF_BUFFERS].items || !gltf->binary_chunk.items)
      tb_gltf_reject(gltf, buffer->json, "has no \"uri\", and is not the binary part of a GLB");
    return gltf->binary_chunk;
  }
  const char *uri = tb_gltf_text(gltf, buffer->json, "uri", NULL);
  if (!uri) return (TbGltfBytes){0};
  if (buffer->slot == TB_NONE) {
    TbText bytes = {0};
    if (tb_gltf_is_data_uri(uri))
      tb_gltf_decode_data_uri(gltf, member, &bytes);
    else
      read_file(gltf, uri, length, &bytes);
    tb_gltf_spend(gltf, bytes.count);
    buffer->slot = gltf->buffers.count;
    tb_array_push(&gltf->buffers, bytes);
  }
  const TbText *bytes = &gltf->buffers.items[buffer->slot];
  return (TbGltfBytes){(const uint8_t *)bytes->items, bytes->count};
}

TbGltfBytes tb_gltf_view(TbGltf *gltf, const TbValue *view) {
  TbGltfItem *buffer = tb_gltf_item(gltf, TB_GLTF_BUFFERS, tb_gltf_required(gltf, view, "buffer"));
  int offset = tb_gltf_whole(gltf, tb_gltf_member(gltf, view, "byteOffset"), 0);
  int length = tb_gltf_whole(gltf, tb_gltf_required(gltf, view, "byteLength"), 0);
  if (!buffer) return (TbGltfBytes){0};
  TbGltfBytes bytes = load_buffer(gltf, buffer);
  if (length == 0)
    tb_gltf_reject(gltf, view, "is empty");
  else if (length > bytes.count - offset)
    tb_gltf_reject(gltf, view, "ends at byte %.0f, but its buffer is cut short at %d",
                   (double)offset + length, bytes.count);
  return gltf->has_failed ? (TbGltfBytes){0} : (TbGltfBytes){bytes.items + offset, length};
}
