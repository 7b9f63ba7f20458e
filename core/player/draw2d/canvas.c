#include "player/draw2d/canvas.h"

#include <stdio.h>
#include <string.h>

static const TbVertexLayout VERTEX_LAYOUT = {
    sizeof(TbCanvasVertex),
    {
        {0, 4, TB_FLOATS, offsetof(TbCanvasVertex, x)},
        {1, 4, TB_NORMALIZED_BYTES, offsetof(TbCanvasVertex, color)},
        {2, 4, TB_FLOATS, offsetof(TbCanvasVertex, region)},
        {3, 2, TB_FLOATS, offsetof(TbCanvasVertex, sharpness)},
    },
};

// Each is compiled when it is first needed.
static TbProgram program_for(TbCanvas *canvas, TbCanvasShader shader, bool is_tinted, bool has_edges) {
  static const char *const names[TB_SHADER_COUNT] = {
      [TB_SHADER_PLAIN] = "PLAIN",         [TB_SHADER_EXACT] = "EXACT",       [TB_SHADER_SMOOTH] = "SMOOTH",
      [TB_SHADER_SHARPENED] = "SHARPENED", [TB_SHADER_REPEATED] = "REPEATED",
  };
  TbProgram *program = &canvas->programs[shader][is_tinted][has_edges];
  if (program->handle) return *program;
  char defines[64];
  snprintf(defines, sizeof defines, "#define %s\n%s%s", names[shader], is_tinted ? "#define TINTED\n" : "",
           has_edges ? "#define CLIPPED\n" : "");
  return *program = tb_program_create("canvas", defines);
}

bool tb_canvas_init(TbCanvas *canvas, TbTextureCache *textures) {
  canvas->textures = canvas->shaders.textures = textures;
  canvas->clip = TB_NO_CLIP;
  return program_for(canvas, TB_SHADER_PLAIN, false, false).handle != 0;
}

void tb_canvas_free(TbCanvas *canvas) {
  for (TbCanvasLayer *layer = canvas->layers; layer < canvas->layers + TB_COUNT(canvas->layers); layer++) {
    tb_array_free(&layer->batches);
    tb_array_free(&layer->vertices);
    tb_array_free(&layer->indices);
    tb_array_free(&layer->shapes);
    tb_array_free(&layer->points);
    tb_array_free(&layer->sprites);
  }
  tb_shader_cache_free(&canvas->shaders);
  tb_array_free(&canvas->material.numbers);
  tb_array_free(&canvas->shaded_quads);
  tb_array_free(&canvas->uniform_numbers);
  tb_seams_free(&canvas->tessellator.seams);
  tb_array_free(&canvas->tessellator.sides);
}

TbBatch *tb_canvas_batch(TbCanvas *canvas, TbTexture *texture, TbBatchKind kind) {
  TbCanvasLayer *layer = tb_canvas_layer(canvas);
  bool multiplies = canvas->blend == TB_BLEND_MULTIPLY;
  TbBatch *last = layer->batches.count > 0 ? &layer->batches.items[layer->batches.count - 1] : NULL;
  if (last && kind != TB_BATCH_SHADED && last->texture == texture && last->kind == kind &&
      last->multiplies == multiplies &&
      (canvas->depth == 0 ? last->clip_serial == canvas->clip_serial
                          : memcmp(&last->place, &layer->place, sizeof last->place) == 0))
    return last;
  TbBatch *batch = tb_array_add(&layer->batches);
  *batch = (TbBatch){texture,
                     kind,
                     multiplies,
                     .shapes = {layer->shapes.count, 0},
                     .indices = {layer->indices.count, 0},
                     .place = layer->place,
                     .clip = canvas->clip,
                     .clip_serial = canvas->clip_serial};
  return batch;
}

// The cheapest one that gives the right pixels, which counts on a software renderer.
static TbCanvasShader shader_for(const TbBatch *batch) {
  if (batch->kind == TB_BATCH_PLAIN) return TB_SHADER_PLAIN;
  if (batch->kind == TB_BATCH_REPEATED) return TB_SHADER_REPEATED;
  if (batch->is_sharpened && batch->is_filtered) return TB_SHADER_SHARPENED;
  return batch->is_filtered ? TB_SHADER_SMOOTH : TB_SHADER_EXACT;
}

static TbSampler sampler_for(const TbBatch *batch) {
  bool uses_mipmaps = batch->kind != TB_BATCH_REGIONS && batch->kind != TB_BATCH_REPEATED && batch->is_shrunk;
  return (TbSampler){.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP},
                     .mipmaps = uses_mipmaps ? TB_MIPMAPS_LINEAR : TB_MIPMAPS_UNUSED,
                     .is_nearest = !uses_mipmaps && !batch->is_filtered};
}

static void use_program(TbCanvas *canvas, const TbBatch *batch, int clip_planes, TbVec3 to_clip) {
  TbProgram program = program_for(canvas, shader_for(batch), batch->is_tinted, clip_planes > 0);
  const TbTexture *texture = batch->texture;
  tb_program_use(program);
  tb_uniform_vec2(program, "to_clip", to_clip.x, to_clip.y);
  if (clip_planes > 0) tb_uniform_vec4s(program, "edges", batch->clip.edges[0], clip_planes);
  if (texture) tb_uniform_vec2(program, "texel", 1.0f / texture->width, 1.0f / texture->height);
}

static void draw_batch(TbCanvas *canvas, const TbBatch *batch, const TbRenderState *state,
                       bool is_top_first) {
  TbVec3 to_clip = {2.0 / canvas->width, (is_top_first ? 2.0 : -2.0) / canvas->height, 0};
  if (batch->kind == TB_BATCH_SHADED)
    tb_canvas_use_shading(canvas, batch, to_clip);
  else
    use_program(canvas, batch, state->clip_planes, to_clip);
  if (batch->texture) tb_texture_bind(batch->texture, 0, sampler_for(batch), &canvas->textures->samplers);
  tb_gpu_set_state(state);
  if (batch->texture)
    tb_gpu_draw_quads(&canvas->vertex_array, batch->indices);
  else
    tb_gpu_draw(&canvas->vertex_array, TB_TRIANGLES, batch->indices);
  canvas->draw_calls++;
}

static void draw_picture(TbCanvas *canvas, const TbCanvasLayer *layer) {
  tb_array_each (batch, &layer->batches) {
    TbBlendMode over = canvas->is_surface ? TB_BLEND_MODE_LAYER : TB_BLEND_MODE_PREMULTIPLIED;
    TbBlendMode blend = batch->multiplies ? TB_BLEND_MODE_MULTIPLY : over;
    const TbCanvasClip *clip = &batch->clip;
    int right = tb_min(clip->right, canvas->width), bottom = tb_min(clip->bottom, canvas->height);
    if (right <= clip->left || bottom <= clip->top) continue;
    TbPixelArea area = {clip->left, canvas->is_surface ? clip->top : canvas->height - bottom,
                        right - clip->left, bottom - clip->top};
    bool is_all = area.width == canvas->width && area.height == canvas->height;
    draw_batch(
        canvas, batch,
        &(TbRenderState){.blend = blend, .clip_planes = clip->edge_count, .scissor = is_all ? NULL : &area},
        canvas->is_surface);
  }
}

static void draw_groups(TbCanvas *canvas, TbCanvasLayer *layer) {
  TbTargetBinding picture = tb_target_binding();
  tb_target_use(&layer->target, TB_LAYER_FORMAT, layer->target.width, layer->target.height);
  if (layer->has_old_groups) tb_target_clear((TbColor){0});
  layer->has_old_groups = false;
  tb_array_each (batch, &layer->batches) {
    TbGroupPlace place = batch->place;
    TbPixelArea slot = {place.x, place.y, place.width, place.height};
    tb_gpu_set_viewport(
        (TbPixelArea){place.x - place.canvas_x, place.y - place.canvas_y, canvas->width, canvas->height});
    draw_batch(canvas, batch, &(TbRenderState){.blend = TB_BLEND_MODE_LAYER, .scissor = &slot}, false);
  }
  tb_target_restore(picture);
}

static void flush_layer(TbCanvas *canvas, TbCanvasLayer *layer) {
  tb_tessellate(&canvas->tessellator, layer);
  tb_vertex_array_write(&canvas->vertex_array, &VERTEX_LAYOUT, layer->vertices.items, layer->vertices.count,
                        layer->indices.items, layer->indices.count, TB_WRITTEN_EACH_DRAW);
  if (layer == canvas->layers)
    draw_picture(canvas, layer);
  else
    draw_groups(canvas, layer);
  layer->batches.count = layer->vertices.count = layer->indices.count = 0;
  layer->shapes.count = layer->points.count = layer->sprites.count = 0;
}

void tb_canvas_flush(TbCanvas *canvas) {
  for (int depth = TB_COUNT(canvas->layers) - 1; depth >= 0; depth--) {
    TbCanvasLayer *layer = &canvas->layers[depth];
    if (layer->batches.count > 0 || layer->shelf_height > 0) flush_layer(canvas, layer);
    if (depth <= canvas->depth) continue; // its open group is still to be finished
    layer->shelf_x = layer->shelf_y = layer->shelf_height = 0;
    layer->has_old_groups = true;
  }
  canvas->shaded_quads.count = canvas->uniform_numbers.count = 0;
}
