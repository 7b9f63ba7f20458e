// One of the levels that sky_maps.glsl describes: the image, averaged over a GGX lobe that is seen head on.
#include "sky_maps.glsl"

uniform sampler2D image;
uniform float roughness, side;

noperspective in vec2 uv;

out vec4 pixel;

// From the mipmap whose texels cover a quarter of this solid angle. Mipmaps average roots, so coarser ones are too dark.
vec3 sky_toward(vec3 direction, float solid_angle) {
  float texels = sqrt(solid_angle) * textureSize(image, 0).y / PI;
  vec3 color = textureLod(image, equirectangular(direction), log2(texels) - 1).rgb;
  return color * color;
}

void main() {
  vec2 p = (uv * 2 - 1) * side / (side - 1);
  float height = 1 - abs(p.x) - abs(p.y);
  vec3 n = normalize(vec3(height < 0 ? fold(p) : p, height).xzy);
  vec3 across = normalize(cross(n, abs(n.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0))), along = cross(n, across);

  // Half vectors lie on a spiral, as thickly as the lobe has them.
  const float golden_angle = 2.39996323;
  int count = roughness > 0 ? max(64, int(524288 / (side * side))) : 1;
  float alpha2 = max(roughness * roughness * roughness * roughness, 1e-7);
  vec4 sum = vec4(0);
  for (int i = 0; i < count; i++) {
    float share = (i + 0.5) / count, cosine2 = (1 - share) / (1 - share + alpha2 * share);
    vec3 aside = across * cos(i * golden_angle) + along * sin(i * golden_angle);
    vec3 toward = reflect(-n, n * sqrt(cosine2) + aside * sqrt(1 - cosine2));
    float lobe = cosine2 * (alpha2 - 1) + 1;
    float solid_angle = 4 * PI * max(lobe * lobe / (alpha2 * count), 1 / (side * side));
    sum += vec4(sky_toward(toward, solid_angle), 1) * max(dot(n, toward), 0);
  }
  pixel = sum / sum.a;
}
