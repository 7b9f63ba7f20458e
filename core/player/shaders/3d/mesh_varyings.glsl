// What mesh.vert.glsl hands to mesh.frag.glsl. Each defines VARYING first, as `out` or `in`.
VARYING vec3 world_normal, from_eye;
VARYING vec3 surface; // the place in a block of images
VARYING vec4 base_color; // its alpha is the vertex's alone
flat VARYING vec2 opacity_blends; // the entity's, and 1 unless its own alpha only cuts pixels out
flat VARYING vec4 region;         // of a billboard's image
VARYING vec3 rest_place;          // on the model, whatever its pose, in units
VARYING vec4 shadow_coords[3]; // the first's w is the depth, in first slices; the others' is the size of a texel
VARYING vec2 on_plane;         // from -1 to 1
flat VARYING vec3 side;        // the axis along which to read the block
VARYING vec2 metallic_roughness_uv, normal_uv, occlusion_uv, emissive_uv;
VARYING vec4 world_tangent; // zero if the mesh has none

// Uniforms come this way too, as Mesa's software renderer reads them more slowly. Each name says what is in
// xyz, and then what is in w.
flat VARYING vec4 to_sun_gloss, sun_glow, above_fog_start, below_fog_rate, fog_brightest, emission_wire;
flat VARYING vec2 metallic_roughness_factors;
