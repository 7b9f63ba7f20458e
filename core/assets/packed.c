#include "assets/packed.h"

#include "base/memory.h"
#include "tumble/files.h"

#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

// In place of the number of bytes that were unpacked.
enum { DAMAGED = -1, TOO_MANY = -2 };

bool tb_decode_base64(const char *text, TbText *bytes, TbText *why) {
  static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  uint32_t bits = 0;
  int held = 0;
  for (const char *c = text; *c; c++) {
    const char *digit = strchr(digits, *c);
    if (!digit && strchr(" \t\r\n=", *c)) continue;
    if (!digit) return tb_text_refuse(why, "is not base64 at character %d", (int)(c - text) + 1);
    bits = bits << 6 | (uint32_t)(digit - digits);
    held += 6;
    if (held < 8) continue;
    held -= 8;
    tb_array_push(bytes, (char)(bits >> held));
  }
  return true;
}

static int unpack_plain(const TbText *packed, uint8_t *bytes, int size) {
  if (packed->count > size) return TOO_MANY;
  if (packed->count > 0) memcpy(bytes, packed->items, (size_t)packed->count);
  return packed->count;
}

static int unpack_deflate(const TbText *packed, uint8_t *bytes, int size) {
  enum { ZLIB_OR_GZIP = 32 };
  z_stream stream = {
      .next_in = (Bytef *)packed->items, .avail_in = (uInt)packed->count, .avail_out = (uInt)size};
  stream.next_out = bytes;
  if (inflateInit2(&stream, MAX_WBITS + ZLIB_OR_GZIP) != Z_OK) return DAMAGED;
  int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  if (status == Z_STREAM_END) return (int)stream.total_out;
  return status == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_MANY : DAMAGED;
}

static int unpack_zstd(const TbText *packed, uint8_t *bytes, int size) {
  size_t result = ZSTD_decompress(bytes, (size_t)size, packed->items, (size_t)packed->count);
  if (!ZSTD_isError(result)) return (int)result;
  return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall ? TOO_MANY : DAMAGED;
}

static bool decompress(const TbText *packed, const char *compression, uint8_t *bytes, int size, TbText *why) {
  int count;
  if (!*compression)
    count = unpack_plain(packed, bytes, size);
  else if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0)
    count = unpack_deflate(packed, bytes, size);
  else if (strcmp(compression, "zstd") == 0)
    count = unpack_zstd(packed, bytes, size);
  else
    return tb_text_refuse(why, "has the compression \"%s\"; use zlib, gzip, zstd or none", compression);
  if (count == DAMAGED) return tb_text_refuse(why, "is damaged, or is not %s", compression);
  if (count == TOO_MANY) return tb_text_refuse(why, "holds more than the %d bytes that it should", size);
  return count == size || tb_text_refuse(why, "holds %d bytes, and should hold %d", count, size);
}

bool tb_unpack(const char *text, const char *compression, uint8_t *bytes, int size, TbText *why) {
  TbText packed = {0};
  bool unpacked = tb_decode_base64(text, &packed, why) && decompress(&packed, compression, bytes, size, why);
  tb_array_free(&packed);
  return unpacked;
}

size_t tb_deflate(const void *bytes, size_t size, void *packed, size_t room) {
  enum { NO_HEADER = -MAX_WBITS };
  z_stream stream = {
      .next_in = (Bytef *)bytes, .avail_in = (uInt)size, .next_out = packed, .avail_out = (uInt)room};
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, NO_HEADER, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    return 0;
  int status = deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return status == Z_STREAM_END ? stream.total_out : 0;
}

uint32_t tb_crc32(const void *bytes, size_t size) { return (uint32_t)crc32_z(0, bytes, size); }
