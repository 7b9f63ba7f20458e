// One of PLAIN, EXACT, SMOOTH, SHARPENED and REPEATED is defined, and perhaps TINTED.
// Colours are premultiplied by their alpha.
uniform sampler2D image;
uniform vec2 texel; // one over the image's size

noperspective in vec2 uv;
noperspective in vec4 tint;
noperspective in vec4 region; // the centres of the first and last texels that may be read
noperspective in vec2 sharpness;

out vec4 pixel;

// Narrows the blend between two texels to one pixel, so that pixel art is even at any scale.
vec2 sharpen(vec2 p) {
  vec2 edge = floor(p + 0.5);
  p = edge + clamp((p - edge) * sharpness, -0.5, 0.5);
  return clamp(p, region.xy, region.zw) * texel;
}

vec2 wrap(vec2 p) {
  vec2 corner = region.xy - 0.5;
  return corner + mod(p - corner, region.zw + 0.5 - corner);
}

void main() {
#if defined(PLAIN)
  pixel = tint;
#elif defined(EXACT)
  pixel = texture(image, uv);
#elif defined(SMOOTH)
  pixel = texture(image, clamp(uv, region.xy, region.zw));
#elif defined(SHARPENED)
  pixel = texture(image, sharpen(uv));
#elif defined(REPEATED)
  pixel = texture(image, sharpen(wrap(uv)));
#endif
#ifdef TINTED
  pixel *= tint;
#endif
}
