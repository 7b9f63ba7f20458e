#include "player/gpu/vertex_array.h"

#include "player/gpu/gl.h"

// NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer.
static const void *at_offset(size_t offset) { return (const void *)offset; }

// Points the bound array's attributes into the bound buffer.
static void apply_layout(const TbVertexLayout *layout, bool is_per_instance) {
  for (const TbAttribute *each = layout->attributes; each->count > 0; each++) {
    bool is_bytes = each->type == TB_NORMALIZED_BYTES;
    glEnableVertexAttribArray(each->location);
    glVertexAttribPointer(each->location, each->count, is_bytes ? GL_UNSIGNED_BYTE : GL_FLOAT, is_bytes,
                          layout->stride, at_offset(each->offset));
    glVertexAttribDivisor(each->location, is_per_instance);
  }
}

void tb_vertex_array_write(TbVertexArray *array, const TbVertexLayout *layout, const void *vertices,
                           int vertex_count, const uint32_t *indices, int index_count, TbBufferUsage usage) {
  bool is_new = !array->handle;
  if (is_new) {
    glGenVertexArrays(1, &array->handle);
    glGenBuffers(1, &array->vertex_buffer);
    glGenBuffers(1, &array->index_buffer);
  }
  GLenum hint = usage == TB_WRITTEN_ONCE ? GL_STATIC_DRAW : GL_STREAM_DRAW;
  glBindVertexArray(array->handle);
  glBindBuffer(GL_ARRAY_BUFFER, array->vertex_buffer);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, array->index_buffer);
  glBufferData(GL_ARRAY_BUFFER, vertex_count * layout->stride, vertices, hint);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, index_count * sizeof *indices, indices, hint);
  if (is_new) apply_layout(layout, false);
}

void tb_instance_buffer_write(TbInstanceBuffer *buffer, const TbVertexLayout *layout, const void *instances,
                              int count) {
  if (!buffer->handle) glGenBuffers(1, &buffer->handle);
  buffer->layout = layout;
  buffer->count = count;
  glBindBuffer(GL_ARRAY_BUFFER, buffer->handle);
  glBufferData(GL_ARRAY_BUFFER, count * layout->stride, instances, GL_STREAM_DRAW);
}

void tb_vertex_array_free(TbVertexArray *array) {
  glDeleteVertexArrays(1, &array->handle);
  glDeleteBuffers(2, (GLuint[]){array->vertex_buffer, array->index_buffer});
  *array = (TbVertexArray){0};
}

static GLenum mode_of(TbPrimitive primitive) { return primitive == TB_LINES ? GL_LINES : GL_TRIANGLES; }

void tb_gpu_draw(const TbVertexArray *array, TbPrimitive primitive, TbSpan indices) {
  glBindVertexArray(array->handle);
  glDrawElements(mode_of(primitive), indices.count, GL_UNSIGNED_INT,
                 at_offset(indices.first * sizeof(uint32_t)));
}

// llvmpipe fills an upright quad as a rectangle, which takes a third less time than two triangles. But it
// cuts a long list after 1,023 indices, in the middle of a quad, and then sees none. So it is given shorter
// runs.
void tb_gpu_draw_quads(const TbVertexArray *array, TbSpan indices) {
  enum { RUN = 1020, MOST_RUNS = 256 };
  GLsizei counts[MOST_RUNS];
  const void *starts[MOST_RUNS];
  glBindVertexArray(array->handle);
  for (int done = 0; done < indices.count;) {
    int runs = 0;
    for (; runs < MOST_RUNS && done < indices.count; runs++, done += RUN) {
      counts[runs] = indices.count - done < RUN ? indices.count - done : RUN;
      starts[runs] = at_offset((indices.first + done) * sizeof(uint32_t));
    }
    glMultiDrawElements(GL_TRIANGLES, counts, GL_UNSIGNED_INT, starts, runs);
  }
}

void tb_gpu_draw_instanced(const TbVertexArray *array, TbPrimitive primitive, TbSpan indices,
                           const TbInstanceBuffer *instances) {
  glBindVertexArray(array->handle);
  glBindBuffer(GL_ARRAY_BUFFER, instances->handle);
  apply_layout(instances->layout, true);
  glDrawElementsInstanced(mode_of(primitive), indices.count, GL_UNSIGNED_INT,
                          at_offset(indices.first * sizeof(uint32_t)), instances->count);
}

void tb_gpu_draw_screen_triangle(TbVertexArray *empty) {
  if (!empty->handle) glGenVertexArrays(1, &empty->handle);
  glBindVertexArray(empty->handle);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}
