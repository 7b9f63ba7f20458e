#include "player/draw2d/particles.h"

enum { SIDE = 64 };

static TbTexture *round_texture(TbTexture *texture, bool is_soft) {
  if (texture->handle) return texture;
  uint32_t pixels[SIDE * SIDE];
  for (int y = 0; y < SIDE; y++) {
    for (int x = 0; x < SIDE; x++) {
      double distance = hypot(2 * x + 1 - SIDE, 2 * y + 1 - SIDE) / SIDE;
      double soft = tb_max(0, 1 - distance * distance), hard = tb_clamp((1 - distance) * SIDE / 2, 0, 1);
      pixels[y * SIDE + x] = 0x01010101 * (uint32_t)lround(255 * (is_soft ? soft * soft : hard));
    }
  }
  *texture = tb_texture_create(TB_TEXTURE_COLOR, SIDE, SIDE, pixels);
  return texture;
}

// NULL for a square.
static TbTexture *texture_of(TbParticleRenderer *renderer, TbCanvas *canvas, const TbSpray *spray) {
  if (spray->image) return tb_texture_cache_get(canvas->textures, spray->image);
  switch (spray->fields.shape) {
  case TB_SPECK_SQUARE: return NULL;
  case TB_SPECK_DOT: return round_texture(&renderer->dot, true);
  default: return round_texture(&renderer->circle, false);
  }
}

static void draw_square(TbCanvas *canvas, const TbImageQuad *quad) {
  TbVec3 top_right = tb_add(quad->corner, quad->across);
  TbVec3 corners[] = {quad->corner, top_right, tb_add(top_right, quad->down),
                      tb_add(quad->corner, quad->down)};
  tb_canvas_piece(canvas, &(TbOutline){corners, 4, 4}, quad->tint);
}

int tb_draw_puff(TbParticleRenderer *renderer, TbCanvas *canvas, const TbPuff *puff, const TbLens *lens,
                 double time) {
  const TbSpray *spray = puff->spray;
  const TbParticles *fields = &spray->fields;
  TbTexture *texture = texture_of(renderer, canvas, spray);
  TbImageQuad quad = {.region = {0, 0, SIDE, SIDE}};
  if (spray->image)
    quad = (TbImageQuad){.region = tb_image_region(spray->image, fields->region), .filter = fields->filter};
  if (quad.region.width <= 0 || (spray->image && tb_min(fields->region.width, fields->region.height) < 0))
    return 0;
  quad.is_loose = true;
  double zoom = lens->views->flat.zoom * lens->pixel_scale, aspect = quad.region.height / quad.region.width;
  canvas->blend = fields->blend;
  TbQuat turn = tb_view_turn(&lens->views->flat);
  int alive = 0;
  for (int i = 0; i < puff->count; i++) {
    TbParticle particle;
    if (!tb_particle_at(puff, i, time, &particle)) continue;
    TbVec3 along = {cos(particle.angle), sin(particle.angle), 0};
    double length = particle.size;
    if (fields->shape == TB_SPECK_SPARK) {
      along = tb_unit_or(particle.velocity, along);
      length += tb_spark_stretch(tb_length(particle.velocity));
    }
    TbVec3 center = tb_lens_pixel_2d(lens, particle.position);
    along = tb_unrotate(turn, along);
    quad.across = tb_scale(along, length * zoom);
    quad.down = tb_scale(tb_vec3(-along.y, along.x, 0), particle.size * aspect * zoom);
    quad.corner = tb_add_scaled(center, tb_add(quad.across, quad.down), -0.5);
    quad.tint = particle.color;
    if (texture)
      tb_canvas_image(canvas, texture, &quad);
    else
      draw_square(canvas, &quad);
    alive++;
  }
  return alive;
}
