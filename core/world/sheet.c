#include "world/sheet.h"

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
    tb_array_free(&clip->frames);
  }
  tb_array_free(&sheet->clips);
  tb_array_free(&sheet->frames);
}
