#include "platform/unicode.h"

#include <errno.h>
#include <iconv.h>

#define NO_CONVERTER ((iconv_t)-1) // NOLINT: POSIX has it so

void tb_utf16_to_utf8(bool is_big_endian, const char **in, size_t *left, char **out) {
  iconv_t converter = iconv_open("UTF-8", is_big_endian ? "UTF-16BE" : "UTF-16LE");
  if (converter == NO_CONVERTER) return;
  iconv(converter, (char **)in, left, out, &(size_t){*left + *left / 2});
  iconv_close(converter);
}

size_t tb_utf8_valid_length(const char *text, size_t size) {
  char *at = (char *)text, discarded[1 << 16];
  size_t left = size, room = sizeof discarded;
  iconv_t converter = iconv_open("UTF-16LE", "UTF-8");
  if (converter == NO_CONVERTER) return size;
  while (left && iconv(converter, &at, &left, &(char *){discarded}, &room) == (size_t)-1 && errno == E2BIG)
    room = sizeof discarded;
  iconv_close(converter);
  return size - left;
}
