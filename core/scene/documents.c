// What an importer needs to read another tool's files.
#include "assets/packed.h"
#include "assets/xml.h"
#include "base/json.h"
#include "tumble/tilemap.h"
#include "world/world.h"

#include <string.h>

static bool is_xml(const TbText *text) {
  const char *start = tb_text_get(text);
  return start[strspn(start, " \t\r\n")] == '<';
}

TbValue *tb_world_read_document(TbWorld *world, const char *path) {
  TbText text, why = {0};
  if (!tb_world_read_data(world, path, &text, tb_world_new_error(world))) return NULL;
  int line = 0;
  TbValue *document = is_xml(&text) ? tb_xml_parse(&text, &line, &why) : tb_json_parse(&text, &line, &why);
  if (!document) tb_text_append(tb_world_new_error(world), "%s:%d: %s", path, line, why.items);
  tb_array_free(&why);
  return document;
}

bool tb_gids_unpack(TbWorld *world, const char *text, const char *compression, uint32_t *gids, int count) {
  uint8_t *bytes = (uint8_t *)gids;
  if (!tb_unpack(text, compression, bytes, count * (int)sizeof *gids, tb_world_new_error(world)))
    return false;
  for (int i = 0; i < count; i++, bytes += sizeof *gids)
    gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
  return true;
}
