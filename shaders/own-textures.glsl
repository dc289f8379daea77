// GLSL's own ways to read a texture, for code that may hand them a cube map. It needs cube-map.glsl.
vec4 own_texture(sampler2D image, vec2 uv) { return texture(image, uv); }
vec4 own_texture(sampler2D image, vec2 uv, float bias) { return texture(image, uv, bias); }
vec4 own_textureLod(sampler2D image, vec2 uv, float level) { return textureLod(image, uv, level); }
vec4 own_textureGrad(sampler2D image, vec2 uv, vec2 across, vec2 up) { return textureGrad(image, uv, across, up); }
ivec2 own_textureSize(sampler2D image, int level) { return textureSize(image, level); }

ivec2 own_textureSize(sampler2DArray cube, int level) { return textureSize(cube, level).xy; }
vec4 own_textureLod(sampler2DArray cube, vec3 direction, float level) {
  return textureLod(cube, cubePlace(direction), level);
}
// The level of detail follows the direction, since a place on a face jumps at each edge.
float own_0level(sampler2DArray cube, vec3 direction, vec3 across, vec3 up) {
  float texels = 0.5 * float(textureSize(cube, 0).x) * max(length(across), length(up)) / length(direction);
  return log2(max(texels, 1e-9));
}
vec4 own_textureGrad(sampler2DArray cube, vec3 direction, vec3 across, vec3 up) {
  return own_textureLod(cube, direction, own_0level(cube, direction, across, up));
}
vec4 own_texture(sampler2DArray cube, vec3 direction, float bias) {
  return own_textureLod(cube, direction, bias + own_0level(cube, direction, dFdx(direction), dFdy(direction)));
}
vec4 own_texture(sampler2DArray cube, vec3 direction) { return own_texture(cube, direction, 0.0); }
vec4 own_textureCube(sampler2DArray cube, vec3 direction) { return own_texture(cube, direction, 0.0); }
vec4 own_textureCube(sampler2DArray cube, vec3 direction, float bias) { return own_texture(cube, direction, bias); }
