// Accessors: of any component type, normalized or not, strided or sparse. So KHR_mesh_quantization needs no
// more.
#include "assets/meshes/gltf.h"

#include <string.h>

typedef enum Component {
  BYTE = 5120,
  UNSIGNED_BYTE,
  SHORT,
  UNSIGNED_SHORT,
  UNSIGNED_INT = 5125,
  FLOAT
} Component;

typedef struct Format {
  int component, size, width;
  bool is_normalized;
} Format;

// Nothing in the specification takes a MAT2 or a MAT3, which are the types that have padding.
static const char *const TYPES[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};

static Format component_format(TbGltf *gltf, const TbValue *owner) {
  const TbValue *type = tb_gltf_required(gltf, owner, "componentType");
  int component = tb_gltf_whole(gltf, type, FLOAT);
  if (component < BYTE || component > FLOAT || component == UNSIGNED_INT - 1)
    tb_gltf_reject(gltf, type, "is %d, which glTF does not have", component);
  return (Format){component, .size = component < SHORT ? 1 : component <= UNSIGNED_SHORT ? 2 : 4, .width = 1};
}

static float number_at(const uint8_t *bytes, Format format) {
  uint32_t bits = tb_gltf_unsigned(bytes, format.size);
  float number = 0;
  switch (format.component) {
  case BYTE: return format.is_normalized ? (float)tb_max((int8_t)bits / 127.0, -1) : (float)(int8_t)bits;
  case SHORT: return format.is_normalized ? (float)tb_max((int16_t)bits / 32767.0, -1) : (float)(int16_t)bits;
  case UNSIGNED_BYTE: return (float)bits / (format.is_normalized ? 255.0f : 1.0f);
  case UNSIGNED_SHORT: return (float)bits / (format.is_normalized ? 65535.0f : 1.0f);
  case UNSIGNED_INT: return (float)bits;
  default: memcpy(&number, &bits, sizeof number); return number;
  }
}

static void read_element(const uint8_t *bytes, Format format, float *element) {
  for (int i = 0; i < format.width; i++, bytes += format.size) element[i] = number_at(bytes, format);
}

typedef struct Elements {
  const uint8_t *first; // NULL on failure
  size_t stride;
} Elements;

// `owner` is an accessor, or the indices or the values of a sparse one.
static Elements locate(TbGltf *gltf, const TbValue *owner, Format format, int count) {
  const TbGltfItem *view = tb_gltf_item(gltf, TB_GLTF_VIEWS, tb_gltf_required(gltf, owner, "bufferView"));
  if (!view) return (Elements){0};
  TbGltfBytes bytes = tb_gltf_view(gltf, view->json);
  int size = format.size * format.width;
  int offset = tb_gltf_whole(gltf, tb_gltf_member(gltf, owner, "byteOffset"), 0);
  int stride = tb_gltf_whole(gltf, tb_gltf_member(gltf, view->json, "byteStride"), 0);
  if (stride == 0) stride = size;
  if (stride < size) tb_gltf_reject(gltf, owner, "has elements of %d bytes, only %d apart", size, stride);
  double end = offset + (count - 1.0) * stride + size;
  if (end > bytes.count)
    tb_gltf_reject(gltf, owner, "ends at byte %.0f, but its buffer view has only %d", end, bytes.count);
  return gltf->has_failed ? (Elements){0} : (Elements){bytes.items + offset, (size_t)stride};
}

static void apply_sparse(TbGltf *gltf, const TbValue *sparse, Format format, TbGltfShape shape,
                         float *numbers) {
  int count = tb_gltf_whole(gltf, tb_gltf_required(gltf, sparse, "count"), 0);
  if (count > shape.count) tb_gltf_reject(gltf, sparse, "replaces %d elements of %d", count, shape.count);
  if (count == 0) return;
  const TbValue *list = tb_gltf_required(gltf, sparse, "indices");
  Format index_format = component_format(gltf, list);
  Elements indices = locate(gltf, list, index_format, count);
  Elements values = locate(gltf, tb_gltf_required(gltf, sparse, "values"), format, count);
  for (int i = 0; indices.first && values.first && i < count; i++) {
    size_t index = tb_gltf_unsigned(indices.first + i * indices.stride, index_format.size);
    if (index < (size_t)shape.count)
      read_element(values.first + i * values.stride, format, numbers + index * shape.width);
    else
      tb_gltf_reject(gltf, list, "has the index %.0f, past its %d elements", (double)index, shape.count);
  }
}

static int count_of(TbGltf *gltf, const TbGltfItem *accessor) {
  return accessor ? tb_gltf_whole(gltf, tb_gltf_required(gltf, accessor->json, "count"), 0) : 0;
}

int tb_gltf_count(TbGltf *gltf, const TbValue *index) {
  return count_of(gltf, tb_gltf_item(gltf, TB_GLTF_ACCESSORS, index));
}

static Format check_format(TbGltf *gltf, const TbValue *index, const TbGltfItem *accessor,
                           TbGltfShape shape) {
  Format format = component_format(gltf, accessor->json);
  const char *type = tb_gltf_text(gltf, accessor->json, "type", "no type");
  format.width = shape.is_color && strcmp(type, "VEC3") == 0 ? 3 : shape.width;
  format.is_normalized = tb_gltf_flag(gltf, accessor->json, "normalized");
  if (strcmp(type, TYPES[format.width]) != 0)
    tb_gltf_reject(gltf, index, "must be an accessor of %s, not of %.20s", TYPES[format.width], type);
  int count = count_of(gltf, accessor);
  if (count == 0) tb_gltf_reject(gltf, accessor->json, "is empty");
  if (count != shape.count) tb_gltf_reject(gltf, index, "must have %d elements, not %d", shape.count, count);
  return format;
}

void *tb_gltf_decode(TbGltf *gltf, const TbValue *index, TbGltfShape shape) {
  const TbGltfItem *accessor = tb_gltf_item(gltf, TB_GLTF_ACCESSORS, index);
  if (!accessor) return NULL;
  Format format = check_format(gltf, index, accessor, shape);
  Elements elements = {0}; // with no view, they are zeros
  if (tb_gltf_member(gltf, accessor->json, "bufferView"))
    elements = locate(gltf, accessor->json, format, shape.count);
  if (!tb_gltf_spend(gltf, (double)shape.count * shape.width * sizeof(float))) return NULL;

  size_t width = (size_t)shape.width, total = shape.count * width;
  float *numbers = tb_alloc(total * sizeof *numbers);
  for (int i = 0; i < shape.count; i++) {
    if (elements.first) read_element(elements.first + i * elements.stride, format, numbers + i * width);
    if (format.width < shape.width) numbers[i * width + format.width] = 1;
  }
  apply_sparse(gltf, tb_gltf_member(gltf, accessor->json, "sparse"), format, shape, numbers);
  for (size_t i = 0; i < total; i++) {
    if (fabsf(numbers[i]) <= 1e30f) continue;
    numbers[i] = 0;
    if (!shape.is_cosmetic) tb_gltf_reject(gltf, index, "has a number that is not finite");
  }
  if (!gltf->has_failed) return numbers;
  free(numbers);
  return NULL;
}

void *tb_gltf_decode_kept(TbGltf *gltf, const TbValue *index, TbGltfShape shape) {
  return tb_model_data_keep(gltf->model, tb_gltf_decode(gltf, index, shape),
                            (size_t)shape.count * shape.width * sizeof(float));
}
