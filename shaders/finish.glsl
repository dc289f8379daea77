// What is done to the picture on its way to a projector. `place` runs from -1 to 1 across the output, and `uv` from 0
// to 1 across the picture. `size` is the output's, in pixels.

// How much of a pixel lies on the positive side of a line.
float pinCover(vec3 line, vec2 place, vec2 size) {
  return clamp(0.5 + dot(line, vec3(place, 1.0)) / max(length(2.0 * line.xy / size), 1e-12), 0.0, 1.0);
}

// Tests one side of a polygon mask. `found` is the least squared distance in pixels, and a sign that crossings flip.
vec2 maskSide(vec2 found, vec2 from, vec2 to, vec2 place, vec2 size) {
  vec2 side = 0.5 * size * (to - from), here = 0.5 * size * (place - from);
  vec2 away = here - side * clamp(dot(here, side) / max(dot(side, side), 1e-9), 0.0, 1.0);
  bool crosses = (from.y > place.y) != (to.y > place.y) && (side.x * here.y > side.y * here.x) == (side.y > 0.0);
  return vec2(min(found.x, dot(away, away)), crosses ? -found.y : found.y);
}

// How much light passes a mask whose sides have all been tested. `feather` is a share of the output's height.
float maskCover(vec2 found, float feather, vec2 size) {
  return smoothstep(-0.5, 0.5, sqrt(found.x) * found.y / (1.0 + feather * size.y));
}

// Where two projectors overlap by these widths (left, right, bottom, top), their light adds up to that of one.
float softEdges(vec2 uv, vec4 widths, float gamma) {
  vec4 inward = vec4(uv.x, 1.0 - uv.x, uv.y, 1.0 - uv.y);
  vec4 light = mix(vec4(1.0), smoothstep(0.0, 1.0, inward / max(widths, 1e-6)), greaterThan(widths, vec4(0.0)));
  return pow(max(light.x * light.y * light.z * light.w, 1e-12), 1.0 / gamma);
}
