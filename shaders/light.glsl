// Needs srgb.glsl.

// A field's colour as premultiplied light, and back.
vec4 lightOf(vec4 colour) {
  return vec4(toLight(colour.rgb) * colour.a, colour.a);
}

vec4 colourOfLight(vec4 light) {
  return vec4(toShown(unpremultiply(light).rgb), light.a);
}

// A colour that is to look like `shown` over black. Where that is brighter than it was, it covers more.
vec4 litUp(vec4 colour, vec3 shown) {
  float gained = clamp(largest(shown - colour.rgb * colour.a), 0.0, 1.0);
  return unpremultiply(vec4(shown, mix(colour.a, 1.0, gained)));
}
