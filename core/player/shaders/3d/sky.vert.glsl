// One triangle that covers the picture, at the greatest depth.
uniform mat3 view_axes;
uniform vec3 lens; // the view's spread in x and y

out vec3 ray;

void main() {
  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4 - 1;
  ray = view_axes * vec3(corner * lens.xy, -1);
  gl_Position = vec4(corner, 1, 1);
}
