// An editor's lines in the 3D world.
#pragma once

#include "player/gpu/program.h"
#include "player/gpu/vertex_array.h"
#include "tumble/player.h"
#include "view/lens.h"

typedef struct TbGuides {
  TB_ARRAY(TbGuide) lines;
  TbProgram program;
  TbVertexArray vertex_array;
} TbGuides;

void tb_guides_set(TbGuides *guides, const TbGuide *lines, int count);
// The target in use must hold the world's depths.
void tb_guides_draw(TbGuides *guides, const TbLens *lens);
void tb_guides_free(TbGuides *guides);
