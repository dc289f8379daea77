// Turns NaN and infinity into zero, and clamps the rest to what a half float can store, so that state always recovers.
// It tests the bits, because drivers may assume that isnan() is false, and some multiply out a mix() that only selects.
vec4 finite(vec4 value) {
  uvec4 bits = floatBitsToUint(value);
  uvec4 isNumber = uvec4(notEqual(bits & 0x7f800000u, uvec4(0x7f800000u)));
  return clamp(uintBitsToFloat(bits * isNumber), -65000.0, 65000.0);
}
