// The inside of the player.
#pragma once

#include "player/calls.h"
#include "player/draw2d/canvas.h"
#include "player/draw2d/particles.h"
#include "player/draw3d/renderer.h"
#include "player/draw3d/shading/film.h"
#include "player/gpu/target.h"
#include "player/light2d/lights.h"
#include "player/pen.h"
#include "player/text/glyphs.h"
#include "player/tool/guides.h"
#include "player/tool/thumbnails.h"
#include "player/views.h"
#include "player/window/window.h"
#include "tumble/player.h"

struct TbPlayer {
  TbWindow window;
  TbVec3 screen;      // the size of screen space
  double pixel_scale; // pixels to a unit of screen space
  bool is_panel;      // those two were set from outside
  TbColor background;
  TbRenderTarget picture, picture_copy;
  TbFilm films[TB_MOST_CAMERAS];
  TbDeveloper developer;
  TbTargetBinding picture_binding; // while a canvas is drawn to
  TbTextureCache textures;
  TbCanvas canvas;
  TbRenderer3D renderer_3d;
  TbGlyphs glyphs;
  TbParticleRenderer particles;
  TbPenState pen;
  TbKeptCalls kept;
  TbOutline outline; // scratch
  TbPlayerViews views;
  TbTransform2D view_2d; // from the world to screen space, for the pen
  TbLightRenderer lights;
  TbFrameStats stats;
  TbDrawables art, colliders;
  TbDebugView debug;
  TbGuides guides;
  TbThumbnails thumbnails;
};

#define TB_DEFAULT_BACKGROUND ((TbColor){27, 32, 48, 255, true})

// Makes SDL's error the one that tb_player_error gives.
void tb_player_keep_error(void);

// The two halves of the world's picture. The first clears it.
void tb_pass_3d(TbPlayer *player, TbWorld *world, double alpha);
void tb_pass_2d(TbPlayer *player, TbWorld *world, double alpha);
// Those that cover the HUD, or the rest.
void tb_pass_screen_shaders(TbPlayer *player, TbWorld *world, bool cover_hud);
