// The statements of an OBJ file. A first pass takes its vertices and materials, since a face may come before
// either.
#include "assets/meshes/obj.h"

#include "assets/meshes/triangulate.h"
#include "base/path.h"

#include <string.h>

// A concave face takes time by the square of its corners.
enum { MOST_CORNERS = 10000, MOST_EAR_TESTS = 300000000, MOST_VERTEX_NUMBERS = 7 };

typedef struct Import {
  TbObj *obj;
  TbStatements reader;
  const char *root;
  TbPaths *parts;
  TbMap libraries; // whether each was read, by its path in `parts`
  bool has_library;
  TbText missing_library, omissions;

  // Of the second pass.
  TbObjCorner passed; // how many of each kind came before this line
  int material;
  double ear_tests;
  TB_ARRAY(TbObjCorner) corners;
  TB_ARRAY(TbVec3) points;
  TbInts triangles;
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

// A fourth number is a weight, which only curves use, and a seventh is alpha.
static bool read_vertex(Import *import, TbText *why) {
  float numbers[MOST_VERTEX_NUMBERS];
  int count = tb_statement_numbers(&import->reader, numbers, MOST_VERTEX_NUMBERS);
  if (count < 3 || count == 5 || tb_statement_word(&import->reader))
    return tb_text_refuse(why,
                          "the vertex at line %d needs x, y and z, and may add r, g and b, as finite numbers",
                          import->reader.line);
  TbObjVertex vertex = {.color = {1, 1, 1}};
  memcpy(vertex.position, numbers, sizeof vertex.position);
  if (count >= 6) memcpy(vertex.color, numbers + 3, sizeof vertex.color);
  import->obj->has_colors |= count >= 6;
  tb_array_push(&import->obj->vertices, vertex);
  return true;
}

// Exporters write "nan" for a face with no area, which reads as 0.
static TbObjVector read_vector(TbStatements *reader) {
  TbObjVector vector = {0};
  tb_statement_numbers(reader, vector.items, 3);
  return vector;
}

// The first pass.
static bool survey(Import *import, TbText *why) {
  TbStatements *reader = &import->reader;
  TbObj *obj = import->obj;
  for (int triangles = 0; tb_statements_next(reader);) {
    if (tb_statement_is(reader, "v")) {
      if (!read_vertex(import, why)) return false;
    } else if (tb_statement_is(reader, "vt")) {
      tb_array_push(&obj->uvs, read_vector(reader));
    } else if (tb_statement_is(reader, "vn")) {
      tb_array_push(&obj->normals, read_vector(reader));
    } else if (tb_statement_is(reader, "f")) {
      int corners = count_words(reader);
      if (corners > MOST_CORNERS)
        return tb_text_refuse(why, "the face at line %d is over the limit of %d corners; export triangles",
                              reader->line, MOST_CORNERS);
      triangles += corners > 2 ? corners - 2 : 0;
    } else if (tb_statement_is(reader, "mtllib")) {
      read_libraries(import);
    }
    double most = tb_max(obj->vertices.count, tb_max(obj->uvs.count, obj->normals.count));
    if (!tb_mesh_is_within_limits(triangles, most, why)) return false;
  }
  return true;
}

// Takes a number and the slash after it. It counts from 1, or back from the line if it is negative.
static int take_index(char **word, int passed, int count) {
  long number = strtol(*word, word, 10);
  if (**word == '/') ++*word;
  if (number > 0 && number <= count) return (int)number - 1;
  return number < 0 && number >= -passed ? passed + (int)number : TB_NONE;
}

// A corner does without a texture coordinate or a normal that is not there.
static bool read_corner(Import *import, char *word, TbText *why) {
  const TbObj *obj = import->obj;
  char *rest = word;
  TbObjCorner corner;
  corner.vertex = take_index(&rest, import->passed.vertex, obj->vertices.count);
  corner.uv = take_index(&rest, import->passed.uv, obj->uvs.count);
  corner.normal = take_index(&rest, import->passed.normal, obj->normals.count);
  if (corner.vertex == TB_NONE || *rest)
    return tb_text_refuse(why,
                          "the face at line %d has the corner \"%.40s\", which is none of its %d vertices",
                          import->reader.line, word, obj->vertices.count);
  tb_array_push(&import->corners, corner);
  tb_array_push(&import->points, tb_widen(obj->vertices.items[corner.vertex].position));
  return true;
}

static bool read_face(Import *import, TbText *why) {
  import->corners.count = import->points.count = import->triangles.count = 0;
  for (char *word; (word = tb_statement_word(&import->reader));)
    if (!read_corner(import, word, why)) return false;
  import->ear_tests += tb_triangulate(import->points.items, import->points.count, &import->triangles);
  for (int i = 0; i < import->triangles.count; i += 3) {
    TbObjTriangle triangle = {.material = import->material};
    for (int k = 0; k < 3; k++) triangle.corners[k] = import->corners.items[import->triangles.items[i + k]];
    tb_array_push(&import->obj->triangles, triangle);
  }
  return import->ear_tests <= MOST_EAR_TESTS ||
         tb_text_refuse(why, "by line %d it has too many large concave faces; export triangles",
                        import->reader.line);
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

// The second pass.
static bool read_faces(Import *import, TbText *why) {
  TbStatements *reader = &import->reader;
  for (tb_statements_rewind(reader); tb_statements_next(reader);) {
    if (tb_statement_is(reader, "f")) {
      if (!read_face(import, why)) return false;
    } else if (tb_statement_is(reader, "v")) {
      import->passed.vertex++;
    } else if (tb_statement_is(reader, "vt")) {
      import->passed.uv++;
    } else if (tb_statement_is(reader, "vn")) {
      import->passed.normal++;
    } else if (tb_statement_is(reader, "usemtl")) {
      import->material = material_named(import, reader->rest);
    } else if (tb_statement_is(reader, "l")) {
      tb_statement_omit(reader, "lines (l)", &import->omissions);
    } else if (tb_statement_is(reader, "p")) {
      tb_statement_omit(reader, "points (p)", &import->omissions);
    } else if (tb_statement_is(reader, "curv") || tb_statement_is(reader, "surf")) {
      tb_statement_omit(reader, "free-form curves and surfaces (curv, surf)", &import->omissions);
    }
    if (tb_mtls_are_too_many(&import->obj->materials))
      return tb_text_refuse(why, "it is over the limit of %d materials", TB_MAX_MATERIALS);
  }
  return true;
}

static void release(Import *import) {
  tb_statements_close(&import->reader);
  tb_map_free(&import->libraries);
  tb_array_free(&import->missing_library);
  tb_array_free(&import->omissions);
  tb_array_free(&import->corners);
  tb_array_free(&import->points);
  tb_array_free(&import->triangles);
  tb_array_free(&import->obj->vertices);
  tb_array_free(&import->obj->uvs);
  tb_array_free(&import->obj->normals);
  tb_array_free(&import->obj->triangles);
  tb_mtls_free(&import->obj->materials);
}

bool tb_obj_read(const TbMeshImport *job) {
  TbObj obj = {0};
  Import import = {.obj = &obj, .root = job->root, .parts = job->parts};
  if (!tb_statements_open(&import.reader, job->root, job->path, job->why)) return false;
  tb_mtls_add(&obj.materials, "");
  obj.materials.all.items[0].is_blank = true;
  bool is_sound = survey(&import, job->why) && read_faces(&import, job->why);
  if (is_sound) tb_obj_make_model(&obj, job->model);
  if (import.missing_library.count > 0)
    tb_text_append(job->warning, "it is drawn without its materials: %s", import.missing_library.items);
  tb_mesh_warn_of_omissions(job, &import.omissions);
  release(&import);
  return is_sound;
}
