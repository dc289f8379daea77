// Lays drawn light over a colour. Where much of it meets, it goes above 1.
vec4 withLight(vec4 under, vec3 light) {
  vec4 sum = premultiply(under) + vec4(light, 0.0);
  return unpremultiply(vec4(sum.rgb, mix(sum.a, 1.0, clamp(largest(light), 0.0, 1.0))));
}
