// The debug view: colliders, coloured by what their bodies are doing, and marks over them.
#pragma once

#include "player/canvas.h"
#include "player/draw_3d.h"

// The first inks are the roles.
typedef enum TbInk {
  TB_INK_ONE_WAY = TB_ROLE_COUNT,
  TB_INK_CONTACT,
  TB_INK_VELOCITY,
  TB_INK_JOINT,
  TB_INK_COUNT
} TbInk;

TbColor tb_debug_color(int ink);

// These use the list up.
void tb_debug_draw_colliders_2d(TbCanvas *canvas, TbDrawables *list, const TbLens *lens);
// With no art to lie on, the wires get faces of their own.
void tb_debug_draw_colliders_3d(TbRenderer3D *renderer, TbDrawables *list, const TbLens *lens,
                                bool with_faces);

// Joints, velocities and contacts, in the lens's dimension. Nothing hides them.
void tb_debug_draw_marks(TbCanvas *canvas, TbWorld *world, const TbLens *lens);
