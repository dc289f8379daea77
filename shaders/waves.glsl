// Waves from 0 to 1, alike in their arguments so that a choice can name one. `at` is in cycles, `width` is the share
// of a cycle spent rising or high, and `blur` comes from `waveBlur`.

// The span of cycles that one sample covers, and the amplitude that is left at that span. Bands too fine to draw
// fade to their mean, rather than to moiré.
vec2 waveBlur(float cycles) {
  return vec2(clamp(cycles, 1e-4, 1.0), 1.0 - smoothstep(0.3, 0.7, cycles));
}

float sineWave(float at, float width, vec2 blur) {
  // An odd polynomial over the triangle wave: within 1e-4 of the sine, and much cheaper on some renderers.
  float x = 1.0 - abs(4.0 * fract(at) - 2.0), xx = x * x;
  return 0.5 + blur.y * x * (0.785314 + xx * (-0.321615 + xx * 0.036301));
}

float triangleWave(float at, float width, vec2 blur) {
  float margin = min(blur.x, 0.5);
  float peak = clamp(width, margin, 1.0 - margin);
  return mix(0.5, min(fract(at) / peak, (1.0 - fract(at)) / (1.0 - peak)), blur.y);
}

// The two waves with a jump are averaged exactly, as the difference of their integrals at the ends of this span.
vec2 waveSpan(float at, vec2 blur) {
  return fract(at) + vec2(-0.5, 0.5) * blur.x;
}

float sawWave(float at, float width, vec2 blur) {
  vec2 ends = waveSpan(at, blur);
  vec2 stairs = floor(ends) * (ends - 0.5 * floor(ends) - 0.5);
  return fract(at) - (stairs.y - stairs.x) / (ends.y - ends.x);
}

float squareWave(float at, float width, vec2 blur) {
  vec2 ends = waveSpan(at, blur);
  vec2 area = floor(ends) * width + min(fract(ends), width);
  return (area.y - area.x) / (ends.y - ends.x);
}
