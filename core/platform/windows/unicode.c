// Windows does not say where a conversion failed, so it is given one character at a time.
#include "platform/unicode.h"

#include "platform/windows/system.h"

static WCHAR unit_at(const char *bytes, bool is_big_endian) {
  return (WCHAR)((BYTE)bytes[is_big_endian] | (BYTE)bytes[!is_big_endian] << 8);
}

void tb_utf16_to_utf8(bool is_big_endian, const char **in, size_t *left, char **out) {
  while (*left >= 2) {
    WCHAR units[2] = {unit_at(*in, is_big_endian), *left >= 4 ? unit_at(*in + 2, is_big_endian) : 0};
    int count = IS_SURROGATE_PAIR(units[0], units[1]) ? 2 : 1;
    int length =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, units, count, *out, 2 + count, NULL, NULL);
    if (length == 0) return;
    *in += 2 * count;
    *left -= 2 * count;
    *out += length;
  }
}

size_t tb_utf8_valid_length(const char *text, size_t size) {
  size_t valid = 0;
  while (valid < size) {
    BYTE first = (BYTE)text[valid];
    size_t length = first < 0xc0 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (first >= 0x80 && (length > size - valid || !MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS,
                                                                        text + valid, (int)length, NULL, 0)))
      break;
    valid += length;
  }
  return valid;
}
