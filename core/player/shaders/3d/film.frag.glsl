// Turns the scene into what a screen can show. TONES is a TbToneMapping, and BLOOMS adds the halos.
uniform sampler2D scene, halos;
uniform float exposure, bloom;

noperspective in vec2 uv;

out vec4 pixel;

// Up to the knee nothing changes. Beyond it the brightest channel nears 1, and the others keep their share of
// it, less a slow drift toward white.
vec3 soft(vec3 color) {
  const float knee = 0.6;
  float peak = max(max(color.r, color.g), max(color.b, knee));
  float shown = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
  return shown * mix(vec3(1), color / peak, 1 / (1 + 0.15 * (peak - shown)));
}

// An S-curve on each channel, which keeps mid grey where it is.
vec3 filmic(vec3 color) {
  const float grey = 0.18;
  vec3 steep = color / grey * sqrt(color / grey);
  return steep / (steep + (1 - grey) / grey);
}

void main() {
  vec3 color = texture(scene, uv).rgb;
  color = color * color * exposure;
#if BLOOMS
  color += texture(halos, uv).rgb * bloom;
#endif
#if TONES == 1
  color = soft(color);
#elif TONES == 2
  color = filmic(color);
#endif
  pixel = vec4(sqrt(color), 1);
}
