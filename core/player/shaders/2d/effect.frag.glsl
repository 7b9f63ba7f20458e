// One thing with its flash, outline and dissolve. With TB_EXTENDED, a game's own shader follows this text and
// defines `effect`, so every other name here but `picture` has a prefix.
uniform sampler2D tb_image;
uniform vec4 tb_settings[10]; // a TbShadingSettings

#define TB_ORIGIN tb_settings[0].xy
#define TB_TEXEL tb_settings[0].zw
#define TB_AXES mat2(tb_settings[1])
#define TB_REGION tb_settings[2]
#define TB_SHARPNESS tb_settings[3].xy
#define TB_SIZE tb_settings[3].zw
#define TB_TINT tb_settings[4]
#define TB_FLASH tb_settings[5]
#define TB_OUTLINE tb_settings[6]
#define TB_EMBER tb_settings[7]
#define TB_OUTLINE_WIDTH tb_settings[8].x
#define TB_DISSOLVE tb_settings[8].y
#define TB_GRAIN tb_settings[8].z
#define TB_SEED tb_settings[8].w
#define TB_ADDS (tb_settings[9].x > 0.0)
#define TB_IS_SPRITE (tb_settings[9].y > 0.0)
#define TB_IS_PIXEL_ART (tb_settings[9].z > 0.0)
#define TB_FILL_ALPHA tb_settings[9].w

noperspective in vec2 tb_uv;
out vec4 tb_pixel;

vec2 tb_texels(vec2 uv) { return TB_ORIGIN + TB_AXES * uv; }

// As in canvas.frag.glsl.
vec2 tb_sharpen(vec2 p) {
  vec2 edge = floor(p + 0.5);
  p = edge + clamp((p - edge) * TB_SHARPNESS, -0.5, 0.5);
  return clamp(p, TB_REGION.xy, TB_REGION.zw) * TB_TEXEL;
}

// A sprite is clear beyond its edge. Anything else has a margin, or goes on beyond the screen.
float tb_within(vec2 uv) {
  const float slack = 1e-4;
  return TB_IS_SPRITE && max(abs(uv.x - 0.5), abs(uv.y - 0.5)) > 0.5 + slack ? 0.0 : 1.0;
}

vec4 picture(vec2 uv) {
  vec4 stored = texture(tb_image, tb_sharpen(tb_texels(uv))) * tb_within(uv);
  return vec4(stored.rgb / (stored.a > 0.0 ? stored.a : 1.0) * TB_TINT.rgb, stored.a);
}

#ifdef TB_EXTENDED
vec4 effect(vec4 color, vec2 uv);
#else
vec4 effect(vec4 color, vec2 uv) { return color; }
#endif

// The greatest alpha in reach of the outline, from rings of samples about a texel and a half apart.
float tb_alpha_near(vec2 uv) {
  float most = 0.0, texels = TB_OUTLINE_WIDTH * length(TB_AXES[0]) / TB_SIZE.x;
  int rings = clamp(int(ceil(texels / 1.5)), 1, 6);
  for (int ring = rings; ring > 0 && most < 1.0; ring--) {
    float part = float(ring) / float(rings);
    int count = 8 * clamp(int(ceil(part * texels / 2.0)), 1, 4);
    float step = 6.2831853 / float(count);
    mat2 turn = mat2(cos(step), sin(step), -sin(step), cos(step));
    vec2 spoke = vec2(part * TB_OUTLINE_WIDTH, 0);
    for (int i = 0; i < count; i++, spoke = turn * spoke) {
      vec2 near = uv + spoke / TB_SIZE, p = tb_texels(near);
      if (TB_IS_PIXEL_ART) p = floor(p) + 0.5;
      most = max(most, textureLod(tb_image, tb_sharpen(p), 0.0).a * tb_within(near));
    }
  }
  return most;
}

float tb_hash(vec2 cell) {
  uvec2 whole = uvec2(ivec2(cell));
  uint bits = whole.x * 0x9e3779b1u ^ whole.y * 0x85ebca77u ^ uint(TB_SEED) * 0xc2b2ae3du;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
  bits = (bits ^ bits >> 12) * 0x297a2d39u;
  return float(bits >> 16) / 65536.0;
}

// Value noise, spread again so that each part of 0 to 1 covers about as much.
float tb_noise(vec2 p) {
  vec2 cell = floor(p), t = smoothstep(0.0, 1.0, p - cell);
  float top = mix(tb_hash(cell), tb_hash(cell + vec2(1, 0)), t.x);
  float bottom = mix(tb_hash(cell + vec2(0, 1)), tb_hash(cell + 1.0), t.x);
  return smoothstep(0.0, 1.0, mix(top, bottom, t.y));
}

vec4 tb_dissolve(vec4 color, vec2 uv) {
  const float ember_width = 0.15;
  float left = tb_noise(uv * TB_SIZE / TB_GRAIN) - TB_DISSOLVE;
  if (left < ember_width * min(1.0, 10.0 * TB_DISSOLVE)) color.rgb = mix(color.rgb, TB_EMBER.rgb * color.a, TB_EMBER.a);
  return left > 0.0 ? color : vec4(0);
}

void main() {
  vec4 own = picture(tb_uv);
  // A shader paints a shape only where it is.
  float cover = TB_FILL_ALPHA > 0.0 ? own.a / TB_FILL_ALPHA : tb_within(tb_uv);
  vec4 color = clamp(effect(own, tb_uv), 0.0, 1.0);
  color = vec4(mix(color.rgb, TB_FLASH.rgb, TB_FLASH.a), 1) * min(color.a, cover);

  vec2 uv = tb_uv;
  if (TB_IS_PIXEL_ART) uv = inverse(TB_AXES) * (floor(tb_texels(uv)) + 0.5 - TB_ORIGIN);
  float full = TB_FILL_ALPHA > 0.0 ? TB_FILL_ALPHA : 1.0; // the alpha of what lies wholly inside
  if (TB_OUTLINE_WIDTH > 0.0 && own.a < full) {
    float band = max(0.0, min(tb_alpha_near(uv), full) - own.a) / full;
    color += vec4(TB_OUTLINE.rgb, 1) * TB_OUTLINE.a * min(band, 1.0 - color.a);
  }
  if (TB_DISSOLVE > 0.0) color = tb_dissolve(color, uv);
  tb_pixel = vec4(color.rgb, TB_ADDS ? 0.0 : color.a) * TB_TINT.a;
}
