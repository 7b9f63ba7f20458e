// The canvas's triangles, which come in pixels with Y down.
layout(location = 0) in vec4 position_uv; // u and v are in texels
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 vertex_region;
layout(location = 3) in vec2 vertex_sharpness;

uniform vec2 to_clip; // two over the size of the canvas, negative in Y unless its first row is the top
uniform vec2 texel;   // one over the image's size
uniform vec4 edges[8];

// None is `flat`, which would keep llvmpipe from filling quads as rectangles.
noperspective out vec2 uv;
noperspective out vec4 tint;
noperspective out vec4 region;
noperspective out vec2 sharpness;
#ifdef CLIPPED
out float gl_ClipDistance[8];
#endif

void main() {
  uv = position_uv.zw;
  tint = color;
  region = vertex_region;
  sharpness = vertex_sharpness;
#if defined(EXACT) || defined(SMOOTH)
  uv *= texel;
  region *= texel.xyxy;
#endif
  gl_Position = vec4(position_uv.xy * to_clip - sign(to_clip), 0, 1);
#ifdef CLIPPED
  for (int i = 0; i < 8; i++) gl_ClipDistance[i] = dot(edges[i].xyz, vec3(position_uv.xy, 1));
#endif
}
