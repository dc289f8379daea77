// The test cards of a venue.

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

// A grid in space, which runs on unbroken from one surface to the next. Red grows with x, green with y and blue with z.
vec3 spaceCard(vec3 at) {
  vec3 pixel = fwidth(at), away = abs(fract(4.0 * at + 0.5) - 0.5) / 4.0;
  vec3 lines = clamp(1.5 - away / max(pixel, 1e-9), 0.0, 1.0) * step(1e-5, pixel);
  return mix(clamp(0.3 + 0.2 * at, 0.05, 0.7), vec3(1.0), largest(lines));
}
