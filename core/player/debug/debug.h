// The debug view: colliders, coloured by what their bodies are doing, and marks over them.
#pragma once

#include "player/draw2d/canvas.h"
#include "player/draw3d/renderer.h"

// The first are those of the roles.
typedef enum TbDebugColor {
  TB_DEBUG_COLOR_ONE_WAY = TB_ROLE_COUNT,
  TB_DEBUG_COLOR_CONTACT,
  TB_DEBUG_COLOR_VELOCITY,
  TB_DEBUG_COLOR_JOINT,
  TB_DEBUG_COLOR_FIELD,
  TB_DEBUG_COLOR_FOCUS,
  TB_DEBUG_COLOR_PATH,
  TB_DEBUG_COLOR_COUNT
} TbDebugColor;

TbColor tb_debug_color(int index);

// These use the list up.
void tb_debug_draw_colliders_2d(TbCanvas *canvas, TbDrawables *list, const TbLens *lens);
// With no art to lie on, the wires get faces of their own.
void tb_debug_draw_colliders_3d(TbRenderer3D *renderer, TbDrawables *list, const TbLens *lens,
                                bool with_faces);

// Foci, fields, joints, velocities and contacts, in the lens's dimension. Nothing hides them.
void tb_debug_draw_marks(TbCanvas *canvas, TbWorld *world, const TbLens *lens);
