// What an importer needs to read another tool's files.
#include "assets/packed.h"
#include "assets/xml.h"
#include "base/file.h"
#include "tumble/tilemap.h"
#include "world/world.h"

#include <string.h>

static bool is_xml(const TbText *text) {
  const char *start = tb_text_get(text);
  return start[strspn(start, " \t\r\n\xef\xbb\xbf")] == '<';
}

TbValue *tb_world_read_document(TbWorld *world, const char *path) {
  TbText *why = tb_world_new_error(world), text = {0};
  char *file = tb_path_resolve_within(world->root, path, why);
  if (!file) return NULL;
  tb_text_append(why, "%s: ", path);
  TbValue *document = NULL;
  if (tb_file_read(file, &text, why))
    document = is_xml(&text) ? tb_xml_parse(&text, why) : tb_json_read(file, why);
  tb_array_free(&text);
  free(file);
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
