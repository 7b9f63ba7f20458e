// Triangle meshes from OBJ and glTF files.
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "tumble/image.h"
#include "tumble/inspect.h"

enum { TB_MAX_MESH_TRIANGLES = 1000000, TB_MAX_MESH_VERTICES = 3 * TB_MAX_MESH_TRIANGLES };

// What a point of a mesh has besides its position.
typedef struct TbCorner {
  float normal[3];  // zero if the file has none
  float uv[2];      // from the image's top left
  uint8_t color[4]; // sRGB: the vertex's colour times its material's
} TbCorner;

typedef enum TbWrap { TB_WRAP_REPEAT, TB_WRAP_CLAMP, TB_WRAP_MIRROR } TbWrap;

// An image that lay inside the mesh's file.
typedef struct TbEmbeddedImage {
  TbImage image;
  void *bytes; // NULL if it is neither a PNG nor a JPEG
  int size;
} TbEmbeddedImage;

// How a run of a mesh's points is painted. All zero is a plain, opaque surface.
typedef struct TbMaterial {
  TbSpan points;
  char *image_path;                // in the game's folder
  const TbImage *image;            // the world looks it up by that path
  const TbEmbeddedImage *embedded; // in place of both
  TbWrap wrap[2];
  float emission[3]; // sRGB
  float cutoff;      // pixels of less alpha than this are left out
  float clearness;   // one less its alpha, if it is blended
  bool is_blended, is_pixelated, has_uvs;
} TbMaterial;

typedef struct TbFinish {
  TB_ARRAY(TbCorner) corners; // one for each point
  TB_ARRAY(TbMaterial) materials;
  TB_ARRAY(TbEmbeddedImage) images;
  bool is_painted; // the file gave it some colour or texture
} TbFinish;

typedef TB_ARRAY(char *) TbPaths;

// `path`, and every file that it refers to, must lie within `root`. NULL, with the reason in `why`, on
// failure. What it had to do without is appended to `warning`, and the files that it asked for to `parts`,
// for the caller to free.
TbMesh *tb_mesh_read(const char *root, const char *path, TbPaths *parts, TbText *warning, TbText *why);
void tb_mesh_free(TbMesh *mesh);
bool tb_mesh_is_within_limits(double triangles, double vertices, TbText *why);
