// Reads a repeating cube of texels that is held as a column of square slices.
vec4 own_0texel(sampler2D volume, ivec3 at) {
  int side = textureSize(volume, 0).x;
  ivec3 inside = at & (side - 1);
  return texelFetch(volume, ivec2(inside.x, inside.y + side * inside.z), 0);
}

vec4 own_texture(sampler2D volume, vec3 place) {
  vec3 texels = place * float(textureSize(volume, 0).x) - 0.5;
  vec4 sum = vec4(0.0);
  for (int corner = 0; corner < 8; corner++) {
    ivec3 offset = ivec3(corner, corner >> 1, corner >> 2) & 1;
    vec3 weights = mix(1.0 - fract(texels), fract(texels), vec3(offset));
    sum += weights.x * weights.y * weights.z * own_0texel(volume, ivec3(floor(texels)) + offset);
  }
  return sum;
}
vec4 own_texture(sampler2D volume, vec3 place, float bias) { return own_texture(volume, place); }
vec4 own_textureLod(sampler2D volume, vec3 place, float level) { return own_texture(volume, place); }
