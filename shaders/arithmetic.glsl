// Arithmetic with an answer for every input, by the same rules as the maths node for values.

// Zeroes `value` where `test` is zero. It masks bits, as some drivers' mix() would let a NaN through.
vec3 zeroWhereZero(vec3 value, vec3 test) {
  return uintBitsToFloat(floatBitsToUint(value) * uvec3(greaterThanEqual(abs(test), vec3(1e-12))));
}

// A negative base gives the real part of its power: exact at whole exponents, and continuous between them.
vec3 anyPower(vec3 base, vec3 exponent) {
  vec3 size = min(exp2(min(exponent * log2(max(abs(base), 1e-12)), 40.0)), 1e12);
  vec3 power = mix(size, size * cos(PI * mod(exponent, 2.0)), lessThan(base, vec3(0.0)));
  return mix(zeroWhereZero(power, base), vec3(1.0), equal(exponent, vec3(0.0)));
}
