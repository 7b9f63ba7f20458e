#include "player/canvas.h"

#include <stdio.h>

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
  tb_array_free(&canvas->vertices);
  tb_array_free(&canvas->indices);
}

// The cheapest one that gives the right pixels, which counts on a software renderer.
static TbCanvasShader shader_for(const TbCanvas *canvas) {
  if (canvas->kind == TB_BATCH_PLAIN) return TB_SHADER_PLAIN;
  if (canvas->kind == TB_BATCH_REPEATED) return TB_SHADER_REPEATED;
  return canvas->is_filtered ? TB_SHADER_FILTERED : TB_SHADER_EXACT;
}

static void use_program(TbCanvas *canvas) {
  GLuint program = program_for(canvas, shader_for(canvas));
  glUseProgram(program);
  glUniform2f(glGetUniformLocation(program, "size"), canvas->width, canvas->height);
  TbTexture *texture = canvas->texture;
  if (!texture) return;
  int flags = canvas->is_filtered ? 0 : TB_SAMPLE_NEAREST;
  if (canvas->kind == TB_BATCH_WHOLE && canvas->is_shrunk) flags = TB_SAMPLE_MIPMAPS;
  tb_textures_bind(canvas->textures, texture, 0, flags);
  glUniform2f(glGetUniformLocation(program, "texel"), 1.0f / texture->width, 1.0f / texture->height);
}

void tb_canvas_flush(TbCanvas *canvas) {
  if (canvas->indices.count == 0) return;
  use_program(canvas);
  glBindVertexArray(canvas->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, canvas->vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, canvas->vertices.count * sizeof(TbCanvasVertex), canvas->vertices.items,
               GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, canvas->indices.count * sizeof(uint32_t), canvas->indices.items,
               GL_STREAM_DRAW);
  tb_gl_blend(canvas->multiplies ? GL_DST_COLOR : GL_ONE);
  glDrawElements(GL_TRIANGLES, canvas->indices.count, GL_UNSIGNED_INT, NULL);
  tb_gl_blend(GL_SRC_ALPHA);
  glBindSampler(0, 0);
  canvas->draw_calls++;
  canvas->vertices.count = canvas->indices.count = 0;
  canvas->is_filtered = canvas->is_shrunk = false;
}
