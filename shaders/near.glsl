// Fades a colour out with its distance from a surface. Only alpha fades, or over black the fade would apply twice.
vec4 keptNear(vec4 colour, float gap, float width) {
  float cover = 1.0 - smoothstep(0.0, 1.0, abs(gap) / max(width, 1e-6));
  return colour * vec4(vec3(cover > 0.0), cover);
}
