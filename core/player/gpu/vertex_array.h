// Vertices and indices on the device, and the draw calls that use them.
#pragma once

#include "tumble/inspect.h"

#include <stddef.h>
#include <stdint.h>

typedef enum TbAttributeType { TB_FLOATS, TB_NORMALIZED_BYTES } TbAttributeType;

typedef struct TbAttribute {
  int location; // as the vertex shader declares it
  int count;
  TbAttributeType type;
  size_t offset;
} TbAttribute;

// How a struct is read as a vertex or an instance. The attributes end at one with no count.
typedef struct TbVertexLayout {
  size_t stride;
  TbAttribute attributes[16];
} TbVertexLayout;

typedef enum TbBufferUsage { TB_WRITTEN_ONCE, TB_WRITTEN_EACH_DRAW } TbBufferUsage;

// All zero is ready to be written.
typedef struct TbVertexArray {
  unsigned handle, vertex_buffer, index_buffer;
} TbVertexArray;

// All zero is ready to be written.
typedef struct TbInstanceBuffer {
  unsigned handle;
  const TbVertexLayout *layout;
  int count;
} TbInstanceBuffer;

typedef enum TbPrimitive { TB_TRIANGLES, TB_LINES } TbPrimitive;

// These replace the contents. An array keeps the layout that it is first given.
void tb_vertex_array_write(TbVertexArray *array, const TbVertexLayout *layout, const void *vertices,
                           int vertex_count, const uint32_t *indices, int index_count, TbBufferUsage usage);
void tb_instance_buffer_write(TbInstanceBuffer *buffer, const TbVertexLayout *layout, const void *instances,
                              int count);
void tb_vertex_array_free(TbVertexArray *array);

// These draw with the program, the state and the target that are in use.
void tb_gpu_draw(const TbVertexArray *array, TbPrimitive primitive, TbSpan indices);
// For triangles that come in pairs, each of which is a quad.
void tb_gpu_draw_quads(const TbVertexArray *array, TbSpan indices);
void tb_gpu_draw_instanced(const TbVertexArray *array, TbPrimitive primitive, TbSpan indices,
                           const TbInstanceBuffer *instances);
// One triangle, whose corners the shader works out from gl_VertexID. The array is never written.
void tb_gpu_draw_screen_triangle(TbVertexArray *empty);
