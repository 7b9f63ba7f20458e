#include "player/draw3d/particles.h"

#include "player/draw3d/frustum.h"

#include <string.h>

static const TbVertexLayout CORNER_LAYOUT = {sizeof(float[2]), {{0, 2, TB_FLOATS, 0}}};
static const TbVertexLayout INSTANCE_LAYOUT = {
    sizeof(TbParticleInstance),
    {
        {1, 3, TB_FLOATS, offsetof(TbParticleInstance, center)},
        {2, 4, TB_FLOATS, offsetof(TbParticleInstance, across)},
        {3, 4, TB_NORMALIZED_BYTES, offsetof(TbParticleInstance, color)},
        {4, 3, TB_FLOATS, offsetof(TbParticleInstance, shape)},
        {5, 4, TB_FLOATS, offsetof(TbParticleInstance, region)},
    },
};

static TbVec3 in_view(const TbView3D *view, TbVec3 v) {
  return tb_vec3(tb_dot(v, view->axes.x), tb_dot(v, view->axes.y), tb_dot(v, view->axes.z));
}

// What all of a spray's particles share. Returns their height over their width, or 0 if they show nothing.
static double describe(TbParticleInstance *instance, const TbSpray *spray) {
  const TbParticles *fields = &spray->fields;
  const TbImage *image = spray->image;
  *instance = (TbParticleInstance){.shape = fields->shape,
                                   .brightness = sqrt(fields->brightness),
                                   .adds = fields->blend == TB_BLEND_ADD,
                                   .region = {0, 0, 1, 1}};
  if (!image || !image->file) return 1;
  TbRectangle region = tb_image_region(image, fields->region);
  if (region.width <= 0 || tb_min(fields->region.width, fields->region.height) < 0) return 0;
  double inset = fields->filter == TB_SAMPLING_PIXEL ? 0.01 : 0.5;
  instance->region[0] = (region.x + inset) / image->width;
  instance->region[1] = (region.y + inset) / image->height;
  instance->region[2] = (region.x + region.width - inset) / image->width;
  instance->region[3] = (region.y + region.height - inset) / image->height;
  return region.height / region.width;
}

static int place_puff(TbParticles3D *particles, const TbPuff *puff, const TbView3D *view) {
  TbParticleInstance instance;
  double aspect = describe(&instance, puff->spray);
  int alive = 0;
  for (int i = 0; i < puff->count && aspect > 0; i++) {
    TbParticle particle;
    if (!tb_particle_at(puff, i, particles->time, &particle)) continue;
    alive++;
    TbVec3 center = in_view(view, tb_sub(particle.position, view->eye));
    if (-center.z <= view->near) continue;
    TbVec3 along = {cos(particle.angle), sin(particle.angle), 0};
    double length = particle.size, height = particle.size * aspect;
    if (puff->spray->fields.shape == TB_SPECK_SPARK) {
      // Its travel across the screen, less what perspective takes from it.
      TbVec3 velocity = in_view(view, particle.velocity);
      TbVec3 travel = tb_add_scaled(velocity, center, -velocity.z / center.z);
      along = tb_unit_or(travel, along);
      length += tb_spark_stretch(tb_min(tb_length(travel), tb_length(velocity)));
    }
    TbColor c = particle.color;
    tb_narrow(instance.center, center);
    memcpy(instance.across, (float[]){along.x * length / 2, along.y * length / 2}, sizeof instance.across);
    memcpy(instance.up, (float[]){-along.y * height / 2, along.x * height / 2}, sizeof instance.up);
    memcpy(instance.color, (uint8_t[]){c.r, c.g, c.b, c.a}, sizeof instance.color);
    tb_array_push(&particles->seen,
                  (TbSeenParticle){tb_length(center), puff->spray, particles->instances.count});
    tb_array_push(&particles->instances, instance);
  }
  return alive;
}

// Of two at one place, the younger is in front.
static int nearest_first(const void *first, const void *second) {
  const TbSeenParticle *a = first, *b = second;
  return a->distance != b->distance ? tb_compare(a->distance, b->distance)
                                    : tb_compare(b->instance, a->instance);
}

int tb_particles_3d_place(TbParticles3D *particles, const TbView3D *view) {
  TbFrustum frustum = tb_frustum_of(view);
  int alive = 0;
  particles->instances.count = particles->seen.count = 0;
  tb_array_each (puff, &particles->puffs) {
    TbBounds bounds = tb_puff_bounds(puff);
    if (tb_frustum_reaches(&frustum,
                           (TbBounds){tb_sub(bounds.low, view->eye), tb_sub(bounds.high, view->eye)}))
      alive += place_puff(particles, puff, view);
  }
  tb_array_sort(&particles->seen, nearest_first);
  return alive;
}

// Shapes are worked out in the shader, and adding is premultiplied blending with no alpha, so a flame and its
// smoke take one call.
static bool can_share_a_call(const TbSpray *a, const TbSpray *b) {
  return a->image == b->image && (!a->image || a->fields.filter == b->fields.filter) &&
         (a->fields.blend == TB_BLEND_MULTIPLY) == (b->fields.blend == TB_BLEND_MULTIPLY);
}

static void use_image(TbProgram program, const TbSpray *spray, TbTextureCache *textures) {
  TbRectangle region = tb_image_region(spray->image, spray->fields.region);
  bool is_whole = region.width == spray->image->width && region.height == spray->image->height;
  TbSampler sampler = {.wrap = {TB_WRAP_CLAMP, TB_WRAP_CLAMP},
                       .mipmaps = is_whole && spray->image->file ? TB_MIPMAPS_LINEAR : TB_MIPMAPS_UNUSED,
                       .is_nearest = spray->fields.filter == TB_SAMPLING_PIXEL};
  tb_texture_bind(tb_texture_cache_get(textures, spray->image), 0, sampler, &textures->samplers);
  tb_uniform_texture_unit(program, "image", 0);
}

static void draw_batch(TbParticles3D *particles, const TbSpray *spray, const TbView3D *view,
                       const TbLighting *lighting, TbTextureCache *textures) {
  static const float corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
  static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  if (!particles->square.handle)
    tb_vertex_array_write(&particles->square, &CORNER_LAYOUT, corners, TB_COUNT(corners), indices,
                          TB_COUNT(indices), TB_WRITTEN_ONCE);
  TbProgram *program = &particles->programs[spray->image != NULL];
  if (!program->handle) *program = tb_program_create("particle", spray->image ? "#define TEXTURED\n" : "");
  tb_program_begin(*program, view, lighting);
  if (spray->image) use_image(*program, spray, textures);
  bool multiplies = spray->fields.blend == TB_BLEND_MULTIPLY;
  tb_uniform_float(*program, "multiplies", multiplies);
  tb_gpu_set_state(
      &(TbRenderState){.blend = multiplies ? TB_BLEND_MODE_MULTIPLY : TB_BLEND_MODE_PREMULTIPLIED,
                       .depth_test = TB_DEPTH_LESS});
  tb_instance_buffer_write(&particles->buffer, &INSTANCE_LAYOUT, particles->batch.items,
                           particles->batch.count);
  tb_gpu_draw_instanced(&particles->square, TB_TRIANGLES, (TbSpan){0, TB_COUNT(indices)}, &particles->buffer);
}

int tb_particles_3d_draw(TbParticles3D *particles, double distance, const TbView3D *view,
                         const TbLighting *lighting, TbTextureCache *textures) {
  int calls = 0;
  for (; tb_particles_3d_lie_beyond(particles, distance); calls++) {
    const TbSpray *spray = particles->seen.items[particles->seen.count - 1].spray;
    particles->batch.count = 0;
    while (tb_particles_3d_lie_beyond(particles, distance) &&
           can_share_a_call(spray, particles->seen.items[particles->seen.count - 1].spray))
      tb_array_push(&particles->batch, particles->instances.items[tb_array_pop(&particles->seen).instance]);
    draw_batch(particles, spray, view, lighting, textures);
  }
  return calls;
}

void tb_particles_3d_free(TbParticles3D *particles) {
  tb_array_free(&particles->puffs);
  tb_array_free(&particles->instances);
  tb_array_free(&particles->batch);
  tb_array_free(&particles->seen);
}
