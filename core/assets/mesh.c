#include "assets/mesh.h"

#include "assets/mesh_finish.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/memory.h"
#include "base/path.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

// Loading assimp takes longer than all the rest of starting up, so only a game that has meshes pays for it.
typedef struct Assimp {
  __typeof__(aiImportFileEx) *import;
  __typeof__(aiReleaseImport) *release;
  __typeof__(aiGetErrorString) *error;
} Assimp;

static bool load_assimp(Assimp *assimp, TbText *why) {
  void *library = dlopen(TB_ASSIMP_LIBRARY, RTLD_LAZY | RTLD_NODELETE);
  if (!library) return tb_text_refuse(why, "meshes need the assimp library; install it (%s)", dlerror());
  *(void **)&assimp->import = dlsym(library, "aiImportFileEx");
  *(void **)&assimp->release = dlsym(library, "aiReleaseImport");
  *(void **)&assimp->error = dlsym(library, "aiGetErrorString");
  dlclose(library);
  return true;
}

// It tries several spellings of a name, so a refusal matters only if no other file opens.
typedef struct Folder {
  const char *root, *mesh_path;
  bool opened_another;
  TbText first_refusal;
  TbPaths *parts;
} Folder;

// assimp opens files through these, so that a mesh cannot name one outside the game's folder.
static FILE *stream_of(struct aiFile *file) { return (FILE *)file->UserData; }

static size_t read_file(struct aiFile *file, char *buffer, size_t size, size_t count) {
  return fread(buffer, size, count, stream_of(file));
}

static size_t tell_file(struct aiFile *file) { return (size_t)ftell(stream_of(file)); }

static size_t measure_file(struct aiFile *file) {
  struct stat status;
  return fstat(fileno(stream_of(file)), &status) == 0 ? (size_t)status.st_size : 0;
}

static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  int whence = origin == aiOrigin_SET ? SEEK_SET : origin == aiOrigin_CUR ? SEEK_CUR : SEEK_END;
  return fseek(stream_of(file), (long)offset, whence) == 0 ? aiReturn_SUCCESS : aiReturn_FAILURE;
}

static struct aiFile *open_file(struct aiFileIO *files, const char *path, const char *mode) {
  (void)mode;
  Folder *folder = (Folder *)files->UserData;
  TbText why = {0};
  if (tb_path_check_optional(folder->root, path, &why)) tb_array_push(folder->parts, tb_copy_text(path));
  tb_text_truncate(&why, 0);
  char *resolved = tb_path_resolve_within(folder->root, path, &why);
  if (resolved) tb_text_append(&why, "\"%s\" ", path);
  FILE *stream = resolved ? tb_file_open(resolved, &why) : NULL;
  free(resolved);
  if (!stream && folder->first_refusal.count == 0)
    tb_text_append(&folder->first_refusal, "%s", tb_text_get(&why));
  tb_array_free(&why);
  if (!stream) return NULL;
  folder->opened_another |= strcmp(path, folder->mesh_path) != 0;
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

static TbMesh *gather_triangles(const struct aiScene *scene, TbText *why) {
  TB_ARRAY(TbVec3) points = {0};
  bool finite = true;
  for (unsigned m = 0; m < scene->mNumMeshes; m++) {
    const struct aiMesh *part = scene->mMeshes[m];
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

static void add_finish(TbMesh *mesh, const struct aiScene *scene, const Folder *folder, TbText *warning) {
  bool is_gltf = strcasecmp(strrchr(folder->mesh_path, '.'), ".obj") != 0;
  if (!is_gltf && !folder->opened_another && folder->first_refusal.count > 0)
    tb_text_append(warning, "it is drawn without its materials: %s", tb_text_get(&folder->first_refusal));
  TbMeshSource source = {scene, folder->mesh_path, is_gltf, folder->opened_another};
  mesh->finish = tb_finish_create(&source, warning);
  for (int i = 0; i < mesh->point_count; i++) mesh->key = tb_hash_vec3(mesh->key, mesh->points[i]);
  mesh->key = tb_finish_hash(mesh->key, mesh->finish);
}

static bool has_known_ending(const char *path) {
  const char *ending = strrchr(path, '.');
  return ending && (strcasecmp(ending, ".obj") == 0 || strcasecmp(ending, ".gltf") == 0 ||
                    strcasecmp(ending, ".glb") == 0);
}

TbMesh *tb_mesh_read(const char *root, const char *path, TbPaths *parts, TbText *warning, TbText *why) {
  char *resolved = tb_path_resolve_within(root, path, why);
  if (!resolved) return NULL;
  int start = why->count;
  tb_text_append(why, "\"%s\": ", path);
  FILE *stream = tb_file_open(resolved, why);
  free(resolved);
  if (!stream) return NULL;
  fclose(stream);
  Assimp assimp = {0};
  if (!has_known_ending(path)) tb_text_append(why, "a mesh must be an .obj, .gltf or .glb file");
  if (!has_known_ending(path) || !load_assimp(&assimp, why) || !assimp.import) return NULL;

  Folder folder = {.root = root, .mesh_path = path, .parts = parts};
  struct aiFileIO files = {open_file, close_file, (aiUserData)&folder};
  unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices;
  const struct aiScene *scene = assimp.import(path, steps, &files);
  if (!scene) tb_text_append(why, "cannot be read as a mesh: %s", assimp.error());
  TbMesh *mesh = scene ? gather_triangles(scene, why) : NULL;
  if (mesh) add_finish(mesh, scene, &folder, warning);
  tb_array_free(&folder.first_refusal);
  assimp.release(scene);
  if (mesh) tb_text_truncate(why, start);
  return mesh;
}

void tb_mesh_free(TbMesh *mesh) {
  tb_finish_free(mesh->finish);
  free(mesh->points);
  free(mesh);
}
