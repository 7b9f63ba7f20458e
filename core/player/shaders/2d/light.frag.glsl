// Adds half of a light to the map, which leaves room for twice the brightness of day.
uniform sampler2D rays; // TbLightRay

noperspective in vec2 place; // from the light, in radii
flat in vec4 color;          // and the falloff
flat in vec4 cone;           // the beam, and the angles over which it fades; those are 0 with no cone
flat in vec4 shadows;        // the first ray, their number, the softness and the depth in walls

out vec4 pixel;

const float PI = 3.14159265, WIDEST_PENUMBRA = 0.5;

// The share of the light that gets past the edge of a shadow. The blur is at least a pixel wide.
float passing(float angle, float edge, float reach, float pixel_size) {
  float width = min(shadows.z / edge, WIDEST_PENUMBRA) * (1.0 - edge / reach);
  return width > 0.0 ? smoothstep(0.0, max(width, 1.5 * pixel_size / reach), angle) : 1.0;
}

float unshadowed(float reach, float pixel_size) {
  float step_angle = 2.0 * PI / shadows.y;
  float steps = clamp((atan(place.y, place.x) + PI) / step_angle, 0.0, shadows.y - 0.01);
  int texel = 2 * (int(shadows.x) + int(steps)), row = textureSize(rays, 0).x;
  vec2 solid = texelFetch(rays, ivec2(texel % row, texel / row), 0).xy;
  vec4 edges = texelFetch(rays, ivec2(texel % row + 1, texel / row), 0);
  float aside = (fract(steps) - 0.5) * step_angle;
  float inside = 1.0 - smoothstep(0.0, max(shadows.w, 1e-6), reach - solid.x);
  return step(reach, solid.y) * inside *
         min(passing(edges.x + aside, edges.y, reach, pixel_size),
             passing(edges.z - aside, edges.w, reach, pixel_size));
}

void main() {
  float reach = max(length(place), 1e-6), pixel_size = length(dFdx(place));
  if (reach >= 1.0) discard;
  float light = pow(1.0 - reach * reach, color.a);
  if (cone.w > 0.0)
    light *= 1.0 - smoothstep(cone.z, cone.w, acos(clamp(dot(place, cone.xy) / reach, -1.0, 1.0)));
  if (shadows.y > 0.0) light *= unshadowed(reach, pixel_size);
  pixel = vec4(color.rgb * light / 2.0, 0);
}
