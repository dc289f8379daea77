// Curves that bring any amount of light within what a display shows. Each takes light, and gives display values.

// A gentle toe, middle grey left about where it is, and a long shoulder.
vec3 filmicTone(vec3 light) {
  // As in film, some of a strong colour reaches the other layers, so that even a pure one ends as white.
  light += 0.04 * max(largest(light) - 0.6, 0.0);
  return pow(max(light * (light + 0.05) / (light * (light + 0.333) + 0.126), 1e-20), vec3(1.0 / 2.25));
}

// Troy Sobotka's AgX, from its published figures: primaries drawn in towards white, 16.5 stops laid out evenly, and an
// S-curve of slope 2 through middle grey.
vec3 agxTone(vec3 light) {
  const mat3 INSET = mat3(0.842479, 0.042328, 0.042376, 0.078434, 0.878469, 0.078434, 0.079224, 0.079166, 0.879143);
  const mat3 OUTSET = mat3(1.196879, -0.052897, -0.052972, -0.098021, 1.151903, -0.098043, -0.099030, -0.098961, 1.151074);
  vec3 t = clamp((log2(max(INSET * light, 1e-9) / 0.18) + 1.75) / 8.25, -1.0, 1.0);
  // A least-squares fit to that curve, whose toe has the power 3 and whose shoulder 3.25.
  vec3 shown = vec3(0.320440);
  shown = ((shown * t + 0.004394) * t - 0.833270) * t + 0.227728;
  shown = ((shown * t + 0.920364) * t - 0.629424) * t - 0.799612;
  shown = ((shown * t + 0.605374) * t + 0.892085) * t + 0.291934;
  return clamp(OUTSET * shown, 0.0, 1.0);
}

// Keeps the strongest and the weakest channel of `toned`, and sets the third so that the hue is that of `original`.
vec3 withHueOf(vec3 original, vec3 toned) {
  float low = -largest(-original), range = largest(original) - low, tonedLow = -largest(-toned);
  return tonedLow + (largest(toned) - tonedLow) * (original - low) / max(range, 1e-6);
}
