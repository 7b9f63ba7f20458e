#include "player/canvas.h"

static const char VERTEX_SHADER[] = "layout(location = 0) in vec4 place;\n"
                                    "layout(location = 1) in vec4 color;\n"
                                    "uniform vec2 size;\n"
                                    "out vec2 uv;\n"
                                    "out vec4 tint;\n"
                                    "void main() {\n"
                                    "  uv = place.zw;\n"
                                    "  tint = color;\n"
                                    "  gl_Position = vec4((place.xy / size - 0.5) * vec2(2, -2), 0, 1);\n"
                                    "}\n";

static const char FRAGMENT_SHADER[] = "uniform sampler2D image;\n"
                                      "in vec2 uv;\n"
                                      "in vec4 tint;\n"
                                      "out vec4 pixel;\n"
                                      "void main() { pixel = tint * texture(image, uv); }\n";

bool tb_canvas_init(TbCanvas *canvas) {
  const uint32_t white = 0xffffffff;
  canvas->white = canvas->texture = tb_gl_texture(&white, 1, 1, sizeof white);
  canvas->vertex_array = tb_gl_vertex_array(&canvas->vertex_buffer);
  tb_gl_attribute(0, 4, GL_FLOAT, sizeof(TbCanvasVertex), offsetof(TbCanvasVertex, x));
  tb_gl_attribute(1, 4, GL_UNSIGNED_BYTE, sizeof(TbCanvasVertex), offsetof(TbCanvasVertex, color));
  canvas->program = tb_gl_program(VERTEX_SHADER, FRAGMENT_SHADER);
  return canvas->program != 0;
}

void tb_canvas_free(TbCanvas *canvas) {
  tb_array_free(&canvas->vertices);
  tb_array_free(&canvas->indices);
}

void tb_canvas_flush(TbCanvas *canvas) {
  if (canvas->indices.count == 0) return;
  glUseProgram(canvas->program);
  glUniform2f(glGetUniformLocation(canvas->program, "size"), canvas->width, canvas->height);
  glBindTexture(GL_TEXTURE_2D, canvas->texture);
  glBindVertexArray(canvas->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, canvas->vertex_buffer);
  glBufferData(GL_ARRAY_BUFFER, canvas->vertices.count * sizeof(TbCanvasVertex), canvas->vertices.items,
               GL_STREAM_DRAW);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, canvas->indices.count * sizeof(uint32_t), canvas->indices.items,
               GL_STREAM_DRAW);
  glDrawElements(GL_TRIANGLES, canvas->indices.count, GL_UNSIGNED_INT, NULL);
  canvas->vertices.count = canvas->indices.count = 0;
}

static void use_texture(TbCanvas *canvas, GLuint texture) {
  if (texture != canvas->texture) tb_canvas_flush(canvas);
  canvas->texture = texture;
}

static void add_vertex(TbCanvas *canvas, double x, double y, float u, float v, TbColor color) {
  tb_array_push(&canvas->vertices, (TbCanvasVertex){x, y, u, v, {color.r, color.g, color.b, color.a}});
}

static void add_triangle(TbCanvas *canvas, int a, int b, int c) {
  tb_array_push(&canvas->indices, a);
  tb_array_push(&canvas->indices, b);
  tb_array_push(&canvas->indices, c);
}

static void add_quad(TbCanvas *canvas, int a, int b, int c, int d) {
  add_triangle(canvas, a, b, c);
  add_triangle(canvas, a, c, d);
}

void tb_canvas_rectangle(TbCanvas *canvas, TbBounds area, GLuint texture, TbColor color) {
  use_texture(canvas, texture ? texture : canvas->white);
  int first = canvas->vertices.count;
  add_vertex(canvas, area.low.x, area.low.y, 0, 0, color);
  add_vertex(canvas, area.high.x, area.low.y, 1, 0, color);
  add_vertex(canvas, area.high.x, area.high.y, 1, 1, color);
  add_vertex(canvas, area.low.x, area.high.y, 0, 1, color);
  add_quad(canvas, first, first + 1, first + 2, first + 3);
}

// A copy of the outline, moved inward. Colours blend from each ring to the next, which smooths the edges.
typedef struct Ring {
  double inset;
  TbColor color;
} Ring;

// Area over perimeter: a depth to which a convex outline can shrink without turning inside out. Its sign is
// the winding.
static double signed_depth(const TbOutline *outline) {
  double area = 0, perimeter = 0;
  for (int i = 0, previous = outline->count - 1; i < outline->count; previous = i++) {
    TbVec3 edge = tb_sub(outline->items[i], outline->items[previous]);
    area += tb_cross(tb_sub(outline->items[previous], outline->items[0]), edge).z / 2;
    perimeter += tb_length(edge);
  }
  return perimeter > 0 ? area / perimeter : 0;
}

static TbVec3 edge_normal(TbVec3 from, TbVec3 to) {
  return tb_unit_or(tb_vec3(from.y - to.y, to.x - from.x, 0), TB_ZERO);
}

static void add_rings(TbCanvas *canvas, const TbOutline *outline, double winding, const Ring *rings,
                      int ring_count) {
  const TbVec3 *points = outline->items;
  int count = outline->count, first = canvas->vertices.count, innermost = ring_count - 1;
  TbVec3 before = edge_normal(points[count - 1], points[0]);
  for (int i = 0; i < count; i++) {
    int following = (i + 1) % count, here = first + i * ring_count, next = first + following * ring_count;
    TbVec3 after = edge_normal(points[i], points[following]);
    TbVec3 mitre = tb_scale(tb_add(before, after), winding / tb_max(1 + tb_dot(before, after), 0.1));
    before = after;
    for (int r = 0; r < ring_count; r++) {
      TbVec3 point = tb_add_scaled(points[i], mitre, rings[r].inset);
      add_vertex(canvas, point.x, point.y, 0, 0, rings[r].color);
      if (r < innermost) add_quad(canvas, here + r, next + r, next + r + 1, here + r + 1);
    }
    if (rings[innermost].color.a > 0 && i > 0 && following > 0)
      add_triangle(canvas, first + innermost, here + innermost, next + innermost);
  }
}

void tb_canvas_fill(TbCanvas *canvas, const TbOutline *outline, TbColor fill, TbColor rim, double rim_width) {
  double depth = signed_depth(outline), winding = copysign(1, depth);
  depth = fabs(depth);
  if (depth == 0) return;
  use_texture(canvas, canvas->white);
  if (rim_width >= 1 && depth > rim_width + 0.5) {
    Ring rings[] = {
        {-0.5, tb_color_fade(rim, 0)}, {0.5, rim}, {rim_width - 0.5, rim}, {rim_width + 0.5, fill}};
    add_rings(canvas, outline, winding, rings, TB_COUNT(rings));
  } else {
    // What is thinner than a pixel grows fainter instead.
    Ring rings[] = {{-0.5, tb_color_fade(fill, 0)},
                    {tb_min(0.5, depth), tb_color_fade(fill, tb_min(1, 2 * depth))}};
    add_rings(canvas, outline, winding, rings, TB_COUNT(rings));
  }
}

void tb_canvas_piece(TbCanvas *canvas, const TbOutline *outline, TbColor fill) {
  if (outline->count < 3) return;
  use_texture(canvas, canvas->white);
  add_rings(canvas, outline, 1, &(Ring){0, fill}, 1);
}

void tb_canvas_rim(TbCanvas *canvas, const TbOutline *outline, TbColor rim, double width) {
  double depth = signed_depth(outline);
  if (depth == 0) return;
  TbColor clear = tb_color_fade(rim, 0);
  Ring rings[] = {{-0.5, clear}, {0.5, rim}, {width - 0.5, rim}, {width + 0.5, clear}};
  use_texture(canvas, canvas->white);
  add_rings(canvas, outline, copysign(1, depth), rings, TB_COUNT(rings));
}

void tb_canvas_line(TbCanvas *canvas, TbVec3 from, TbVec3 to, TbColor color, double width) {
  TbVec3 along = tb_scale(tb_unit_or(tb_sub(to, from), tb_axis(0)), width / 2),
         across = {-along.y, along.x, 0};
  from = tb_sub(from, along);
  to = tb_add(to, along);
  TbVec3 corners[] = {tb_sub(from, across), tb_sub(to, across), tb_add(to, across), tb_add(from, across)};
  Ring rings[] = {{-0.5, tb_color_fade(color, 0)}, {tb_min(0.5, width / 2), color}};
  use_texture(canvas, canvas->white);
  add_rings(canvas, &(TbOutline){corners, 4, 4}, 1, rings, TB_COUNT(rings));
}
