// How a surface gives back light.

// Schlick's approximation of the share that is mirrored, held back on a rough surface.
vec3 mirroredShare(vec3 headOn, float facing, float roughness) {
  float grazing = 1.0 - clamp(facing, 0.0, 1.0), squared = grazing * grazing;
  return headOn + (max(vec3(1.0 - roughness), headOn) - headOn) * squared * squared * grazing;
}

// The highlight of a distant light: the GGX distribution, with Kelemen's term for what the bumps hide.
float highlight(vec3 normal, vec3 toEye, vec3 toLamp, float roughness) {
  vec3 between = normalize(toEye + toLamp);
  float width = max(roughness * roughness, 0.02), aligned = max(dot(normal, between), 0.0);
  float spread = width / (aligned * aligned * (width * width - 1.0) + 1.0), edgeOn = dot(toLamp, between);
  return 0.25 * spread * spread / max(edgeOn * edgeOn, 0.1);
}
