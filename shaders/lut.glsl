// Looks colours up in a table, whose entries run along rows of 2,048 texels: first those of a 1D table, then a 3D one's.
vec3 lutEntry(sampler2D table, int index) {
  return texelFetch(table, ivec2(index & 2047, index >> 11), 0).rgb;
}

// `at` runs from 0 to 1 over the table.
vec3 throughCurves(sampler2D table, float size, vec3 at) {
  vec3 place = clamp(at, 0.0, 1.0) * (size - 1.0), low = min(floor(place), size - 2.0), result = vec3(0.0);
  // Without a 1D table the loop is not entered, which saves its reads even where an `if` would not.
  for (int entry = 0; entry < (size > 0.0 ? 6 : 0); entry++) {
    vec3 channel = vec3(equal(ivec3(entry >> 1), ivec3(0, 1, 2)));
    float side = float(entry & 1);
    result += channel * (1.0 - abs(place - low - side)) * lutEntry(table, int(dot(low, channel) + side));
  }
  return result;
}

// A cell splits into six tetrahedra round its grey diagonal, so greys depend on the grey entries alone.
vec3 throughCube(sampler2D table, int first, float size, vec3 at) {
  vec3 place = clamp(at, 0.0, 1.0) * (size - 1.0), low = min(floor(place), size - 2.0), within = place - low;
  vec3 strides = vec3(1.0, size, size * size);
  float most = largest(within), least = -largest(-within), middle = within.x + within.y + within.z - most - least;
  float firstStep = within.x == most ? strides.x : within.y == most ? strides.y : strides.z;
  float lastStep = within.z == least ? strides.z : within.y == least ? strides.y : strides.x;
  int near = first + int(dot(low, strides)), far = near + int(strides.x + strides.y + strides.z);
  return (1.0 - most) * lutEntry(table, near) + (most - middle) * lutEntry(table, near + int(firstStep))
    + (middle - least) * lutEntry(table, far - int(lastStep)) + least * lutEntry(table, far);
}
