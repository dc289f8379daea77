// The premultiplied colour of a slot's texture. `onStage` runs from -1 to 1 across the stage, and the matrix `place`
// takes that to the texture, about its middle. An empty slot has no such matrix, and is clear.
vec4 readSlot(sampler2D picture, vec4 place, float detail, vec2 onStage) {
  vec2 fromMiddle = mat2(place.xy, place.zw) * onStage;
  bool shows = place != vec4(0.0) && max(abs(fromMiddle.x), abs(fromMiddle.y)) <= 0.5;
  return shows ? textureLod(picture, fromMiddle + 0.5, detail) : vec4(0.0);
}

// Eight bits can round a faint colour's alpha down to less than its light, which would then be lost.
vec4 straightSlot(vec4 colour) {
  return unpremultiply(vec4(colour.rgb, max(colour.a, min(largest(colour.rgb), 1.0))));
}
