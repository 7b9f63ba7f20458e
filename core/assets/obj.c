#include "assets/obj.h"

#include "base/hash.h"
#include "base/path.h"

#include <inttypes.h>
#include <string.h>

// assimp takes time by the square of a face's corners and of the groups, and over a kilobyte for each
// `usemtl`.
enum { MOST_CORNERS = 10000, MOST_GROUPS_KEPT = 1000, MOST_USES = 50000, MOST_VERTEX_WORDS = 7 };

typedef struct Import {
  TbObj *obj;
  TbStatements reader;
  const char *root;
  TbPaths *parts;
  TbMap libraries; // whether each was read, by its path in `parts`
  bool has_library, has_colors;
  TbText missing_library, omissions;
} Import;

// Takes the path.
static bool read_library(Import *import, char *path, TbText *why) {
  int known = tb_map_get_name(&import->libraries, path);
  if (known != TB_NONE || !tb_path_check_optional(import->root, path, why)) {
    free(path);
    return known == true;
  }
  tb_array_push(import->parts, path);
  TbStatements reader;
  bool is_read = tb_statements_open(&reader, import->root, path, why);
  tb_map_put_name(&import->libraries, path, is_read);
  if (!is_read) return false;
  tb_mtls_read(&import->obj->materials, &reader, &import->omissions);
  tb_statements_close(&reader);
  return import->has_library = true;
}

// Spaces part the names of several files, but exporters also write one name that has spaces.
static char *end_of_library_name(char *names) {
  for (char *end = names; *(end += strcspn(end, " \t")); end++) {
    char ending[sizeof ".mtl"] = "";
    if (end - names >= 4) memcpy(ending, end - 4, 4);
    if (tb_names_match(ending, ".mtl")) return end;
  }
  return names + strlen(names);
}

// An OBJ and its MTL are often renamed together, which leaves the old name inside.
static bool read_namesake(Import *import) {
  TbText path = {0}, why = {0};
  tb_text_append(&path, "%.*smtl", (int)(strlen(import->reader.path) - strlen("obj")), import->reader.path);
  bool is_read = read_library(import, path.items, &why);
  tb_array_free(&why);
  return is_read;
}

static void read_libraries(Import *import) {
  for (char *name = import->reader.rest, *next; *name && *name != '#'; name = next) {
    char *end = end_of_library_name(name);
    next = end + strspn(end, " \t");
    *end = '\0';
    TbText why = {0};
    bool is_read =
        read_library(import, tb_statement_path(&import->reader, name), &why) || read_namesake(import);
    if (!is_read && import->missing_library.count == 0)
      tb_text_append(&import->missing_library, "%s", tb_text_get(&why));
    tb_array_free(&why);
  }
}

static int count_words(TbStatements *reader) {
  int count = 0;
  while (tb_statement_word(reader)) count++;
  return count;
}

static bool is_vertex_data(const TbStatements *reader) {
  return tb_statement_is(reader, "v") || tb_statement_is(reader, "vt") || tb_statement_is(reader, "vn");
}

// The first pass.
static bool survey(Import *import, TbText *why) {
  TbStatements *reader = &import->reader;
  int triangles = 0, positions = 0, uvs = 0, normals = 0, uses = 0;
  while (tb_statements_next(reader)) {
    if (tb_statement_is(reader, "v")) {
      int count = count_words(reader);
      if (count < 3 || count == 5 || count > MOST_VERTEX_WORDS)
        return tb_text_refuse(why, "the vertex at line %d needs x, y and z, and may add r, g and b",
                              reader->line);
      import->has_colors |= count >= 6;
      positions++;
    } else if (tb_statement_is(reader, "f")) {
      int corners = count_words(reader);
      if (corners > MOST_CORNERS)
        return tb_text_refuse(why, "the face at line %d is over the limit of %d corners; export triangles",
                              reader->line, MOST_CORNERS);
      triangles += corners > 2 ? corners - 2 : 0;
    } else if (tb_statement_is(reader, "mtllib")) {
      read_libraries(import);
    } else if (tb_statement_is(reader, "usemtl") && ++uses > MOST_USES) {
      return tb_text_refuse(why, "it has over %d usemtl lines; join its faces by material", MOST_USES);
    }
    uvs += tb_statement_is(reader, "vt");
    normals += tb_statement_is(reader, "vn");
    int most = positions > uvs ? positions : uvs;
    if (!tb_mesh_is_within_limits(triangles, most > normals ? most : normals, why)) return false;
  }
  return triangles > 0 || tb_text_refuse(why, "it has no faces; export it with them");
}

// Formatting each word would take longer than all of assimp's work.
static void append(TbText *text, const char *more) {
  int length = (int)strlen(more);
  tb_array_reserve(text, text->count + length + 1);
  memcpy(text->items + text->count, more, length + 1);
  text->count += length;
}

// Returns how many there were.
static int copy_words(TbStatements *reader, int most, TbText *geometry) {
  int count = 0;
  for (const char *word; count < most && (word = tb_statement_word(reader)); count++) {
    int sign = *word == '-' || *word == '+';
    append(geometry, *word == '-' ? " -" : " ");
    if (word[sign] == '.') append(geometry, "0");
    append(geometry, word + sign);
  }
  return count;
}

// A fourth number is a weight, which only curves use, and a seventh is alpha. If any vertex has a colour,
// assimp needs one for each.
static void copy_vertex_data(Import *import) {
  TbText *geometry = &import->obj->geometry;
  bool is_position = tb_statement_is(&import->reader, "v"), is_uv = tb_statement_is(&import->reader, "vt");
  append(geometry, is_position ? "\nv" : is_uv ? "\nvt" : "\nvn");
  if (copy_words(&import->reader, is_uv ? 2 : 3, geometry) == 1 && is_uv) append(geometry, " 0");
  int end = geometry->count;
  if (!is_position || !import->has_colors || copy_words(&import->reader, 3, geometry) == 3) return;
  tb_text_truncate(geometry, end);
  append(geometry, " 1 1 1");
}

static void copy_face(Import *import) {
  TbText *geometry = &import->obj->geometry;
  int start = geometry->count;
  append(geometry, "\nf");
  if (copy_words(&import->reader, MOST_CORNERS, geometry) < 3) tb_text_truncate(geometry, start);
}

// Blender calls no material "(null)".
static int material_named(Import *import, const char *name) {
  TbMtls *materials = &import->obj->materials;
  int index = tb_map_get_name(&materials->by_name, name);
  if (index != TB_NONE) return index;
  if (import->has_library && import->missing_library.count == 0 && strcmp(name, "(null)") != 0)
    tb_statement_omit(&import->reader, "a material that no MTL file defines", &import->omissions);
  index = tb_mtls_add(materials, name);
  materials->all.items[index].is_blank = !import->has_library;
  return index;
}

// The second pass. Groups matter only to the order of the triangles.
static void copy_geometry(Import *import) {
  TbStatements *reader = &import->reader;
  TbText *geometry = &import->obj->geometry;
  append(geometry, "# Shorter files are not read.\nusemtl 0");
  for (int groups = 0; tb_statements_next(reader);) {
    if (is_vertex_data(reader))
      copy_vertex_data(import);
    else if (tb_statement_is(reader, "f"))
      copy_face(import);
    else if (tb_statement_is(reader, "usemtl"))
      tb_text_append(geometry, "\nusemtl %d", material_named(import, reader->rest));
    else if ((tb_statement_is(reader, "o") || tb_statement_is(reader, "g")) && groups++ < MOST_GROUPS_KEPT)
      tb_text_append(geometry, "\n%s %" PRIx64, reader->keyword, tb_hash_text(0, reader->rest));
    else if (tb_statement_is(reader, "l"))
      tb_statement_omit(reader, "lines (l)", &import->omissions);
    else if (tb_statement_is(reader, "p"))
      tb_statement_omit(reader, "points (p)", &import->omissions);
    else if (tb_statement_is(reader, "curv") || tb_statement_is(reader, "surf"))
      tb_statement_omit(reader, "free-form curves and surfaces (curv, surf)", &import->omissions);
  }
  append(geometry, "\n");
}

static void warn(const Import *import, TbText *warning) {
  if (import->missing_library.count > 0)
    tb_text_append(warning, "it is drawn without its materials: %s", import->missing_library.items);
  if (import->omissions.count > 0)
    tb_text_append(warning, "%sit is drawn without what Tumble cannot show: %s",
                   warning->count > 0 ? "; " : "", import->omissions.items);
}

bool tb_obj_read(TbObj *obj, const char *root, const char *path, TbPaths *parts, TbText *warning,
                 TbText *why) {
  Import import = {.obj = obj, .root = root, .parts = parts};
  if (!tb_statements_open(&import.reader, root, path, why)) return false;
  tb_mtls_add(&obj->materials, "");
  obj->materials.all.items[0].is_blank = true;
  bool is_sound = survey(&import, why);
  if (is_sound) {
    tb_statements_rewind(&import.reader);
    copy_geometry(&import);
    warn(&import, warning);
    is_sound = !tb_mtls_are_too_many(&obj->materials) ||
               tb_text_refuse(why, "it is over the limit of %d materials", TB_MAX_MATERIALS);
  }
  tb_statements_close(&import.reader);
  tb_map_free(&import.libraries);
  tb_array_free(&import.missing_library);
  tb_array_free(&import.omissions);
  return is_sound;
}

void tb_obj_free(TbObj *obj) {
  tb_array_free(&obj->geometry);
  tb_mtls_free(&obj->materials);
}
