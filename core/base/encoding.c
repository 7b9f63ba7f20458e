#include "base/encoding.h"

#include "tumble/files.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>

#define NO_CONVERTER ((iconv_t)-1) // NOLINT: POSIX has it so

// By the mark, or as RFC 4627 has it by the zero byte of the first character, which is always ASCII.
static const char *encoding_of(const uint8_t *bytes, int size) {
  int first = size >= 2 ? bytes[0] << 8 | bytes[1] : 0;
  if (first == 0xfeff || (first && !bytes[0])) return "UTF-16BE";
  return first == 0xfffe || (first && !bytes[1]) ? "UTF-16LE" : NULL;
}

static int drop_marks(char *text, int length) {
  int marks = 0;
  while (length >= marks + 3 && memcmp(text + marks, "\xef\xbb\xbf", 3) == 0) marks += 3;
  memmove(text, text + marks, (size_t)(length - marks));
  return length - marks;
}

int tb_text_transcode(const char *bytes, int size, char *text) {
  const char *encoding = encoding_of((const uint8_t *)bytes, size);
  iconv_t converter = encoding ? iconv_open("UTF-8", encoding) : NO_CONVERTER;
  if (converter == NO_CONVERTER) {
    memcpy(text, bytes, (size_t)size);
    return size;
  }
  char *in = (char *)bytes, *out = text;
  size_t left = (size_t)size, room = left + left / 2;
  // Half a pair, or half a unit, comes out as a byte that is not UTF-8, whose line the reader can name.
  while (iconv(converter, &in, &left, &out, &room) == (size_t)-1) {
    size_t skipped = left < 2 ? left : 2;
    in += skipped;
    left -= skipped;
    *out++ = '\xff';
    room--;
  }
  iconv_close(converter);
  return drop_marks(text, (int)(out - text));
}

static char *unify_line_ends(char *text, char *end) {
  char *out = memchr(text, '\r', (size_t)(end - text));
  if (!out) return end;
  for (const char *in = out; in < end; in++)
    if (*in != '\r' || in + 1 == end || in[1] != '\n') *out++ = *in == '\r' ? '\n' : *in;
  return out;
}

int tb_text_decode(const char *bytes, int size, char *text) {
  char *end = unify_line_ends(text, text + drop_marks(text, tb_text_transcode(bytes, size, text)));
  *end = '\0';
  return (int)(end - text);
}

const char *tb_text_find_non_utf8(const TbText *text) {
  char *at = text->items, discarded[1 << 16];
  size_t left = (size_t)text->count, room = sizeof discarded;
  iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
  if (converter == NO_CONVERTER) return NULL;
  while (left && iconv(converter, &at, &left, &(char *){discarded}, &room) == (size_t)-1 && errno == E2BIG)
    room = sizeof discarded;
  iconv_close(converter);
  return left ? at : NULL;
}

int tb_text_line_at(const TbText *text, const char *place) {
  int line = 1;
  for (const char *c = text->items; c < place; c++) line += *c == '\n';
  return line;
}
