#include "features/sprites/sheet.h"

#include "base/hash.h"

#include <string.h>

TbClip *tb_sheet_find(const TbSheet *sheet, const char *name) {
  if (!sheet || !name) return NULL;
  tb_array_each (clip, &sheet->clips) {
    if (strcmp(clip->name, name) == 0) return clip;
  }
  return NULL;
}

bool tb_sheet_refuse(const TbSheet *sheet, const char *name, TbText *why) {
  tb_text_append(why, "there is no clip \"%s\"", name);
  if (!sheet || sheet->clips.count == 0)
    return tb_text_refuse(why, ", nor any other; add it to `clips`, or tag its frames in Aseprite");
  TB_ARRAY(const char *) names = {0};
  tb_array_each (clip, &sheet->clips) tb_array_push(&names, clip->name);
  tb_text_append_options(why, name, names.items, names.count);
  tb_array_free(&names);
  return false;
}

void tb_sheet_release(TbSheet *sheet) {
  tb_array_each (clip, &sheet->clips) {
    free(clip->name);
    free(clip->warning);
    tb_array_free(&clip->frames);
  }
  tb_array_free(&sheet->clips);
  tb_array_free(&sheet->frames);
}

static void release_digests(void *annex) { tb_map_free(annex); }

static const TbAnnexType WARNED = {.size = sizeof(TbMap), .release = release_digests};

void tb_sheet_warn(TbWorld *world, const char *format, ...) {
  TbMap *warned = tb_world_annex(world, &WARNED);
  TbText warning = {0};
  va_list arguments;
  va_start(arguments, format);
  tb_text_append_list(&warning, format, arguments);
  va_end(arguments);
  uint64_t digest = tb_hash_text(0, warning.items);
  if (tb_map_get(warned, digest) == TB_NONE) {
    tb_map_put(warned, digest, 0);
    tb_world_warn(world, TB_NONE, "%s", warning.items);
  }
  tb_array_free(&warning);
}

void tb_clip_warn(TbWorld *world, const TbClip *clip) {
  if (clip && clip->warning) tb_sheet_warn(world, "%s", clip->warning);
}
