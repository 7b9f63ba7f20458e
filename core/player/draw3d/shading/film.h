// Exposure, bloom and tone mapping. A scene that has any of them is drawn to a target whose colours may pass
// white, and is then developed into the picture. Any other is just copied there.
#pragma once

#include "player/draw3d/shading/lighting.h"
#include "player/gpu/program.h"
#include "player/gpu/target.h"
#include "player/gpu/vertex_array.h"

enum { TB_MOST_BLOOM_LEVELS = 8 };

// The targets of one view. All zero is ready for use.
typedef struct TbFilm {
  TbRenderTarget scene, resolved;
  TbRenderTarget halos[TB_MOST_BLOOM_LEVELS]; // each is half the size of the one before
  TbTargetFormat format;                      // of the scene
} TbFilm;

// What all views share. Each program is compiled when it is first used.
typedef struct TbDeveloper {
  TbProgram excess, blur, finishes[TB_TONES_FILMIC + 1][2];
  TbVertexArray empty_vertex_array;
} TbDeveloper;

// Makes the scene the target in use.
void tb_film_load(TbFilm *film, const TbLighting *lighting, bool is_multisampled, int width, int height);
// Writes it to the picture, with its bottom left corner at x and y. The picture is then the target in use.
void tb_film_develop(TbFilm *film, TbDeveloper *developer, const TbLighting *lighting,
                     TbSamplerCache *samplers, TbTargetBinding picture, int x, int y);
