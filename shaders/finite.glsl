// Turns NaN and infinity into zero, and clamps the rest to what a half float can store, so that state always recovers.
// It tests the bits, because drivers may assume that isnan() is false, and some multiply out a mix() that only selects.
vec4 finite(vec4 value) {
  uvec4 bits = floatBitsToUint(value);
  // All ones where the exponent is not.
  uvec4 ifNumber = uvec4(ivec4((bits & 0x7fffffffu) - 0x7f800000u) >> 31);
  return clamp(uintBitsToFloat(bits & ifNumber), -65000.0, 65000.0);
}
