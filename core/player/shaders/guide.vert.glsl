// A line's end. Its depth is that of a point a little nearer, so that it shows on a floor in which it lies.
layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec4 end_color;

uniform mat3 view_axes;
uniform vec3 lens; // the view's spread in x and y, and the near distance in z

out vec4 color;

const float LIFT = 1.006;

void main() {
  vec3 in_view = from_eye * view_axes;
  gl_Position = vec4(in_view.xy / lens.xy, -in_view.z - 2 * lens.z * LIFT, -in_view.z);
  color = end_color;
}
