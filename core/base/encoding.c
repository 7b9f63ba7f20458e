#include "base/encoding.h"

#include "platform/unicode.h"
#include "tumble/files.h"

#include <string.h>

typedef enum Encoding { UTF_8, UTF_16_LITTLE, UTF_16_BIG } Encoding;

// By the mark, or as RFC 4627 has it by the zero byte of the first character, which is always ASCII.
static Encoding encoding_of(const uint8_t *bytes, int size) {
  int first = size >= 2 ? bytes[0] << 8 | bytes[1] : 0;
  if (first == 0xfeff || (first && !bytes[0])) return UTF_16_BIG;
  return first == 0xfffe || (first && !bytes[1]) ? UTF_16_LITTLE : UTF_8;
}

static int drop_marks(char *text, int length) {
  int marks = 0;
  while (length >= marks + 3 && memcmp(text + marks, "\xef\xbb\xbf", 3) == 0) marks += 3;
  memmove(text, text + marks, (size_t)(length - marks));
  return length - marks;
}

int tb_text_transcode(const char *bytes, int size, char *text) {
  Encoding encoding = encoding_of((const uint8_t *)bytes, size);
  if (encoding == UTF_8) {
    memcpy(text, bytes, (size_t)size);
    return size;
  }
  char *out = text;
  for (size_t left = (size_t)size;;) {
    tb_utf16_to_utf8(encoding == UTF_16_BIG, &bytes, &left, &out);
    if (left == 0) break;
    // Half a pair, or half a unit, comes out as a byte that is not UTF-8, whose line the reader can name.
    size_t skipped = left < 2 ? left : 2;
    bytes += skipped;
    left -= skipped;
    *out++ = '\xff';
  }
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
  size_t valid = tb_utf8_valid_length(text->items, (size_t)text->count);
  return valid < (size_t)text->count ? text->items + valid : NULL;
}

int tb_text_line_at(const TbText *text, const char *place) {
  int line = 1;
  for (const char *c = text->items; c < place; c++) line += *c == '\n';
  return line;
}
