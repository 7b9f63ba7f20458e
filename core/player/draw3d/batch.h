// Items that match, drawn in one instanced call: their poses, their alpha and which of their sides show.
#pragma once

#include "player/draw3d/draw_list.h"
#include "player/draw3d/shading/programs.h"

// All zero is empty.
typedef struct TbBatch3D {
  const TbDrawItem *sample; // any of its items, or NULL if it has none
  TB_ARRAY(TbInstance) instances;
  TbInstanceBuffer buffer;
} TbBatch3D;

typedef enum TbBatchUse {
  TB_BATCH_FACES,
  TB_BATCH_WIRES,
  TB_BATCH_SUN_SHADOW,
  TB_BATCH_LAMP_SHADOW
} TbBatchUse;

void tb_batch_add(TbBatch3D *batch, const TbDrawItem *item);
// Those of TbShaderFeature that have nothing to do with light.
int tb_batch_features(const TbBatch3D *batch, TbBatchUse use);
// Draws it with the program in use, and empties it. It adds its own blending and culling to `state`. Returns
// the number of draw calls.
int tb_batch_draw(TbBatch3D *batch, TbBatchUse use, TbDrawList *items, TbProgram program,
                  TbRenderState state);
