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
  float turns = x * (0.15915132 + xx * (-0.05293856 + xx * (0.03080285 + xx * (-0.01852970 + xx * (0.00837892 + xx * -0.00186509)))));
  turns = size.y > size.x ? 0.25 - turns : turns;
  turns = p.x < 0.0 ? 0.5 - turns : turns;
  return p.y < 0.0 ? -turns : turns;
}
