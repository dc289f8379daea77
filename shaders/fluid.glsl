// Stable fluids (Stam, 1999) on a staggered grid, in cells a second. A cell holds the flow through its right side and
// through its top, so that divergence and gradient match exactly. Nothing flows through the four walls.

vec2 sidesAt(sampler2D sides, ivec2 cell) {
  ivec2 last = textureSize(sides, 0) - 1;
  return readTexel(sides, last, cell).xy * vec2(greaterThanEqual(cell, ivec2(0))) * vec2(lessThan(cell, last));
}

// The flow anywhere, with `at` counted in cells from the bottom left corner.
vec2 flowAt(sampler2D sides, vec2 at) {
  vec2 size = vec2(textureSize(sides, 0));
  vec2 flow = vec2(read(sides, (at - vec2(0.5, 0.0)) / size).x, read(sides, (at - vec2(0.0, 0.5)) / size).y);
  // The left and bottom walls have no pixel of their own to blend with.
  return flow * clamp(at, 0.0, 1.0);
}

vec2 carriedTo(sampler2D sides, vec2 at) {
  return flowAt(sides, at - STEP * flowAt(sides, at));
}

float spinAt(sampler2D sides, vec2 at) {
  const vec2 x = vec2(0.5, 0.0), y = x.yx;
  return flowAt(sides, at + x).y - flowAt(sides, at - x).y - flowAt(sides, at + y).x + flowAt(sides, at - y).x;
}

// Vorticity confinement: a force that gives an eddy back what the grid's blur takes from it.
vec2 eddyForce(sampler2D sides, vec2 at) {
  const vec2 x = vec2(1.0, 0.0), y = x.yx;
  vec2 inward = vec2(abs(spinAt(sides, at + x)) - abs(spinAt(sides, at - x)), abs(spinAt(sides, at + y)) - abs(spinAt(sides, at - y)));
  return vec2(inward.y, -inward.x) / (length(inward) + 0.01) * spinAt(sides, at);
}

float outflow(sampler2D sides, ivec2 cell) {
  vec2 here = sidesAt(sides, cell);
  return here.x - sidesAt(sides, cell - ivec2(1, 0)).x + here.y - sidesAt(sides, cell - ivec2(0, 1)).y;
}

float pressureAt(sampler2D pressures, ivec2 cell) {
  return readTexel(pressures, textureSize(pressures, 0) - 1, cell).x;
}

// One Jacobi iteration. It is damped, since otherwise a chequerboard error never dies away.
float relaxedPressure(sampler2D pressures, sampler2D sides, ivec2 cell) {
  const ivec2 x = ivec2(1, 0), y = x.yx;
  float around = pressureAt(pressures, cell + x) + pressureAt(pressures, cell - x) + pressureAt(pressures, cell + y) + pressureAt(pressures, cell - y);
  return mix(pressureAt(pressures, cell), 0.25 * (around - outflow(sides, cell)), 0.9);
}

vec2 projected(sampler2D pressures, sampler2D sides, ivec2 cell) {
  vec2 beyond = vec2(pressureAt(pressures, cell + ivec2(1, 0)), pressureAt(pressures, cell + ivec2(0, 1)));
  return sidesAt(sides, cell) - (beyond - pressureAt(pressures, cell));
}
