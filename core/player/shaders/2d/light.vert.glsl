// The square round a 2D light. TbLightVertex explains the attributes.
layout(location = 0) in vec4 position_place;
layout(location = 1) in vec4 vertex_color;
layout(location = 2) in vec4 vertex_cone;
layout(location = 3) in vec4 vertex_shadows;

uniform vec2 picture_size;

noperspective out vec2 place;
flat out vec4 color, cone, shadows;

void main() {
  place = position_place.zw;
  color = vertex_color;
  cone = vertex_cone;
  shadows = vertex_shadows;
  gl_Position = vec4((position_place.xy / picture_size * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
