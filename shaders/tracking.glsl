// Reads the table of a node that tracks bodies or hands. It has a row for each joint of each figure, and two texels in a row:
// x, y, opacity and age; then the velocity, and how far the joint has moved since the model's last picture.

// Its `emitter` is the figure's number, less one.
Point trackedJoint(sampler2D table, int joints, int figure, int joint, vec4 colour, float hueSpread) {
  ivec2 at = ivec2(0, figure * joints + joint);
  vec4 place = texelFetch(table, at, 0), motion = texelFetch(table, at + ivec2(1, 0), 0);
  vec4 own = varied(colour, hueSpread, spreadOut(figure)) * vec4(1.0, 1.0, 1.0, place.z);
  return Point(vec3(place.xy, 0.0), vec3(motion.xy, 0.0), own, 1.0, place.w, place.z, figure);
}

// How far a bone has carried the place `at` since the last picture, times a weight, and then that weight. Nearer bones weigh more.
vec3 carriedByBone(sampler2D table, ivec2 rows, vec2 at) {
  vec4 a = texelFetch(table, ivec2(0, rows.x), 0), b = texelFetch(table, ivec2(0, rows.y), 0);
  vec2 bone = b.xy - a.xy;
  float along = clamp(dot(at - a.xy, bone) / max(dot(bone, bone), 1e-8), 0.0, 1.0);
  vec2 gap = at - a.xy - along * bone;
  float nearness = 1.0 / (dot(gap, gap) + 0.002);
  vec2 moved = mix(texelFetch(table, ivec2(1, rows.x), 0).zw, texelFetch(table, ivec2(1, rows.y), 0).zw, along);
  return vec3(moved, 1.0) * min(a.z, b.z) * nearness * nearness * nearness;
}

// Reads a picture of floats between its pixels, which not every device can filter.
vec4 betweenTexels(sampler2D picture, vec2 uv) {
  ivec2 last = textureSize(picture, 0) - 1;
  vec2 at = clamp(uv * vec2(last + 1) - 0.5, vec2(0.0), vec2(last)), share = fract(at);
  ivec2 low = ivec2(at), high = min(low + 1, last);
  vec4 below = mix(texelFetch(picture, low, 0), texelFetch(picture, ivec2(high.x, low.y), 0), share.x);
  return mix(below, mix(texelFetch(picture, ivec2(low.x, high.y), 0), texelFetch(picture, high, 0), share.x), share.y);
}
