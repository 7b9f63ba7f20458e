#include "player/light2d/lights.h"

#include "player/draw2d/draw_2d.h"

// A row of the texture holds the smallest fan.
enum { RAY_ROWS = 512, RAYS_AT_ONCE = RAY_ROWS * TB_FEWEST_RAYS };

static const TbVertexLayout VERTEX_LAYOUT = {
    sizeof(TbLightVertex),
    {
        {0, 4, TB_FLOATS, offsetof(TbLightVertex, x)},
        {1, 4, TB_FLOATS, offsetof(TbLightVertex, color)},
        {2, 4, TB_FLOATS, offsetof(TbLightVertex, beam)},
        {3, 4, TB_FLOATS, offsetof(TbLightVertex, first_ray)},
    },
};

static TbVec3 strength_of(TbColor color, double intensity) {
  if (!color.is_set) color = TB_WHITE;
  return tb_scale(tb_vec3(color.r, color.g, color.b), intensity * color.a / (255 * 255));
}

static void prepare(TbLightRenderer *renderer) {
  if (renderer->rays) return;
  renderer->rays = tb_alloc(RAYS_AT_ONCE * sizeof *renderer->rays);
  renderer->ray_texture = tb_texture_create(TB_TEXTURE_NUMBERS, 2 * TB_FEWEST_RAYS, RAY_ROWS, NULL);
  renderer->light_program = tb_program_create("light", "");
  renderer->darkness_program = tb_program_create("darkness", "");
}

static void flush(TbLightRenderer *renderer, TbCanvas *canvas) {
  if (renderer->indices.count == 0) return;
  TbPixelArea rows = {0, 0, renderer->ray_texture.width, renderer->ray_count / TB_FEWEST_RAYS};
  if (rows.height > 0) tb_texture_write(&renderer->ray_texture, rows, renderer->rays);
  tb_vertex_array_write(&renderer->quads, &VERTEX_LAYOUT, renderer->vertices.items, renderer->vertices.count,
                        renderer->indices.items, renderer->indices.count, TB_WRITTEN_EACH_DRAW);
  tb_program_use(renderer->light_program);
  tb_uniform_vec2(renderer->light_program, "picture_size", canvas->width, canvas->height);
  tb_texture_bind(&renderer->ray_texture, 0, (TbSampler){.is_nearest = true}, &canvas->textures->samplers);
  tb_gpu_set_state(&(TbRenderState){.blend = TB_BLEND_MODE_PREMULTIPLIED});
  tb_gpu_draw(&renderer->quads, TB_TRIANGLES, (TbSpan){0, renderer->indices.count});
  canvas->draw_calls++;
  renderer->vertices.count = renderer->indices.count = renderer->ray_count = 0;
}

// Returns how many rays it added, which are about a texel of the map apart at their ends.
static int cast_shadows(TbLightRenderer *renderer, const TbLamp *lamp, double zoom) {
  if (renderer->casters.count == 0) return 0;
  const TbLight2D *light = lamp->light;
  TbFan fan = {renderer->rays + renderer->ray_count, TB_FEWEST_RAYS, light->radius * zoom,
               light->softness * zoom, light->wall_depth * zoom};
  while (fan.count < TB_MOST_RAYS && fan.count < 2 * TB_PI * fan.radius / 1.5) fan.count *= 2;
  tb_array_each (caster, &renderer->casters) {
    caster->pose.position = tb_scale(tb_sub(caster->pose.position, lamp->position), zoom);
    caster->shape.units *= zoom;
  }
  tb_fan_cast(&fan, &renderer->ray_caster, &renderer->casters);
  renderer->ray_count += fan.count;
  return fan.count;
}

static void add_lamp(TbLightRenderer *renderer, const TbLamp *lamp, const TbLens *lens) {
  const TbLight2D *light = lamp->light;
  TbVec3 color = strength_of(light->color, lamp->intensity);
  double half_cone = light->cone_degrees < 360 ? light->cone_degrees * TB_PI / 360 : 0;
  TbLightVertex vertex = {.color = {color.x, color.y, color.z},
                          .falloff = light->falloff,
                          .beam = {lamp->beam.x, lamp->beam.y},
                          .cone_start = half_cone * (1 - tb_max(light->cone_softness, 1e-3)),
                          .cone_end = half_cone,
                          .first_ray = renderer->ray_count,
                          .softness = light->softness / light->radius,
                          .wall_depth = light->wall_depth / light->radius};
  vertex.ray_count = cast_shadows(renderer, lamp, lens->views->flat.zoom * lens->pixel_scale);
  static const int triangles[] = {0, 1, 2, 2, 1, 3};
  for (int i = 0; i < TB_COUNT(triangles); i++)
    tb_array_push(&renderer->indices, renderer->vertices.count + triangles[i]);
  for (int i = 0; i < 4; i++) {
    TbVec3 corner = {i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0};
    TbVec3 pixel = tb_lens_pixel_2d(lens, tb_add_scaled(lamp->position, corner, light->radius));
    vertex.x = pixel.x;
    vertex.y = pixel.y;
    vertex.u = corner.x;
    vertex.v = corner.y;
    tb_array_push(&renderer->vertices, vertex);
  }
}

static void darken(TbLightRenderer *renderer, TbCanvas *canvas, TbVec3 ambient) {
  const TbCanvasClip *clip = &canvas->clip;
  int right = tb_min(clip->right, canvas->width), bottom = tb_min(clip->bottom, canvas->height);
  TbPixelArea area = {clip->left, canvas->height - bottom, right - clip->left, bottom - clip->top};
  tb_program_use(renderer->darkness_program);
  tb_uniform_vec3(renderer->darkness_program, "ambient", ambient);
  tb_texture_bind(&renderer->map.texture, 0, (TbSampler){.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP}},
                  &canvas->textures->samplers);
  tb_gpu_set_state(&(TbRenderState){.blend = TB_BLEND_MODE_MULTIPLY, .scissor = &area});
  tb_gpu_draw_screen_triangle(&renderer->no_vertices);
  canvas->draw_calls++;
}

void tb_draw_lights(TbLightRenderer *renderer, TbCanvas *canvas, TbWorld *world, const TbAmbient2D *ambient,
                    const TbLens *lens, double alpha) {
  TbVec3 level = strength_of(ambient->color, ambient->intensity);
  tb_lamps_gather(&renderer->lamps, world, tb_view_bounds(lens), alpha);
  if (renderer->lamps.count == 0 && tb_within(tb_sub(level, TB_ONES), 1e-3)) return;
  tb_canvas_flush(canvas);
  prepare(renderer);
  TbTargetBinding picture = tb_target_binding();
  tb_target_use(&renderer->map, (TbTargetFormat){.color = TB_ATTACH_TEXTURE}, (canvas->width + 1) / 2,
                (canvas->height + 1) / 2);
  tb_target_clear((TbColor){0});
  tb_array_each (lamp, &renderer->lamps) {
    if (renderer->ray_count + TB_MOST_RAYS > RAYS_AT_ONCE) flush(renderer, canvas);
    tb_lamp_gather_casters(&renderer->casters, world, lamp, alpha);
    add_lamp(renderer, lamp, lens);
  }
  flush(renderer, canvas);
  tb_target_restore(picture);
  darken(renderer, canvas, level);
}

void tb_light_renderer_free(TbLightRenderer *renderer) {
  tb_array_free(&renderer->lamps);
  tb_array_free(&renderer->casters);
  tb_array_free(&renderer->vertices);
  tb_array_free(&renderer->indices);
  tb_ray_caster_free(&renderer->ray_caster);
  free(renderer->rays);
}
