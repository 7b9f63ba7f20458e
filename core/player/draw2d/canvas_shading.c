// Things that are drawn through effect.frag.glsl. A sprite is read from its image, and anything else from a
// group.
#include "player/draw2d/canvas.h"
#include "player/draw2d/transform.h"

static const TbEffect NO_EFFECT = {0};

static void spell_color(float channels[4], TbColor color, double alpha) {
  channels[0] = color.r / 255.0f;
  channels[1] = color.g / 255.0f;
  channels[2] = color.b / 255.0f;
  channels[3] = color.is_set ? alpha * color.a / 255 : 0;
}

static double outline_width(const TbShading *shading) {
  return shading->effect && shading->effect->outline_color.is_set ? shading->effect->outline_width : 0;
}

// All but how the texture is read.
static TbShadingSettings settings_for(const TbCanvas *canvas, const TbShading *shading, TbColor tint) {
  const TbEffect *effect = shading->effect ? shading->effect : &NO_EFFECT;
  TbShadingSettings settings = {.sharpness = {1, 1},
                                .size = {shading->size[0], shading->size[1]},
                                .outline_width = outline_width(shading),
                                .dissolve = effect->dissolve,
                                .grain = effect->grain,
                                .seed = shading->seed,
                                .adds = canvas->blend == TB_BLEND_ADD,
                                .fill_alpha = shading->fill_alpha};
  spell_color(settings.tint, tint, 1);
  spell_color(settings.flash, effect->flash_color.is_set ? effect->flash_color : TB_WHITE, effect->flash);
  spell_color(settings.outline, effect->outline_color, 1);
  spell_color(settings.ember, effect->dissolve_color, 1);
  return settings;
}

static void aim_at_texels(TbShadingSettings *settings, const TbTexture *texture, TbRectangle region,
                          TbTransform2D from_uv) {
  double inset_u = tb_min(0.5, region.width / 2), inset_v = tb_min(0.5, region.height / 2);
  settings->origin[0] = from_uv.origin.x;
  settings->origin[1] = from_uv.origin.y;
  settings->texel[0] = 1.0f / texture->width;
  settings->texel[1] = 1.0f / texture->height;
  settings->axes[0] = from_uv.x_axis.x;
  settings->axes[1] = from_uv.x_axis.y;
  settings->axes[2] = from_uv.y_axis.x;
  settings->axes[3] = from_uv.y_axis.y;
  settings->region[0] = region.x + inset_u;
  settings->region[1] = region.y + inset_v;
  settings->region[2] = region.x + region.width - inset_u;
  settings->region[3] = region.y + region.height - inset_v;
}

static void keep_material(TbCanvas *canvas, TbShadedQuad *quad, const TbShading *shading) {
  const TbShaderMaterial *material = shading->material;
  if (!material || !material->shader) return;
  quad->shader = material->shader;
  quad->first_number = canvas->uniform_numbers.count;
  for (int i = 0; i < TB_MOST_SHADER_IMAGES; i++) quad->images[i] = material->images[i];
  tb_array_each (number, &material->numbers) tb_array_push(&canvas->uniform_numbers, *number);
  for (int i = 0; i < 2 && material->size_slot != TB_NONE; i++)
    canvas->uniform_numbers.items[quad->first_number + material->size_slot + i] = shading->size[i];
}

static bool has_area(TbParallelogram area) { return fabs(tb_cross(area.across, area.down).z) > 1e-6; }

static TbVec3 corner_of(TbParallelogram area, int index) {
  return tb_add_scaled(tb_add_scaled(area.corner, area.across, index & 1), area.down, index >> 1);
}

static TbBatch *add_quad(TbCanvas *canvas, TbTexture *texture, const TbShading *shading,
                         const TbShadingSettings *settings, TbParallelogram area) {
  TbCanvasLayer *layer = tb_canvas_layer(canvas);
  TbBatch *batch = tb_canvas_batch(canvas, texture, TB_BATCH_SHADED);
  batch->indices.count = 6;
  batch->is_filtered = true;
  batch->shaded_quad = canvas->shaded_quads.count;
  TbShadedQuad quad = {.settings = *settings};
  keep_material(canvas, &quad, shading);
  tb_array_push(&canvas->shaded_quads, quad);

  TbParallelogram frame = shading->frame;
  double determinant = tb_cross(frame.across, frame.down).z;
  int first = layer->vertices.count;
  for (int i = 0; i < 4; i++) {
    TbVec3 corner = corner_of(area, i), offset = tb_sub(corner, frame.corner);
    TbCanvasVertex *vertex = tb_layer_vertex(layer, tb_avoid_ties(corner), TB_WHITE, canvas->blend);
    vertex->u = tb_cross(offset, frame.down).z / determinant;
    vertex->v = tb_cross(frame.across, offset).z / determinant;
  }
  tb_layer_quad(layer, first, first + 1, first + 3, first + 2);
  return batch;
}

// The frame, with room round it for the outline.
static TbParallelogram reach_of(const TbShading *shading) {
  TbParallelogram frame = shading->frame;
  double u = outline_width(shading) / shading->size[0], v = outline_width(shading) / shading->size[1];
  return (TbParallelogram){tb_add_scaled(tb_add_scaled(frame.corner, frame.across, -u), frame.down, -v),
                           tb_scale(frame.across, 1 + 2 * u), tb_scale(frame.down, 1 + 2 * v)};
}

void tb_canvas_shaded_image(TbCanvas *canvas, TbTexture *texture, const TbImageQuad *quad,
                            const TbShading *shading) {
  TbRectangle region =
      texture->is_placeholder ? (TbRectangle){0, 0, texture->width, texture->height} : quad->region;
  if (quad->tint.a == 0 || region.width <= 0 || region.height <= 0 || !has_area(shading->frame)) return;
  TbShading placed = *shading;
  placed.frame.corner = tb_image_corner(quad, region);
  TbShadingSettings settings = settings_for(canvas, shading, quad->tint);
  aim_at_texels(&settings, texture, region,
                (TbTransform2D){{region.x, region.y, 0}, {region.width, 0, 0}, {0, region.height, 0}});
  double scale_u = tb_length(quad->across) / region.width, scale_v = tb_length(quad->down) / region.height;
  settings.is_sprite = true;
  settings.is_pixel_art = quad->filter == TB_SAMPLING_PIXEL;
  if (quad->filter == TB_SAMPLING_PIXEL) {
    settings.sharpness[0] = tb_max(1, scale_u);
    settings.sharpness[1] = tb_max(1, scale_v);
  }
  bool is_whole = region.width == texture->width && region.height == texture->height;
  add_quad(canvas, texture, &placed, &settings, reach_of(&placed))->is_shrunk =
      is_whole && tb_min(scale_u, scale_v) < 0.999;
}

void tb_canvas_begin_shading(TbCanvas *canvas, const TbShading *shading) {
  const double longest_fringe = 6;
  TbBounds bounds = TB_NO_BOUNDS;
  for (int i = 0; i < 4 && has_area(shading->frame); i++) {
    TbVec3 corner = corner_of(reach_of(shading), i);
    bounds = tb_bounds_union(bounds, tb_bounds_around(corner, tb_splat(longest_fringe)));
  }
  tb_canvas_begin_group(canvas, bounds);
}

static void add_place(TbCanvas *canvas, TbTexture *texture, TbGroupPlace place, const TbShading *shading,
                      double opacity) {
  if (place.width == 0 || opacity <= 0) return;
  int bottom = canvas->height - place.canvas_y;
  TbTransform2D from_pixels = {{place.x - place.canvas_x, place.y + bottom, 0}, {1, 0, 0}, {0, -1, 0}};
  TbTransform2D to_pixels = {shading->frame.corner, shading->frame.across, shading->frame.down};
  TbShadingSettings settings = settings_for(canvas, shading, tb_color_fade(TB_WHITE, opacity));
  aim_at_texels(&settings, texture, (TbRectangle){place.x, place.y, place.width, place.height},
                tb_transform_chain(&from_pixels, &to_pixels));
  add_quad(canvas, texture, shading, &settings,
           (TbParallelogram){{place.canvas_x, bottom, 0}, {place.width, 0, 0}, {0, -place.height, 0}});
}

void tb_canvas_end_shading(TbCanvas *canvas, const TbShading *shading, double opacity) {
  TbCanvasLayer *layer = &canvas->layers[canvas->depth--];
  canvas->blend = layer->outer_blend;
  add_place(canvas, &layer->target.texture, layer->place, shading, opacity);
}

void tb_canvas_shaded_target(TbCanvas *canvas, TbRenderTarget *target, const TbShading *shading) {
  add_place(canvas, &target->texture, (TbGroupPlace){.width = canvas->width, .height = canvas->height},
            shading, 1);
}

void tb_canvas_use_shading(TbCanvas *canvas, const TbBatch *batch, TbVec3 to_clip) {
  const TbShadedQuad *quad = &canvas->shaded_quads.items[batch->shaded_quad];
  if (!quad->shader && !canvas->effect_program.handle)
    canvas->effect_program = tb_program_create("effect", "");
  TbProgram program = quad->shader ? quad->shader->program : canvas->effect_program;
  tb_program_use(program);
  tb_uniform_vec2(program, "tb_to_clip", to_clip.x, to_clip.y);
  tb_uniform_vec4s(program, "tb_edges", batch->clip.edges[0], TB_MOST_CLIP_PLANES);
  tb_uniform_vec4s(program, "tb_settings", (const float *)&quad->settings,
                   sizeof quad->settings / sizeof(float[4]));
  if (quad->shader && quad->shader->defaults.count > 0)
    tb_material_upload(quad->shader, canvas->uniform_numbers.items + quad->first_number, quad->images,
                       &canvas->textures->samplers);
}
