// A quad that is drawn through effect.frag.glsl. It comes in pixels with Y down.
layout(location = 0) in vec4 tb_position_uv;

uniform vec2 tb_to_clip;
uniform vec4 tb_edges[8];

noperspective out vec2 tb_uv;
out float gl_ClipDistance[8];

void main() {
  tb_uv = tb_position_uv.zw;
  gl_Position = vec4(tb_position_uv.xy * tb_to_clip - sign(tb_to_clip), 0, 1);
  for (int i = 0; i < 8; i++) gl_ClipDistance[i] = dot(tb_edges[i].xyz, vec3(tb_position_uv.xy, 1));
}
