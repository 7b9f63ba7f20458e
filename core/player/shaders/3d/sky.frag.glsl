// The sky's image if PICTURED, or else a gradient from the ground to the zenith, with the sun's disc and halo.
// The colours are linear.
#include "sky_maps.glsl"

uniform vec3 to_sun, sun, sky, horizon, ground, fog, fog_ramp;
uniform sampler2D image;
uniform vec2 sky_turn;
uniform float mipmap, brightest;

in vec3 ray;

out vec4 pixel;

void main() {
  vec3 direction = normalize(ray);
#if PICTURED
  vec3 color = textureLod(image, equirectangular(turn_to_sky(direction, sky_turn)), mipmap).rgb;
  color *= color;
#else
  float low = 1 - max(direction.y, 0), off_sun = 1 - dot(direction, to_sun);
  vec3 color = mix(mix(sky, horizon, low * low * low * low), ground, smoothstep(0, 0.6, -direction.y));

  float disc = 3 * (1 - smoothstep(0.0003, 0.0004, off_sun));
  float halo = 0.5 / (1 + 150 * off_sun) * max(1 - off_sun, 0);
  color = min(color + sun * (disc + halo) * smoothstep(-0.02, 0.02, direction.y), brightest);
#endif

  pixel = vec4(sqrt(fog_ramp.y > 0 ? mix(fog, color, smoothstep(0, 0.2, direction.y)) : color), 1);
}
