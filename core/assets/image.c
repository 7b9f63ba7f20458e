#include "assets/image.h"

#include "base/file.h"
#include "base/memory.h"

#include <libexif/exif-data.h>
#include <stb/stb_image.h>

#include <string.h>

// How a stored pixel's place follows from its upright one: the axes are swapped first, and then reversed.
typedef struct Turn {
  bool swaps_axes, reverses_x, reverses_y;
} Turn;

// By EXIF's orientation.
static const Turn TURNS[] = {
    [2] = {false, true, false}, [3] = {false, true, true}, [4] = {false, false, true},
    [5] = {true, false, false}, [6] = {true, false, true}, [7] = {true, true, true},
    [8] = {true, true, false},
};

static int orientation_of(const void *bytes, int size) {
  ExifData *exif = exif_data_new_from_data(bytes, (unsigned)size);
  if (!exif) return 0;
  const ExifEntry *entry = exif_content_get_entry(exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  bool is_given = entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort);
  int orientation = is_given ? exif_get_short(entry->data, exif_data_get_byte_order(exif)) : 0;
  exif_data_unref(exif);
  return orientation > 1 && orientation < TB_COUNT(TURNS) ? orientation : 0;
}

static bool refuse_size(TbText *why) {
  return tb_text_refuse(why, "is over the limit of %d pixels a side; shrink or split it", TB_MAX_IMAGE_SIDE);
}

// What a decoder has yet to read. Its wish for more tells a file that is cut short from one that is damaged.
typedef struct Input {
  const char *bytes;
  int left;
  bool has_run_out;
} Input;

static void skip_input(void *context, int count) {
  Input *input = context;
  if (count > input->left) count = input->left;
  input->bytes += count;
  input->left -= count;
}

static int read_input(void *context, char *bytes, int most) {
  Input *input = context;
  int count = most < input->left ? most : input->left;
  input->has_run_out |= count == 0;
  memcpy(bytes, input->bytes, count);
  skip_input(input, count);
  return count;
}

static int is_at_end(void *context) { return ((Input *)context)->left == 0; }

// Spells out the word or two that stb_image gives.
static void explain(const char *reason, bool has_run_out, TbText *why) {
  if (strcmp(reason, "too large") == 0)
    refuse_size(why);
  else if (strcmp(reason, "unknown image type") == 0)
    tb_text_append(why, "is not a PNG or JPEG file; export it as one");
  else if (has_run_out || strcmp(reason, "outofdata") == 0)
    tb_text_append(why, "is cut short; export it again");
  else if (strcmp(reason, "only 8-bit") == 0 || strcmp(reason, "unknown marker") == 0)
    tb_text_append(why, "is a 12-bit, lossless, arithmetic-coded or damaged JPEG; export it as a plain one");
  else
    tb_text_append(why, "is damaged (%s); export it again", reason);
}

static stbi_uc *load_rgba(const void *bytes, int size, int *width, int *height, TbText *why) {
  // Xcode stores a PNG's channels in another order, multiplied by alpha.
  stbi_convert_iphone_png_to_rgb_thread(true);
  stbi_set_unpremultiply_on_load(true);
  Input input = {bytes, size, false};
  stbi_io_callbacks reader = {read_input, skip_input, is_at_end};
  stbi_uc *pixels = stbi_load_from_callbacks(&reader, &input, width, height, NULL, STBI_rgb_alpha);
  if (!pixels) explain(stbi_failure_reason() ? stbi_failure_reason() : "", input.has_run_out, why);
  return pixels;
}

static bool measure(TbImage *image, const void *bytes, int size, TbText *why) {
  int width = 0, height = 0;
  if (size == 0) return tb_text_refuse(why, "is empty; export it again");
  if (!stbi_info_from_memory(bytes, size, &width, &height, NULL)) {
    // A load stops at the same place, and keeps the reason.
    stbi_image_free(load_rgba(bytes, size, &width, &height, why));
    return false;
  }
  if (width > TB_MAX_IMAGE_SIDE || height > TB_MAX_IMAGE_SIDE) return refuse_size(why);
  image->orientation = orientation_of(bytes, size);
  image->width = TURNS[image->orientation].swaps_axes ? height : width;
  image->height = TURNS[image->orientation].swaps_axes ? width : height;
  return true;
}

static bool decode(Turn turn, const void *bytes, int size, TbPixels *pixels, TbText *why) {
  int width = 0, height = 0;
  stbi_uc *stored = load_rgba(bytes, size, &width, &height, why);
  if (!stored) return false;
  *pixels = (TbPixels){tb_alloc((size_t)width * height * sizeof(uint32_t)), turn.swaps_axes ? height : width,
                       turn.swaps_axes ? width : height};
  uint32_t *pixel = pixels->items;
  for (int y = 0; y < pixels->height; y++) {
    for (int x = 0; x < pixels->width; x++) {
      size_t column = turn.swaps_axes ? y : x, row = turn.swaps_axes ? x : y;
      if (turn.reverses_x) column = width - 1 - column;
      if (turn.reverses_y) row = height - 1 - row;
      const stbi_uc *rgba = stored + 4 * (row * width + column);
      *pixel++ = (uint32_t)rgba[3] << 24 | rgba[0] << 16 | rgba[1] << 8 | rgba[2];
    }
  }
  stbi_image_free(stored);
  return true;
}

bool tb_image_measure(TbImage *image, const void *bytes, int size, TbText *why) {
  if (bytes) return measure(image, bytes, size, why);
  TbText file = {0};
  bool is_sound = tb_file_read(image->file, &file, why) && measure(image, file.items, file.count, why);
  tb_array_free(&file);
  return is_sound;
}

bool tb_image_decode(const TbImage *image, const void *bytes, int size, TbPixels *pixels, TbText *why) {
  Turn turn = TURNS[image->orientation];
  if (bytes) return decode(turn, bytes, size, pixels, why);
  TbText file = {0};
  bool is_sound = tb_file_read(image->file, &file, why) && decode(turn, file.items, file.count, pixels, why);
  tb_array_free(&file);
  return is_sound;
}
