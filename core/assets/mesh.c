#include "assets/mesh.h"

#include "assets/gltf_limits.h"
#include "assets/mesh_finish.h"
#include "assets/obj.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/lent_libm.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/path.h"
#include "platform/file_system.h"
#include "platform/library.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <stdio.h>
#include <string.h>

enum { STEPS = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices };

// Loading assimp takes longer than all the rest of starting up, so only a game that has meshes pays for it.
typedef struct Assimp {
  __typeof__(aiImportFileEx) *import;
  __typeof__(aiImportFileFromMemory) *import_text;
  __typeof__(aiReleaseImport) *release;
  __typeof__(aiGetErrorString) *error;
} Assimp;

static bool load_assimp(Assimp *assimp, TbText *why) {
  const char *fault = NULL;
  TbLibrary *library = tb_library_load("assimp", TB_ASSIMP_MAJOR, &fault);
  if (!library) return tb_text_refuse(why, "meshes need the assimp library; install it (%s)", fault);
  // It cuts quads into triangles by their angles.
  static bool has_our_maths;
  if (!has_our_maths) tb_libm_lend(library, "aiImportFileEx");
  has_our_maths = true;
  *(void **)&assimp->import = tb_library_symbol(library, "aiImportFileEx");
  *(void **)&assimp->import_text = tb_library_symbol(library, "aiImportFileFromMemory");
  *(void **)&assimp->release = tb_library_symbol(library, "aiReleaseImport");
  *(void **)&assimp->error = tb_library_symbol(library, "aiGetErrorString");
  return true;
}

typedef struct Folder {
  const char *root;
  TbPaths *parts;
} Folder;

// assimp opens files through these, so that a mesh cannot name one outside the game's folder.
static FILE *stream_of(struct aiFile *file) { return (FILE *)file->UserData; }

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
  return fread(buffer, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file) { return (size_t)ftell(stream_of(file)); }

static size_t measure_file(struct aiFile *file) { return (size_t)tb_stream_size(stream_of(file)); }

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
  return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode) {
  (void)mode;
  Folder *folder = (Folder *)files->UserData;
  TbText why = {0};
  if (tb_path_check_optional(folder->root, path, &why)) tb_array_push(folder->parts, tb_copy_text(path));
  char *resolved = tb_path_resolve_within(folder->root, path, &why);
  FILE *stream = resolved ? tb_file_open(resolved, &why) : NULL;
  free(resolved);
  tb_array_free(&why);
  if (!stream) return NULL;
  struct aiFile *file = tb_alloc(sizeof *file);
  *file = (struct aiFile){.ReadProc = read_file,
                          .TellProc = tell_file,
                          .FileSizeProc = measure_file,
                          .SeekProc = seek_file,
                          .UserData = (aiUserData)stream};
  return file;
}

static void close_file(struct aiFileIO *files, struct aiFile *file) {
  (void)files;
  fclose(stream_of(file));
  free(file);
}

static TbMesh *gather_triangles(const TbMeshSource *source, TbText *why) {
  TB_ARRAY(TbVec3) points = {0};
  bool finite = true;
  tb_array_each (listed, &source->parts) {
    const struct aiMesh *part = listed->triangles;
    for (const struct aiFace *face = part->mFaces; face < part->mFaces + part->mNumFaces; face++) {
      for (unsigned i = 0; i < 3 && face->mNumIndices == 3; i++) {
        struct aiVector3D v = part->mVertices[face->mIndices[i]];
        finite &= tb_within(tb_vec3(v.x, v.y, v.z), 1e30);
        tb_array_push(&points, tb_vec3(v.x, v.y, v.z));
      }
    }
  }
  if (points.count == 0 || !finite) {
    tb_text_append(why,
                   finite ? "it has no faces; export it with them" : "it has a vertex that is not finite");
    tb_array_free(&points);
    return NULL;
  }
  TbMesh *mesh = tb_alloc(sizeof *mesh);
  *mesh = (TbMesh){.points = points.items, .point_count = points.count};
  return mesh;
}

// Releases the source's scene, which is NULL if assimp has failed.
static TbMesh *convert(const Assimp *assimp, TbMeshSource source, TbText *warning, TbText *why) {
  if (!source.scene) {
    tb_text_append(why, "cannot be read as a mesh: %s", assimp->error());
    return NULL;
  }
  tb_mesh_source_list_parts(&source);
  TbMesh *mesh = gather_triangles(&source, why);
  if (mesh) {
    mesh->finish = tb_finish_create(&source, warning);
    for (int i = 0; i < mesh->point_count; i++) mesh->key = tb_hash_vec3(mesh->key, mesh->points[i]);
    mesh->key = tb_finish_hash(mesh->key, mesh->finish);
  }
  tb_array_free(&source.parts);
  assimp->release(source.scene);
  return mesh;
}

static TbMesh *read_obj(Folder folder, const char *path, TbText *warning, TbText *why) {
  TbObj obj = {0};
  Assimp assimp = {0};
  TbMesh *mesh = NULL;
  if (tb_obj_read(&obj, folder.root, path, folder.parts, warning, why) && load_assimp(&assimp, why) &&
      assimp.import_text) {
    const struct aiScene *scene = assimp.import_text(obj.geometry.items, obj.geometry.count, STEPS, "obj");
    mesh = convert(&assimp, (TbMeshSource){.scene = scene, .path = path, .obj_materials = &obj.materials},
                   warning, why);
  }
  tb_obj_free(&obj);
  return mesh;
}

static TbMesh *read_gltf(Folder folder, const char *path, const char *file, TbText *warning, TbText *why) {
  Assimp assimp = {0};
  if (!tb_gltf_is_within_limits(file, why) || !load_assimp(&assimp, why) || !assimp.import) return NULL;
  struct aiFileIO files = {open_file, close_file, (aiUserData)&folder};
  return convert(&assimp, (TbMeshSource){.scene = assimp.import(path, STEPS, &files), .path = path}, warning,
                 why);
}

static bool ends_with(const char *path, const char *ending) {
  const char *dot = strrchr(path, '.');
  return dot && tb_names_match(dot, ending);
}

TbMesh *tb_mesh_read(const char *root, const char *path, TbPaths *parts, TbText *warning, TbText *why) {
  char *file = tb_path_resolve_within(root, path, why);
  if (!file) return NULL;
  int start = why->count;
  tb_text_append(why, "\"%s\": ", path);
  TbMesh *mesh = NULL;
  if (ends_with(path, ".obj"))
    mesh = read_obj((Folder){root, parts}, path, warning, why);
  else if (ends_with(path, ".gltf") || ends_with(path, ".glb"))
    mesh = read_gltf((Folder){root, parts}, path, file, warning, why);
  else
    tb_text_append(why, "a mesh must be an .obj, .gltf or .glb file");
  free(file);
  if (mesh)
    tb_text_truncate(why, start);
  else
    tb_text_truncate(warning, 0);
  return mesh;
}

bool tb_mesh_is_within_limits(double triangles, double vertices, TbText *why) {
  if (triangles <= TB_MAX_MESH_TRIANGLES && vertices <= TB_MAX_MESH_VERTICES) return true;
  return tb_text_refuse(why, "it is over the limit of %d triangles or %d vertices; simplify or split it",
                        TB_MAX_MESH_TRIANGLES, TB_MAX_MESH_VERTICES);
}

void tb_mesh_free(TbMesh *mesh) {
  tb_finish_free(mesh->finish);
  free(mesh->points);
  free(mesh);
}
