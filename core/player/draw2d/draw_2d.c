#include "player/draw2d/draw_2d.h"

static const double LINE_WIDTH = 2, POLYLINE_WIDTH = 3;

TbBounds tb_view_bounds(const TbLens *lens) {
  const TbView2D *camera = &lens->views->flat;
  double zoom = camera->zoom * lens->pixel_scale;
  TbBounds view = {TB_ZERO,
                   tb_scale(tb_vec3(lens->viewport.width, lens->viewport.height, 0), 1 / camera->zoom)};
  view = tb_bounds_place(view, (TbPose){{camera->corner.x, camera->corner.y, 0}, tb_view_turn(camera)});
  return tb_bounds_grow(view, (POLYLINE_WIDTH * lens->pixel_scale + 1) / zoom);
}

void tb_drawable_to_pixels(TbDrawable *drawable, const TbLens *lens) {
  const TbView2D *camera = &lens->views->flat;
  double zoom = camera->zoom * lens->pixel_scale;
  drawable->pose.position = tb_lens_pixel_2d(lens, drawable->pose.position);
  if (camera->angle != 0)
    drawable->pose.rotation =
        tb_quat_multiply(tb_quat_inverse(tb_view_turn(camera)), drawable->pose.rotation);
  drawable->scale = tb_scale(drawable->scale, zoom);
  drawable->shape.units *= zoom;
}

void tb_drawables_to_pixels(TbDrawables *list, const TbLens *lens) {
  TbBounds view = tb_view_bounds(lens);
  int shown = 0;
  tb_array_each (drawable, list) {
    if (!tb_bounds_overlap(tb_drawable_bounds(drawable), view)) continue;
    tb_drawable_to_pixels(drawable, lens);
    list->items[shown++] = *drawable;
  }
  list->count = shown;
}

// Shows how a ball is turned.
static void draw_spoke(TbCanvas *canvas, const TbDrawable *drawable, TbColor color, double width) {
  double radius = drawable->shape.radius * drawable->shape.units;
  if (!drawable->can_turn || width == 0 || radius < 2 * width) return;
  TbVec3 tip = tb_pose_apply(drawable->pose, tb_vec3(copysign(radius - width, drawable->scale.x), 0, 0));
  tb_canvas_line(canvas, drawable->pose.position, tip, color, width);
}

void tb_draw_shape_2d(TbCanvas *canvas, TbOutline *outline, const TbDrawable *drawable, TbColor fill,
                      TbColor rim, double rim_width) {
  const TbShapeView *shape = &drawable->shape;
  for (int i = 0; tb_shape_type(shape->kind)->source == TB_FROM_LOOP && i < shape->polygon_count; i++) {
    tb_outline_trace_piece(outline, shape, i, drawable->pose);
    tb_canvas_piece(canvas, outline, fill);
  }
  tb_outline_trace(outline, shape, drawable->pose);
  if (tb_shape_type(shape->kind)->source == TB_FROM_CHAIN) {
    for (int i = 1; i < outline->count && rim_width > 0; i++)
      tb_canvas_line(canvas, outline->items[i - 1], outline->items[i], rim, rim_width);
  } else if (tb_shape_type(shape->kind)->source == TB_FROM_LOOP) {
    if (rim_width > 0)
      tb_canvas_stroke(canvas, outline, rim, rim_width);
    else
      tb_canvas_fringe(canvas, outline, fill);
  } else if (shape->kind == TB_SHAPE_BALL) {
    tb_canvas_disc(canvas, outline, fill, rim, rim_width);
    draw_spoke(canvas, drawable, rim, rim_width);
  } else {
    tb_canvas_fill(canvas, outline, fill, rim, rim_width);
  }
}

// A solid shape has a darker edge, and one that can be seen through has a firmer one.
static TbColor line_color(TbColor fill) {
  if (fill.a < 255) return (TbColor){fill.r, fill.g, fill.b, (uint8_t)tb_min(255, fill.a * 2), true};
  return (TbColor){fill.r * 0.68, fill.g * 0.68, fill.b * 0.74, 255, true};
}

// Whether it is drawn in parts that lie over each other.
static bool has_overlaps(const TbDrawable *drawable, double line_width) {
  TbShapeKind kind = drawable->shape.kind;
  bool has_spoke = kind == TB_SHAPE_BALL && drawable->can_turn;
  return line_width > 0 && (tb_shape_type(kind)->source == TB_FROM_CHAIN ||
                            tb_shape_type(kind)->source == TB_FROM_LOOP || has_spoke);
}

void tb_draw_figure(TbCanvas *canvas, TbOutline *outline, const TbDrawable *drawable, const TbLens *lens) {
  const TbRenderable *look = drawable->look;
  bool is_line = tb_shape_type(drawable->shape.kind)->source == TB_FROM_CHAIN;
  double width = tb_max(1, (is_line ? POLYLINE_WIDTH : LINE_WIDTH) * lens->pixel_scale);
  // What has no collider is scenery, and is left plain.
  if (!is_line && !(drawable->has_collider && look->outline)) width = 0;
  TbColor fill = drawable->color, rim = is_line ? tb_color_opaque(fill) : line_color(fill);
  double opacity = look->opacity * (is_line ? fill.a / 255.0 : 1);
  if (has_overlaps(drawable, width) && tb_canvas_shows_overlap(canvas, tb_color_fade(TB_WHITE, opacity))) {
    tb_outline_trace(outline, &drawable->shape, drawable->pose);
    tb_canvas_begin_group(canvas, tb_outline_reach(outline, width));
    tb_draw_shape_2d(canvas, outline, drawable, fill, rim, width);
    tb_canvas_end_group(canvas, opacity);
  } else {
    tb_draw_shape_2d(canvas, outline, drawable, tb_color_fade(fill, opacity), tb_color_fade(rim, opacity),
                     width);
  }
}

TbImage tb_image_measured(TbCanvas *canvas, const TbImage *image) {
  TbImage measured = *image;
  if (!image->is_canvas) return measured;
  const TbTexture *texture = tb_texture_cache_get(canvas->textures, image);
  measured.file = image->path; // or it would count as a placeholder
  measured.width = texture->width;
  measured.height = texture->height;
  return measured;
}

static void draw_quad(TbCanvas *canvas, TbTexture *texture, const TbImageQuad *quad,
                      const TbNineSlice *slices, const TbTransform2D *axes) {
  if (slices && !texture->is_placeholder)
    tb_canvas_nine_slice(canvas, texture, quad, slices,
                         (double[]){tb_length(axes->x_axis), tb_length(axes->y_axis)});
  else
    tb_canvas_image(canvas, texture, quad);
}

void tb_shading_frame(TbShading *shading, const TbTransform2D *axes, TbRectangle area) {
  shading->frame = (TbParallelogram){tb_transform_point(axes, area.x, area.y),
                                     tb_scale(axes->x_axis, area.width), tb_scale(axes->y_axis, area.height)};
  shading->size[0] = fabs(area.width);
  shading->size[1] = fabs(area.height);
}

void tb_draw_sprite_in(TbCanvas *canvas, const TbDrawable *drawable, const TbTransform2D *axes,
                       TbShading *shading) {
  const TbRenderable *look = drawable->look;
  TbRectangle area = drawable->area;
  TbImageQuad quad = {
      .corner = tb_transform_point(axes, area.x, area.y),
      .across = tb_scale(axes->x_axis, area.width),
      .down = tb_scale(axes->y_axis, area.height),
      .region = drawable->region,
      .tint = drawable->color,
      .filter = look->filter,
      .repeat = {look->repeat[0], look->repeat[1]},
  };
  if (drawable->image->is_canvas) {
    TbImage measured = tb_image_measured(canvas, drawable->image);
    quad.region = tb_image_region(&measured, look->region);
  }
  TbTexture *texture = tb_texture_cache_get_keyed(canvas->textures, drawable->image, look->color_key);
  if (!shading) {
    draw_quad(canvas, texture, &quad, drawable->slices, axes);
    return;
  }
  tb_shading_frame(shading, axes, area);
  bool repeats = quad.repeat[0] || quad.repeat[1];
  if (!drawable->slices && !repeats) {
    tb_canvas_shaded_image(canvas, texture, &quad, shading);
    return;
  }
  if (repeats)
    tb_canvas_begin_group(canvas, (TbBounds){TB_ZERO, tb_vec3(canvas->width, canvas->height, 0)});
  else
    tb_canvas_begin_shading(canvas, shading);
  quad.tint = tb_color_opaque(quad.tint);
  draw_quad(canvas, texture, &quad, drawable->slices, axes);
  tb_canvas_end_shading(canvas, shading, drawable->color.a / 255.0);
}

void tb_draw_sprite(TbCanvas *canvas, const TbDrawable *drawable, TbShading *shading) {
  TbTransform2D axes = tb_transform_of(drawable->pose, drawable->scale);
  tb_draw_sprite_in(canvas, drawable, &axes, shading);
}
