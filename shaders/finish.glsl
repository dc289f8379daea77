// What is done to the picture on its way to a projector. `place` runs from -1 to 1 across the output, and `uv` from 0
// to 1 across the picture.

// How much of a pixel lies on the positive side of a line.
float pinCover(vec3 line, vec2 place) {
  return clamp(0.5 + dot(line, vec3(place, 1.0)) / max(length(2.0 * line.xy / OUTPUT), 1e-12), 0.0, 1.0);
}

// Tests one side of a polygon mask. `found` is the least squared distance in pixels, and a sign that crossings flip.
vec2 maskSide(vec2 found, vec2 from, vec2 to, vec2 place) {
  vec2 side = 0.5 * OUTPUT * (to - from), here = 0.5 * OUTPUT * (place - from);
  vec2 away = here - side * clamp(dot(here, side) / max(dot(side, side), 1e-9), 0.0, 1.0);
  bool crosses = (from.y > place.y) != (to.y > place.y) && (side.x * here.y > side.y * here.x) == (side.y > 0.0);
  return vec2(min(found.x, dot(away, away)), crosses ? -found.y : found.y);
}

// Where two projectors overlap by these widths (left, right, bottom, top), their light adds up to that of one.
float softEdges(vec2 uv, vec4 widths, float gamma) {
  vec4 inward = vec4(uv.x, 1.0 - uv.x, uv.y, 1.0 - uv.y);
  vec4 light = mix(vec4(1.0), smoothstep(0.0, 1.0, inward / max(widths, 1e-6)), greaterThan(widths, vec4(0.0)));
  return pow(max(light.x * light.y * light.z * light.w, 1e-12), 1.0 / gamma);
}

float cardLine(float distance, float pixels) {
  return clamp(0.5 * pixels + 0.5 - abs(distance) / PIXEL, 0.0, 1.0);
}

// Squares and circles for the geometry, hues and greys for the levels, and a mark that tells the top left.
vec3 testCard(vec2 at) {
  vec2 inward = STAGE - abs(at), cell = abs(fract(4.0 * at + 0.5) - 0.5) / 4.0;
  float corner = length(inward - 0.25);
  vec3 colour = vec3(0.1 + 0.04 * mod(floor(4.0 * at.x) + floor(4.0 * at.y), 2.0));
  colour = mix(colour, vec3(0.55), cardLine(min(cell.x, cell.y), 1.0));
  if (at.x < 0.0 && at.y > 0.0 && corner < 0.2) colour = vec3(1.0, 0.45, 0.1);
  if (abs(at.x) < 0.75 && abs(at.y) > 0.25 && abs(at.y) < 0.5) {
    float along = at.x / 1.5 + 0.5;
    vec3 hue = clamp(abs(mod(floor(6.0 * along) + vec3(0.0, 4.0, 2.0), 6.0) - 3.0) - 1.0, 0.0, 1.0);
    colour = at.y > 0.0 ? hue : vec3(floor(12.0 * along) / 11.0);
  }
  float marks = max(cardLine(length(at) - 0.96, 2.0), cardLine(corner - 0.2, 2.0));
  marks = max(marks, max(cardLine(min(abs(at.x), abs(at.y)), 2.0), cardLine(min(inward.x, inward.y), 6.0)));
  return mix(colour, vec3(1.0), marks);
}
