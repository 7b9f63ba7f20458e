// One step of the blur that makes halos: a copy at another size, from four taps. With EXCESS it reads the
// scene, and keeps what is brighter than white. It writes linear colours.
uniform sampler2D source;
uniform vec2 reach; // of the taps
uniform float exposure, opacity;

noperspective in vec2 uv;

out vec4 pixel;

vec3 tap(vec2 offset) {
  vec3 color = texture(source, uv + offset).rgb;
#if EXCESS
  // One pixel must not flash over the whole picture, be it a highlight or a game shader's division by zero.
  const float ceiling = 32;
  color = min(mix(color * color * exposure, vec3(0), isnan(color)), 1e6);
  float peak = max(max(color.r, color.g), max(color.b, 1));
  color *= min(peak - 1, ceiling) / peak;
#endif
  return color;
}

void main() {
  vec2 other = reach * vec2(1, -1);
  pixel = vec4((tap(reach) + tap(-reach) + tap(other) + tap(-other)) / 4, opacity);
}
