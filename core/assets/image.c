#include "assets/image.h"

#include "base/file.h"

#include <stdint.h>
#include <string.h>

// A big-endian number, or -1 at the end of the file.
static int64_t read_number(FILE *stream, int bytes) {
  int64_t number = 0;
  for (int i = 0; i < bytes; i++) {
    int byte = getc(stream);
    if (byte == EOF) return -1;
    number = number << 8 | byte;
  }
  return number;
}

static bool measure_png(FILE *stream, int64_t *width, int64_t *height) {
  static const char opening[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR";
  char found[sizeof opening - 1];
  if (fread(found, sizeof found, 1, stream) != 1 || memcmp(found, opening, sizeof found) != 0) return false;
  *width = read_number(stream, 4);
  *height = read_number(stream, 4);
  return true;
}

// Three markers in the range of the frame headers introduce tables instead.
static bool starts_frame(int marker) {
  return marker >= 0xc0 && marker <= 0xcf && marker != 0xc4 && marker != 0xc8 && marker != 0xcc;
}

static bool measure_jpeg(FILE *stream, int64_t *width, int64_t *height) {
  if (fseek(stream, 0, SEEK_SET) != 0 || read_number(stream, 2) != 0xffd8) return false;
  while (getc(stream) == 0xff) {
    int marker = 0xff;
    while (marker == 0xff) marker = getc(stream);
    int64_t length = read_number(stream, 2);
    if (length < 2) return false;
    if (starts_frame(marker)) {
      read_number(stream, 1); // the precision
      *height = read_number(stream, 2);
      *width = read_number(stream, 2);
      return true;
    }
    if (fseek(stream, (long)length - 2, SEEK_CUR) != 0) return false;
  }
  return false;
}

// From just after the size. Each chunk gives its length.
static bool png_is_whole(FILE *stream) {
  enum { REST_OF_HEADER = 5, CHECKSUM = 4, IEND = 0x49454e44 };
  for (int64_t length = REST_OF_HEADER;
       length >= 0 && fseek(stream, (long)length + CHECKSUM, SEEK_CUR) == 0;) {
    length = read_number(stream, 4);
    if (read_number(stream, 4) == IEND) return read_number(stream, CHECKSUM) >= 0;
  }
  return false;
}

// From just after the size. The marker of the end cannot occur within the pixels.
static bool jpeg_is_whole(FILE *stream) {
  for (int last = 0, byte = 0; byte != EOF; last = byte) {
    byte = getc_unlocked(stream);
    if (last == 0xff && byte == 0xd9) return true;
  }
  return false;
}

// Closes the stream.
static bool measure(FILE *stream, int *width, int *height, TbText *why) {
  int64_t across = 0, down = 0;
  bool is_png = measure_png(stream, &across, &down),
       is_known = is_png || measure_jpeg(stream, &across, &down);
  bool is_whole = is_known && (is_png ? png_is_whole(stream) : jpeg_is_whole(stream));
  fclose(stream);
  if (!is_known || across < 1 || down < 1)
    return tb_text_refuse(why, "is not a PNG or JPEG file; export it as one");
  if (across > TB_MAX_IMAGE_SIDE || down > TB_MAX_IMAGE_SIDE)
    return tb_text_refuse(why, "is over the limit of %d pixels a side; shrink or split it",
                          TB_MAX_IMAGE_SIDE);
  if (!is_whole) return tb_text_refuse(why, "is cut short; export it again");
  *width = (int)across;
  *height = (int)down;
  return true;
}

bool tb_image_measure(const char *file, int *width, int *height, TbText *why) {
  FILE *stream = tb_file_open(file, why);
  return stream && measure(stream, width, height, why);
}

bool tb_image_measure_bytes(void *bytes, size_t size, int *width, int *height, TbText *why) {
  FILE *stream = bytes && size > 0 ? fmemopen(bytes, size, "rb") : NULL;
  return stream ? measure(stream, width, height, why) : tb_text_refuse(why, "is empty; export it again");
}
