// Each image file is looked at once, and is shared by everything in the world that names it.
#include "assets/image.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/registry.h"
#include "tumble/renderable.h"
#include "world/trait.h"

enum { PLACEHOLDER_SIDE = 64 };

static void release_image(void *item) {
  TbImage *image = item;
  free(image->path);
  free(image->file);
}

static void release(void *annex) { tb_registry_free(annex, release_image); }

static const TbAnnexType IMAGES = {.size = sizeof(TbRegistry), .release = release};

static bool can_be_decoded(const TbImage *image, TbText *why) {
  TbPixels pixels = {0};
  bool is_decoded = tb_image_decode(image, NULL, 0, &pixels, why);
  free(pixels.items);
  return is_decoded;
}

// Leaves the image as it was if the file will not do.
static bool examine(TbWorld *world, TbImage *image, bool is_thorough, TbText *why) {
  TbImage found = {.path = image->path, .file = tb_path_resolve_within(world->root, image->path, why)};
  if (found.file) tb_text_append(why, "\"%s\" ", image->path);
  bool is_sound =
      found.file && tb_image_measure(&found, NULL, 0, why) && (!is_thorough || can_be_decoded(&found, why));
  free(is_sound ? image->file : found.file);
  if (!is_sound) return false;
  found.key = tb_hash_text(tb_file_stamp(found.file), found.file);
  *image = found;
  return true;
}

const TbImage *tb_world_load_image(TbWorld *world, const char *path, TbText *why) {
  world = tb_world_owner(world);
  TbRegistry *images = tb_world_annex(world, &IMAGES);
  TbImage *image = tb_registry_find(images, path);
  if (image) return image;
  bool is_canvas = strncmp(path, "canvas:", strlen("canvas:")) == 0;
  if (!is_canvas && !tb_path_check_optional(world->root, path, why)) return NULL;
  image = tb_alloc(sizeof *image);
  *image = (TbImage){tb_copy_text(path), .width = PLACEHOLDER_SIDE, .height = PLACEHOLDER_SIDE,
                     .is_canvas = is_canvas};
  if (!is_canvas) tb_world_watch(world, TB_SOURCE_IMAGE, path, path);
  TbText lack = {0};
  bool is_sound = is_canvas || examine(world, image, false, world->is_scrutinized ? why : &lack);
  if (!is_sound && world->is_scrutinized) {
    free(image->path);
    free(image);
    return NULL;
  }
  if (!is_sound)
    tb_world_warn(world, TB_NONE, "%s; a placeholder is drawn for the image", tb_text_get(&lack));
  tb_array_free(&lack);
  tb_registry_add(images, image->path, image);
  return image;
}

const TbImage *tb_world_image(TbWorld *world, const char *path) {
  return tb_world_load_image(world, path, tb_world_new_error(world));
}

bool tb_world_refresh_image(TbWorld *world, const char *path) {
  TbImage *image = tb_registry_find(tb_world_annex(world, &IMAGES), path);
  if (!image) return true;
  if (!examine(world, image, true, tb_world_new_error(world))) return false;
  // Its size may be new.
  tb_array_each (entry, &world->with_trait[TB_RENDERABLE_2D].entries) {
    if (entry->entity) tb_world_note_change(world, tb_slot_of(entry->entity));
  }
  return true;
}

static double extent(double start, double length, double whole) {
  double left = tb_max(0, whole - start);
  return length > 0 ? tb_min(length, left) : left;
}

TbRectangle tb_image_region(const TbImage *image, TbRectangle fields) {
  // A placeholder fills whatever was asked for.
  if (!image->file)
    return (TbRectangle){0, 0, fields.width > 0 ? fields.width : image->width,
                         fields.height > 0 ? fields.height : image->height};
  return (TbRectangle){fields.x, fields.y, extent(fields.x, fields.width, image->width),
                       extent(fields.y, fields.height, image->height)};
}
