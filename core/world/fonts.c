// Each font file is looked for once, and is shared by everything in the world that names it.
#include "assets/font.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "tumble/renderable.h"
#include "world/world.h"

typedef TB_ARRAY(TbFont *) Fonts;

static void release(void *annex) {
  Fonts *fonts = annex;
  tb_array_each (font, fonts) {
    free((*font)->path);
    free((*font)->file);
    free(*font);
  }
  tb_array_free(fonts);
}

static const TbAnnexType FONTS = {.size = sizeof(Fonts), .release = release};

static TbFont *find(TbWorld *world, const char *path) {
  Fonts *fonts = tb_world_annex(world, &FONTS);
  tb_array_each (font, fonts) {
    if (strcmp((*font)->path, path) == 0) return *font;
  }
  return NULL;
}

static void examine(TbWorld *world, TbFont *font) {
  TbText why = {0};
  free(font->file);
  font->file = tb_path_resolve_within(world->root, font->path, &why);
  if (font->file) tb_text_append(&why, "\"%s\" ", font->path);
  if (font->file && tb_font_is_sound(font->file, &why)) {
    font->key = tb_hash_text(tb_file_stamp(font->file), font->file);
  } else {
    free(font->file);
    font->file = NULL;
    tb_world_warn(world, TB_NONE, "%s; the default font stands in", tb_text_get(&why));
  }
  tb_array_free(&why);
}

const TbFont *tb_world_font(TbWorld *world, const char *path) {
  TbFont *font = find(world, path);
  if (font || !tb_path_check_optional(world->root, path, tb_world_new_error(world))) return font;
  Fonts *fonts = tb_world_annex(world, &FONTS);
  font = tb_alloc(sizeof *font);
  font->path = tb_copy_text(path);
  tb_world_watch(world, TB_SOURCE_FONT, path, path);
  examine(world, font);
  tb_array_push(fonts, font);
  return font;
}

void tb_world_refresh_font(TbWorld *world, const char *path) {
  TbFont *font = find(world, path);
  if (font) examine(world, font);
}
