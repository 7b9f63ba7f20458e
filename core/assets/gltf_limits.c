#include "assets/gltf_limits.h"

#include "assets/mesh.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/json.h"
#include "base/maths.h"
#include "platform/locale.h"

#include <string.h>

enum { MOST_VALUES = 1 << 23, MOST_DEPTH = 1000, TRIANGLES = 4, TRIANGLE_STRIP = 5, TRIANGLE_FAN = 6 };

typedef TB_ARRAY(double) Counts;

// The value as an index into `count` items, or TB_NONE.
static int index_in(const TbValue *value, int count) {
  double index = cJSON_GetNumberValue(value);
  return index >= 0 && index < count ? (int)index : TB_NONE;
}

static double count_at(const Counts *counts, const TbValue *value) {
  int index = index_in(value, counts->count);
  return index == TB_NONE || !counts->items ? 0 : counts->items[index];
}

static double number_in(const TbValue *object, const char *key, double otherwise) {
  double number = cJSON_GetNumberValue(tb_json_member(object, key));
  return number >= 0 ? number : otherwise;
}

static void add_primitive(const TbValue *primitive, const Counts *accessors, double *triangles,
                          double *vertices) {
  double positions = count_at(accessors, tb_json_member(tb_json_member(primitive, "attributes"), "POSITION"));
  const TbValue *indices = tb_json_member(primitive, "indices");
  double corners = indices ? count_at(accessors, indices) : positions;
  double mode = number_in(primitive, "mode", TRIANGLES);
  *triangles += mode == TRIANGLE_STRIP || mode == TRIANGLE_FAN ? tb_max(0, corners - 2) : floor(corners / 3);
  *vertices += positions;
}

// A mesh counts once for each node that has it.
static bool is_small_enough(const TbValue *document, TbText *why) {
  Counts accessors = {0}, triangles = {0}, vertices = {0};
  tb_json_each (accessor, tb_json_member(document, "accessors"))
    tb_array_push(&accessors, number_in(accessor, "count", 0));
  tb_json_each (mesh, tb_json_member(document, "meshes")) {
    double own_triangles = 0, own_vertices = 0;
    tb_json_each (primitive, tb_json_member(mesh, "primitives"))
      add_primitive(primitive, &accessors, &own_triangles, &own_vertices);
    tb_array_push(&triangles, own_triangles);
    tb_array_push(&vertices, own_vertices);
  }
  double all_triangles = 0, all_vertices = 0;
  tb_json_each (node, tb_json_member(document, "nodes")) {
    all_triangles += count_at(&triangles, tb_json_member(node, "mesh"));
    all_vertices += count_at(&vertices, tb_json_member(node, "mesh"));
  }
  tb_array_free(&accessors);
  tb_array_free(&triangles);
  tb_array_free(&vertices);
  return tb_mesh_is_within_limits(all_triangles, all_vertices, why);
}

// assimp would copy a node for each way down to it, and it recurses.
static bool find_parents(const TbValue *nodes, TbInts *parents, TbText *why) {
  tb_json_each (node, nodes) tb_array_push(parents, TB_NONE);
  int parent = 0;
  tb_json_each (node, nodes) {
    tb_json_each (item, tb_json_member(node, "children")) {
      int child = index_in(item, parents->count);
      if (child == TB_NONE) continue;
      if (parents->items[child] != TB_NONE)
        return tb_text_refuse(why, "node %d is a child twice, which glTF forbids; export it again", child);
      parents->items[child] = parent;
    }
    parent++;
  }
  return true;
}

static bool is_shallow_tree(const TbValue *nodes, TbText *why) {
  TbInts parents = {0};
  bool is_sound = find_parents(nodes, &parents, why);
  for (int node = 0; is_sound && node < parents.count; node++) {
    int depth = 0;
    for (int above = node; above != TB_NONE && depth <= MOST_DEPTH; above = parents.items[above]) depth++;
    is_sound = depth <= MOST_DEPTH || tb_text_refuse(why, "its nodes nest over %d deep", MOST_DEPTH);
  }
  tb_array_free(&parents);
  return is_sound;
}

// A GLB has a header of three words, then the length and the type of its JSON, and then that.
static TbText json_within(const TbText *file) {
  enum { LENGTH_AT = 12, JSON_AT = 20 };
  if (file->count < JSON_AT || memcmp(file->items, "glTF", 4) != 0) return *file;
  uint32_t length = 0, room = (uint32_t)(file->count - JSON_AT);
  for (int i = 3; i >= 0; i--) length = length << 8 | (uint8_t)file->items[LENGTH_AT + i];
  return (TbText){file->items + JSON_AT, (int)(length < room ? length : room), 0};
}

// Not as strictly as a scene, since assimp takes a repeated key or a name in an old encoding.
static TbValue *parse(TbText text, TbText *why) {
  int commas = 0;
  tb_array_each (byte, &text) commas += *byte == ',';
  if (commas >= MOST_VALUES) {
    tb_text_append(why, "its JSON is over the limit of %d values", MOST_VALUES);
    return NULL;
  }
  const char *stop = text.items;
  TbLocale *locale = tb_locale_suspend();
  TbValue *document = cJSON_ParseWithLengthOpts(text.items, text.count, &stop, false);
  tb_locale_resume(locale);
  if (!document)
    tb_text_append(why, "cannot be read as a mesh: its JSON is not valid at line %d",
                   tb_text_line_at(&text, stop));
  return document;
}

bool tb_gltf_is_within_limits(const char *file, TbText *why) {
  TbText bytes = {0};
  TbValue *document = tb_file_read(file, &bytes, why) ? parse(json_within(&bytes), why) : NULL;
  tb_array_free(&bytes);
  bool is_within =
      document && is_small_enough(document, why) && is_shallow_tree(tb_json_member(document, "nodes"), why);
  tb_value_free(document);
  return is_within;
}
