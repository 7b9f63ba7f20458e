#include "player/draw2d/canvas.h"

#include <stdio.h>
#include <string.h>

static const char VERTEX_SHADER[] = "layout(location = 0) in vec4 place;\n"
                                    "layout(location = 1) in vec4 color;\n"
                                    "layout(location = 2) in vec4 limits;\n"
                                    "layout(location = 3) in vec2 slopes;\n"
                                    "uniform vec2 size;\n"
                                    "noperspective out vec2 at;\n"
                                    "noperspective out vec4 shade;\n"
                                    "flat out vec4 tint;\n"
                                    "flat out vec4 region;\n"
                                    "flat out vec2 sharpness;\n"
                                    "void main() {\n"
                                    "  at = place.zw;\n"
                                    "  tint = shade = color;\n"
                                    "  region = limits;\n"
                                    "  sharpness = slopes;\n"
                                    "  gl_Position = vec4((place.xy / size - 0.5) * vec2(2, -2), 0, 1);\n"
                                    "}\n";

// `sharpen` narrows the blend between two texels to one pixel, so that pixel art is even at any scale.
static const char FRAGMENT_SHADER[] = "uniform sampler2D image;\n"
                                      "uniform vec2 texel;\n"
                                      "noperspective in vec2 at;\n"
                                      "noperspective in vec4 shade;\n"
                                      "flat in vec4 tint;\n"
                                      "flat in vec4 region;\n"
                                      "flat in vec2 sharpness;\n"
                                      "out vec4 pixel;\n"
                                      "vec2 sharpen(vec2 p) {\n"
                                      "  vec2 edge = floor(p + 0.5);\n"
                                      "  p = edge + clamp((p - edge) * sharpness, -0.5, 0.5);\n"
                                      "  return clamp(p, region.xy, region.zw) * texel;\n"
                                      "}\n"
                                      "vec2 wrap(vec2 p) {\n"
                                      "  vec2 corner = region.xy - 0.5;\n"
                                      "  return corner + mod(p - corner, region.zw + 0.5 - corner);\n"
                                      "}\n"
                                      "void main() { pixel = %s; }\n";

static const char *const PIXELS[TB_SHADER_COUNT] = {
    [TB_SHADER_PLAIN] = "shade",
    [TB_SHADER_EXACT] = "tint * texture(image, at * texel)",
    [TB_SHADER_FILTERED] = "tint * texture(image, sharpen(at))",
    [TB_SHADER_REPEATED] = "tint * texture(image, sharpen(wrap(at)))",
};

// Each is compiled when it is first needed.
static GLuint program_for(TbCanvas *canvas, TbCanvasShader shader) {
  if (canvas->programs[shader]) return canvas->programs[shader];
  char source[sizeof FRAGMENT_SHADER + 64];
  snprintf(source, sizeof source, FRAGMENT_SHADER, PIXELS[shader]);
  return canvas->programs[shader] = tb_gl_program(VERTEX_SHADER, source);
}

bool tb_canvas_init(TbCanvas *canvas, TbTextures *textures) {
  canvas->textures = textures;
  canvas->vertex_array = tb_gl_vertex_array(&canvas->vertex_buffer);
  tb_gl_attribute(0, 4, GL_FLOAT, sizeof(TbCanvasVertex), offsetof(TbCanvasVertex, x));
  tb_gl_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(TbCanvasVertex), offsetof(TbCanvasVertex, color));
  tb_gl_attribute(2, 4, GL_FLOAT, sizeof(TbCanvasVertex), offsetof(TbCanvasVertex, region));
  tb_gl_attribute(3, 2, GL_FLOAT, sizeof(TbCanvasVertex), offsetof(TbCanvasVertex, sharpness));
  return program_for(canvas, TB_SHADER_PLAIN) != 0;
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
  tb_seams_free(&canvas->tessellator.seams);
  tb_array_free(&canvas->tessellator.sides);
}

TbBatch *tb_canvas_batch(TbCanvas *canvas, TbTexture *texture, TbBatchKind kind) {
  TbCanvasLayer *layer = tb_canvas_layer(canvas);
  bool multiplies = canvas->blend == TB_BLEND_MULTIPLY;
  TbBatch *last = layer->batches.count > 0 ? &layer->batches.items[layer->batches.count - 1] : NULL;
  if (last && last->texture == texture && last->kind == kind && last->multiplies == multiplies &&
      (canvas->depth == 0 || memcmp(&last->place, &layer->place, sizeof last->place) == 0))
    return last;
  TbBatch *batch = tb_array_add(&layer->batches);
  *batch = (TbBatch){texture,
                     kind,
                     multiplies,
                     .shapes = {layer->shapes.count, 0},
                     .indices = {layer->indices.count, 0},
                     .place = layer->place};
  return batch;
}

// The cheapest one that gives the right pixels, which counts on a software renderer.
static TbCanvasShader shader_for(const TbBatch *batch) {
  if (batch->kind == TB_BATCH_PLAIN) return TB_SHADER_PLAIN;
  if (batch->kind == TB_BATCH_REPEATED) return TB_SHADER_REPEATED;
  return batch->is_filtered ? TB_SHADER_FILTERED : TB_SHADER_EXACT;
}

static void draw_batch(TbCanvas *canvas, const TbBatch *batch) {
  GLuint program = program_for(canvas, shader_for(batch));
  glUseProgram(program);
  glUniform2f(glGetUniformLocation(program, "size"), canvas->width, canvas->height);
  TbTexture *texture = batch->texture;
  if (texture) {
    int flags = batch->is_filtered ? 0 : TB_SAMPLE_NEAREST;
    if (batch->kind == TB_BATCH_WHOLE && batch->is_shrunk) flags = TB_SAMPLE_MIPMAPS;
    tb_textures_bind(canvas->textures, texture, 0, flags);
    glUniform2f(glGetUniformLocation(program, "texel"), 1.0f / texture->width, 1.0f / texture->height);
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
  const void *first = (const void *)(batch->indices.first * sizeof(uint32_t));
  glDrawElements(GL_TRIANGLES, batch->indices.count, GL_UNSIGNED_INT, first);
  canvas->draw_calls++;
}

static void draw_picture(TbCanvas *canvas, const TbCanvasLayer *layer) {
  tb_array_each (batch, &layer->batches) {
    tb_gl_blend(batch->multiplies ? GL_DST_COLOR : GL_ONE);
    draw_batch(canvas, batch);
  }
}

static void draw_groups(TbCanvas *canvas, TbCanvasLayer *layer) {
  GLint picture = 0, area[4] = {0};
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &picture);
  glGetIntegerv(GL_VIEWPORT, area);
  glBindFramebuffer(GL_FRAMEBUFFER, layer->framebuffer);
  if (layer->has_old_groups) glClearBufferfv(GL_COLOR, 0, (GLfloat[4]){0});
  layer->has_old_groups = false;
  // Unlike the picture, a group keeps its alpha.
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glEnable(GL_SCISSOR_TEST);
  tb_array_each (batch, &layer->batches) {
    TbGroupPlace place = batch->place;
    glViewport(place.x - place.canvas_x, place.y - place.canvas_y, canvas->width, canvas->height);
    glScissor(place.x, place.y, place.width, place.height);
    draw_batch(canvas, batch);
  }
  glDisable(GL_SCISSOR_TEST);
  glBindFramebuffer(GL_FRAMEBUFFER, picture);
  glViewport(area[0], area[1], area[2], area[3]);
}

static void flush_layer(TbCanvas *canvas, TbCanvasLayer *layer) {
  tb_tessellate(&canvas->tessellator, layer);
  glBindVertexArray(canvas->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, canvas->vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, layer->vertices.count * sizeof(TbCanvasVertex), layer->vertices.items,
               GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, layer->indices.count * sizeof(uint32_t), layer->indices.items,
               GL_STREAM_DRAW);
  if (layer == canvas->layers)
    draw_picture(canvas, layer);
  else
    draw_groups(canvas, layer);
  tb_gl_blend(GL_SRC_ALPHA);
  glBindSampler(0, 0);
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
}
