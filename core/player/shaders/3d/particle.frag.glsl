// A particle's image if TEXTURED is defined, and else its TbSpeck. Colours are premultiplied by their alpha.
uniform sampler2D image;

centroid in vec2 place;
flat in vec4 tint;
flat in vec4 haze_shape;

out vec4 pixel;

const float DOT = 0, SQUARE = 2;

void main() {
#ifdef TEXTURED
  vec4 own = texture(image, place);
#else
  float reach = length(place), soft = max(1 - reach * reach, 0);
  float hard = clamp((1 - reach) / max(fwidth(reach), 1e-6), 0, 1);
  vec4 own = vec4(haze_shape.w == DOT ? soft * soft : haze_shape.w == SQUARE ? 1 : hard);
#endif
  pixel = own * tint + vec4(haze_shape.rgb * own.a, 0);
}
