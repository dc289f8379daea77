// Fields hold colours as a display shows them. Light only adds and scatters correctly once that encoding is undone.
// Both ways follow sRGB, and go on above 1.
vec3 toLight(vec3 shown) {
  vec3 curved = pow(max(shown, 0.0) * (1.0 / 1.055) + 0.055 / 1.055, vec3(2.4));
  return mix(curved, shown * (1.0 / 12.92), lessThan(shown, vec3(0.04045)));
}

vec3 toShown(vec3 light) {
  vec3 curved = 1.055 * pow(max(light, 1e-6), vec3(1.0 / 2.4)) - 0.055;
  return mix(curved, light * 12.92, lessThan(light, vec3(0.0031308)));
}
