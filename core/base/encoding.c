#include "base/encoding.h"

#include "tumble/files.h"

#include <string.h>

static char *put_utf8(char *out, uint32_t code) {
  static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *out++ = (char)(leads[more] | code >> 6 * more);
  while (more-- > 0) *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
  return out;
}

// `high` is the index of each unit's high byte. Half a pair, or half a unit, comes out as invalid UTF-8.
static char *put_utf16(char *out, const uint8_t *in, const uint8_t *end, int high) {
  for (; end - in >= 2; in += 2) {
    uint32_t code = (uint32_t)in[high] << 8 | in[!high];
    if (code >> 10 == 0xd800 >> 10 && end - in >= 4 && in[2 + high] >> 2 == 0xdc >> 2) {
      in += 2;
      code = 0x10000 + ((code & 0x3ff) << 10 | (in[high] & 3U) << 8 | in[!high]);
    }
    out = put_utf8(out, code);
  }
  if (in < end) *out++ = '\xff';
  return out;
}

static char *unify_line_ends(char *text, char *end) {
  char *out = memchr(text, '\r', (size_t)(end - text));
  if (!out) return end;
  for (const char *in = out; in < end; in++)
    if (*in != '\r' || in + 1 == end || in[1] != '\n') *out++ = *in == '\r' ? '\n' : *in;
  return out;
}

// With no mark, UTF-16 shows by the zero byte of its first character, which all our formats take from ASCII.
static bool is_utf16(const uint8_t *in, int size, int high) {
  return size >= 2 && ((in[high] == 0xfe && in[!high] == 0xff) || (in[high] == 0 && in[!high] != 0));
}

int tb_text_decode(const char *bytes, int size, char *text) {
  const uint8_t *in = (const uint8_t *)bytes;
  char *end = is_utf16(in, size, 0) || is_utf16(in, size, 1)
                  ? put_utf16(text, in, in + size, is_utf16(in, size, 1))
                  : (char *)memcpy(text, bytes, (size_t)size) + size;
  int mark = 0;
  while (end - text >= mark + 3 && memcmp(text + mark, "\xef\xbb\xbf", 3) == 0) mark += 3;
  end -= mark;
  memmove(text, text + mark, (size_t)(end - text));
  end = unify_line_ends(text, end);
  *end = '\0';
  return (int)(end - text);
}

const char *tb_text_find_non_utf8(const TbText *text) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  const uint8_t *at = (const uint8_t *)tb_text_get(text), *end = at + text->count;
  for (; at < end; at++) {
    if (*at < 0x80) continue;
    int more = (*at >= 0xc0) + (*at >= 0xe0) + (*at >= 0xf0), found = 0;
    uint32_t code = *at & 0x7fU >> more;
    while (found < more && at + found + 1 < end && at[found + 1] >> 6 == 2)
      code = code << 6 | (at[++found] & 0x3f);
    if (more == 0 || found < more || code < least[more] || code > 0x10ffff || code >> 11 == 0xd800 >> 11)
      return (const char *)at;
    at += more;
  }
  return NULL;
}

int tb_text_line_at(const TbText *text, const char *place) {
  int line = 1;
  for (const char *c = text->items; c < place; c++) line += *c == '\n';
  return line;
}
