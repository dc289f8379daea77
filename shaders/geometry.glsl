// Turns a position anticlockwise about the z axis.
vec3 rotated(vec3 p, vec2 turn) {
  return vec3(turn.x * p.x - turn.y * p.y, turn.y * p.x + turn.x * p.y, p.z);
}

vec3 unrotated(vec3 p, vec2 turn) {
  return rotated(p, vec2(turn.x, -turn.y));
}

// The unit vector turned anticlockwise from x, then raised by `tilt` towards z.
vec3 heading(vec2 turn, vec2 tilt) {
  return vec3(turn * tilt.x, tilt.y);
}

// A position as seen from axes whose x lies along that heading.
vec3 aligned(vec3 p, vec2 turn, vec2 tilt) {
  return unrotated(unrotated(p, turn).xzy, tilt).xzy;
}

// The angle anticlockwise from x, in turns from -0.5 to 0.5. At the origin, where atan() is undefined, it is 0.
float bearing(vec2 p) {
  // An odd polynomial over the first eighth of a turn: within 3e-7 of a turn, and much cheaper on some renderers.
  vec2 size = abs(p);
  float x = min(size.x, size.y) / max(max(size.x, size.y), 1e-30), xx = x * x;
  // It is summed in halves, and unfolded by signs, so that few steps wait for the one before.
  float x4 = xx * xx;
  float turns = x * (0.15915132 - 0.05293856 * xx) + x * x4 * (0.03080285 - 0.01852970 * xx + x4 * (0.00837892 - 0.00186509 * xx));
  vec3 signs = 1.0 - 2.0 * vec3(size.y > size.x, p.x < 0.0, p.y < 0.0);
  return turns * (signs.x * signs.y * signs.z) + signs.z * (0.25 - signs.y * (0.125 + 0.125 * signs.x));
}
