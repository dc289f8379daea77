// Distances to the edges of shapes, negative inside. Needs geometry.glsl.

float boxDistance(vec3 p, vec3 reach) {
  vec3 beyond = abs(p) - reach;
  return length(max(beyond, 0.0)) + min(max(beyond.x, max(beyond.y, beyond.z)), 0.0);
}

// The distance to a line segment along x, from -reach to reach.
float strokeDistance(vec3 p, float reach) {
  return length(vec3(max(abs(p.x) - reach, 0.0), p.yz));
}

// One tip points up. With its valleys at the middles of its sides, a star is a polygon.
float starDistance(vec2 p, float tips, float tipRadius, float valleyRadius) {
  float fromTip = abs(fract(bearing(p.yx) * tips + 0.5) - 0.5) * TAU / tips;
  vec2 tip = vec2(tipRadius, 0.0);
  vec2 here = length(p) * vec2(cos(fromTip), sin(fromTip)) - tip;
  vec2 side = valleyRadius * vec2(cos(PI / tips), sin(PI / tips)) - tip;
  float gap = length(here - side * clamp(dot(here, side) / max(dot(side, side), 1e-12), 0.0, 1.0));
  return side.x * here.y > side.y * here.x ? -gap : gap;
}

// How much of a blurred sample falls within a body. Its far edge counts too, so that a thin body fades to nothing.
float bodyCover(float gap, float thickness, float blur) {
  return smoothstep(-0.5, 0.5, (gap + thickness) / blur) - smoothstep(-0.5, 0.5, gap / blur);
}
