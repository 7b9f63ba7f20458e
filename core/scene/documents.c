// What an importer needs to read another tool's files.
#include "assets/packed.h"
#include "assets/xml.h"
#include "base/json.h"
#include "tumble/tilemap.h"
#include "world/world.h"

#include <string.h>

static bool is_xml(const TbText *text) {
  const char *start = tb_text_get(text);
  return start[strspn(start, " \t\r\n\xef\xbb\xbf")] == '<';
}

TbValue *tb_world_read_document(TbWorld *world, const char *path) {
  TbText *why = tb_world_new_error(world), text;
  if (!tb_world_check_data(world, path, why)) return NULL;
  tb_text_append(why, "%s: ", path);
  if (!tb_world_read_data(world, path, &text, why)) return NULL;
  return is_xml(&text) ? tb_xml_parse(&text, why) : tb_json_parse(&text, why);
}

bool tb_gids_unpack(TbWorld *world, const char *text, const char *compression, uint32_t *gids, int count) {
  uint8_t *bytes = (uint8_t *)gids;
  if (!tb_unpack(text, compression, bytes, count * (int)sizeof *gids, tb_world_new_error(world)))
    return false;
  for (int i = 0; i < count; i++, bytes += sizeof *gids)
    gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
  return true;
}
