// Ramps between colours. They are mixed as the eye's three cones respond, which keeps the middles bright.
// The matrices are Oklab's. Square roots stand in for its curves: they are cheap, and leave a grey ramp even.
const mat3 RGB_TO_CONES = mat3(
  0.4122214708, 0.2119034982, 0.0883024619,
  0.5363325363, 0.6806995451, 0.2817188376,
  0.0514459929, 0.1073969566, 0.6299787005);
const mat3 CONES_TO_RGB = mat3(
  4.0767416621, -1.2684380046, -0.0041960863,
  -3.3077115913, 2.6097574011, -0.7034186147,
  0.2309699292, -0.3413193965, 1.7076147010);

// An offset that avoids the square root's steep start, which would show as a line where a channel reaches zero.
const float RAMP_TOE = 0.15;

vec4 toCones(vec4 colour) {
  vec3 lifted = max(colour.rgb, 0.0) + RAMP_TOE;
  return premultiply(vec4(sqrt(RGB_TO_CONES * (lifted * lifted)), colour.a));
}

vec4 fromCones(vec4 weighted) {
  vec3 cones = unpremultiply(weighted).rgb;
  return vec4(sqrt(max(CONES_TO_RGB * (cones * cones), RAMP_TOE * RAMP_TOE)) - RAMP_TOE, weighted.a);
}

// The harmonic mean of the slopes on either side of a colour, and 0 at a peak, so that a ramp never overshoots.
vec4 rampSlope(vec4 left, vec4 right) {
  return (left * abs(right) + abs(left) * right) / max(abs(left) + abs(right), 1e-6);
}

// From b to c as t goes from 0 to 1, meeting the spans from a and to d without a crease.
vec4 rampSpan(vec4 a, vec4 b, vec4 c, vec4 d, float t) {
  vec4 rise = c - b;
  vec4 bend = mix(rampSlope(b - a, rise) - rise, rise - rampSlope(rise, d - c), t);
  return b + t * (rise + (1.0 - t) * bend);
}
