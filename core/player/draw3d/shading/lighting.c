#include "player/draw3d/shading/lighting.h"

static double initial(const char *field) { return tb_trait_field(TB_LIGHT, field)->initial; }

static TbLight default_light(void) {
  return (TbLight){
      .to_sun = {initial("sunX"), initial("sunY"), initial("sunZ")},
      .sun_intensity = initial("sunIntensity"),
      .ambient = initial("ambient"),
      .has_shadows = initial("shadows"),
      .exposure = initial("exposure"),
  };
}

static TbVec3 linear(double r, double g, double b) {
  return tb_scale(tb_vec3(r * r, g * g, b * b), 1.0 / (255 * 255));
}

TbVec3 tb_linear_or(TbColor color, TbVec3 fallback) {
  return color.is_set ? linear(color.r, color.g, color.b) : fallback;
}

// Light from the sky has bounced about, and is greyer than the sky looks.
static TbVec3 skylight(TbVec3 sky, TbVec3 horizon) {
  TbVec3 mean = tb_lerp(sky, horizon, 0.7);
  return tb_lerp(mean, tb_splat(tb_max(mean.x, tb_max(mean.y, mean.z))), 0.45);
}

TbLighting tb_lighting_from(TbWorld *world, const TbLight *light, double units_per_meter) {
  const double ground_albedo = 0.45;
  TbLight given = light ? *light : default_light();
  TbLighting lighting = {
      .to_sun = tb_unit_or(given.to_sun, tb_axis(1)),
      .sun = tb_scale(tb_linear_or(given.sun_color, linear(255, 243, 222)), given.sun_intensity),
      .sky = tb_linear_or(given.sky_color, linear(72, 136, 218)),
      .horizon = tb_linear_or(given.horizon_color, linear(176, 208, 238)),
      .ground = tb_linear_or(given.ground_color, linear(238, 232, 222)),
      .fog_start = given.fog_start,
      .fog_rate = given.fog_end > 0 ? 1 / tb_max(given.fog_end - given.fog_start, 1e-9) : 0,
      .shadow_distance = given.shadow_distance,
      .units_per_meter = units_per_meter,
      .has_shadows = given.has_shadows && given.sun_intensity > 0,
      .has_sky = true,
      .sky_image = given.sky_image ? tb_world_image(world, given.sky_image) : NULL,
      .sky_angle = given.sky_angle,
      .exposure = given.exposure,
      .bloom = given.bloom,
      .tone_mapping = given.tone_mapping,
  };
  TbVec3 above = lighting.sky_image ? TB_ONES : skylight(lighting.sky, lighting.horizon);
  TbVec3 below = lighting.sky_image ? TB_ONES : tb_scale(lighting.ground, ground_albedo);
  lighting.ambient_sky = tb_scale(tb_linear_or(given.ambient_sky, above), given.ambient);
  lighting.ambient_ground = tb_scale(tb_linear_or(given.ambient_ground, below), given.ambient);
  lighting.fog = tb_linear_or(given.fog_color, lighting.horizon);
  TbVec3 far = lighting.fog_rate > 0 ? lighting.fog : lighting.horizon;
  lighting.haze = tb_vec3(sqrt(far.x), sqrt(far.y), sqrt(far.z));
  return lighting;
}
