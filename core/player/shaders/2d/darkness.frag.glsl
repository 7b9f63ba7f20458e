// Multiplies the picture by the light that falls on it.
uniform sampler2D lights;
uniform vec3 ambient;

noperspective in vec2 uv;

out vec4 pixel;

// The blend multiplies by rgb + 1 - a, and neither may pass 1. So a carries the grey part, and lights can brighten.
void main() {
  vec3 light = ambient + 2.0 * texture(lights, uv).rgb;
  float grey = min(min(light.r, light.g), min(light.b, 1.0));
  pixel = vec4(light - grey, 1.0 - grey);
}
