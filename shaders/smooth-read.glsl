// Reads a small picture through a cubic B-spline, in four reads, so that it shows no squares when it is enlarged.
vec4 readSmoothly(sampler2D image, vec2 uv) {
  vec2 size = vec2(textureSize(image, 0)), at = uv * size - 0.5, t = fract(at), u = 1.0 - t;
  vec2 first = u * u * u / 6.0, last = t * t * t / 6.0, second = 2.0 / 3.0 - t * t + 3.0 * last;
  vec2 lowShare = first + second, middle = floor(at) + 0.5;
  vec2 low = (middle - first / lowShare) / size, high = (middle + 1.0 + last / (1.0 - lowShare)) / size;
  return mix(
    mix(read(image, high), read(image, vec2(low.x, high.y)), lowShare.x),
    mix(read(image, vec2(high.x, low.y)), read(image, low), lowShare.x),
    lowShare.y
  );
}
