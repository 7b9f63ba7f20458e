// Each font file is read once, and is shared by everything in the world that names it.
#include "assets/font.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/registry.h"
#include "world/world.h"

static void release_font(void *item) {
  TbFont *font = item;
  free(font->path);
  tb_typeface_close(font->typeface);
}

static void release(void *annex) { tb_registry_free(annex, release_font); }

static const TbAnnexType FONTS = {.size = sizeof(TbRegistry), .release = release};

static bool find_pages(TbWorld *world, const char *path, TbBitmapFont *bitmap, TbText *why) {
  tb_array_each (page, &bitmap->pages) {
    tb_text_truncate(why, 0);
    tb_text_append(why, "%s:%d: ", path, page->line);
    char *file = tb_path_resolve_within(world->root, page->path, why);
    if (!file) return false;
    free(file);
    page->image = tb_world_image(world, page->path);
    if (!page->image || !page->image->file)
      return tb_text_refuse(why, "\"%s\" is damaged, or is not a PNG or JPEG", page->path);
  }
  return true;
}

// On failure the font stays as it was.
static bool read_into(TbWorld *world, const char *path, TbFont *font) {
  TbText why = {0};
  TbTypeface *typeface = tb_typeface_open(world->root, path, &why);
  bool is_read = typeface && (!typeface->bitmap || find_pages(world, path, typeface->bitmap, &why));
  tb_typeface_close(is_read ? font->typeface : typeface);
  if (is_read) {
    char *file = tb_path_resolve_within(world->root, path, &why);
    font->key = tb_hash_text(file ? tb_file_stamp(file) : 0, file);
    font->typeface = typeface;
    font->pixel_size = typeface->bitmap ? typeface->bitmap->size : 0;
    free(file);
  } else {
    tb_text_append(tb_world_new_error(world), "%s", tb_text_get(&why));
  }
  tb_array_free(&why);
  return is_read;
}

const TbFont *tb_world_font(TbWorld *world, const char *path) {
  TbFont *font = tb_registry_find(tb_world_annex(world, &FONTS), path), fresh = {0};
  if (font || !tb_path_check_optional(world->root, path, tb_world_new_error(world))) return font;
  tb_world_watch(world, TB_SOURCE_FONT, path, path);
  if (!read_into(world, path, &fresh)) return NULL;
  font = tb_alloc(sizeof *font);
  *font = fresh;
  font->path = tb_copy_text(path);
  tb_registry_add(tb_world_annex(world, &FONTS), font->path, font);
  return font;
}

bool tb_world_refresh_font(TbWorld *world, const char *path) {
  TbFont *font = tb_registry_find(tb_world_annex(world, &FONTS), path);
  return font ? read_into(world, path, font) : tb_world_font(world, path) != NULL;
}
