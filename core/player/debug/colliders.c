#include "player/debug/debug.h"
#include "player/draw2d/draw_2d.h"
#include "tumble/player.h"

static const TbLegendEntry LEGEND[TB_DEBUG_COLOR_COUNT] = {
    [TB_ROLE_STATIC] = {"static", {90, 220, 110, 255, true}},
    [TB_ROLE_KINEMATIC] = {"kinematic", {70, 140, 255, 255, true}},
    [TB_ROLE_AWAKE] = {"awake", {255, 150, 50, 255, true}},
    [TB_ROLE_ASLEEP] = {"asleep", {165, 160, 190, 255, true}},
    [TB_ROLE_SENSOR] = {"sensor", {255, 240, 70, 255, true}},
    [TB_DEBUG_COLOR_ONE_WAY] = {"one way", {255, 255, 255, 255, true}},
    [TB_DEBUG_COLOR_CONTACT] = {"contact", {255, 50, 70, 255, true}},
    [TB_DEBUG_COLOR_VELOCITY] = {"velocity", {60, 240, 255, 255, true}},
    [TB_DEBUG_COLOR_JOINT] = {"joint", {240, 90, 255, 255, true}},
    [TB_DEBUG_COLOR_FIELD] = {"field", {190, 255, 170, 255, true}},
    [TB_DEBUG_COLOR_FOCUS] = {"focus", {255, 175, 200, 255, true}},
    [TB_DEBUG_COLOR_PATH] = {"navigation", {170, 140, 255, 255, true}},
};

const TbLegendEntry *tb_player_legend(int index) {
  return index >= 0 && index < TB_DEBUG_COLOR_COUNT ? &LEGEND[index] : NULL;
}

TbColor tb_debug_color(int index) { return LEGEND[index].color; }

// Draws marks at even steps along an outline.
typedef struct Walk {
  TbCanvas *canvas;
  double step, width;
  double travelled;
} Walk;

// The part of an edge to mark, as distances from its start. An edge may run for miles out of sight.
static void visible_range(const Walk *walk, TbVec3 from, TbVec3 along, double length, double range[2]) {
  TbVec3 middle = {walk->canvas->width / 2.0, walk->canvas->height / 2.0, 0};
  double nearest = tb_dot(tb_sub(middle, from), along), reach = tb_length(middle);
  range[0] = tb_max(0, nearest - reach);
  range[1] = tb_min(length, nearest + reach);
}

// Dashes the edge; or, given a `bristle`, stands one on it at each step.
static void mark_edge(Walk *walk, TbVec3 from, TbVec3 to, TbVec3 bristle, TbColor color) {
  TbVec3 along = tb_unit_or(tb_sub(to, from), TB_ZERO);
  double length = tb_length(tb_sub(to, from)), range[2];
  visible_range(walk, from, along, length, range);
  double first = range[0] - fmod(walk->travelled + range[0], walk->step);
  for (int i = 0; i * walk->step < range[1] - first; i++) {
    double at = first + i * walk->step, end = tb_min(at + walk->step * 0.45, length);
    TbVec3 start = tb_add_scaled(from, along, tb_max(at, 0));
    if (tb_is_zero(bristle)) {
      if (end > 0) tb_canvas_line(walk->canvas, start, tb_add_scaled(from, along, end), color, walk->width);
    } else if (at >= 0) {
      tb_canvas_line(walk->canvas, start, tb_add(start, bristle), color, walk->width);
    }
  }
  walk->travelled += length;
}

static int edge_count(const TbOutline *outline, const TbDrawable *drawable) {
  return outline->count - (tb_shape_type(drawable->shape.kind)->source == TB_FROM_CHAIN);
}

static void draw_dashes(Walk walk, const TbOutline *outline, const TbDrawable *drawable, TbColor color) {
  for (int i = 0; i < edge_count(outline, drawable); i++)
    mark_edge(&walk, outline->items[i], outline->items[(i + 1) % outline->count], TB_ZERO, color);
}

// Bristles stand on the edges that face the way from which the collider is solid.
static void draw_solid_side(Walk walk, const TbOutline *outline, const TbDrawable *drawable) {
  TbVec3 up = tb_rotate(drawable->pose.rotation, tb_vec3(0, drawable->shape.is_flipped ? 1 : -1, 0));
  TbColor color = tb_debug_color(TB_DEBUG_COLOR_ONE_WAY);
  double winding = copysign(1, tb_polygon_area(outline->items, outline->count).z);
  for (int i = 0; i < edge_count(outline, drawable); i++) {
    TbVec3 from = outline->items[i], to = outline->items[(i + 1) % outline->count];
    double facing = winding * tb_cross(up, tb_unit_or(tb_sub(to, from), TB_ZERO)).z;
    if ((tb_shape_type(drawable->shape.kind)->source == TB_FROM_CHAIN ? fabs(facing) : facing) < 0.1)
      continue;
    tb_canvas_line(walk.canvas, from, to, color, walk.width);
    mark_edge(&walk, from, to, tb_scale(up, walk.step / 2), color);
  }
}

void tb_debug_draw_colliders_2d(TbCanvas *canvas, TbDrawables *list, const TbLens *lens) {
  Walk walk = {canvas, .step = tb_max(6, 12 * lens->pixel_scale), .width = tb_max(1, 2 * lens->pixel_scale)};
  TbOutline outline = {0};
  tb_drawables_to_pixels(list, lens);
  tb_array_each (drawable, list) {
    const TbShapeView *shape = &drawable->shape;
    TbColor color = tb_debug_color(drawable->role);
    bool is_sensor = drawable->role == TB_ROLE_SENSOR;
    for (int i = 0; tb_shape_type(shape->kind)->source == TB_FROM_LOOP && i < shape->polygon_count; i++) {
      tb_outline_trace_piece(&outline, shape, i, drawable->pose);
      tb_canvas_stroke(canvas, &outline, tb_color_fade(color, 0.55), 1);
    }
    TbColor fill = tb_color_fade(color, is_sensor ? 0.08 : 0.2);
    tb_draw_shape_2d(canvas, &outline, drawable, fill, color, is_sensor ? 0 : walk.width);
    if (is_sensor) draw_dashes(walk, &outline, drawable, color);
    if (drawable->is_one_way) draw_solid_side(walk, &outline, drawable);
  }
  tb_array_free(&outline);
}

void tb_debug_draw_colliders_3d(TbRenderer3D *renderer, TbDrawables *list, const TbLens *lens,
                                bool with_faces) {
  const TbView3D *camera = &lens->views->deep;
  TbDrawables faces = {0};
  tb_array_each (drawable, list) {
    TbColor color = drawable->color = tb_debug_color(drawable->role);
    TbDrawable face = *drawable;
    face.color = tb_color_shade(color, tb_drawable_is_plane(drawable) ? 0.18 : 0.4);
    if (drawable->role == TB_ROLE_SENSOR) face.color = tb_color_fade(color, 0.15);
    if (with_faces || drawable->role == TB_ROLE_SENSOR) tb_array_push(&faces, face);
  }
  tb_draw_3d(renderer, &faces, camera, true);
  tb_draw_wires_3d(renderer, list, camera, tb_max(1, 1.5 * lens->pixel_scale));
  tb_array_free(&faces);
}
