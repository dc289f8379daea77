// Moves a vertex before three.js transforms it: raised by a surface's heights, then placed at its instance's point.
varying vec2 sceneUv;
varying vec3 sceneEye;
vec3 scenePosition, sceneNormal;

#ifdef RELIEF
uniform highp sampler2D heights;

float heightAt(ivec2 cell) {
  return texelFetch(heights, clamp(cell, ivec2(0), textureSize(heights, 0) - 1), 0).r;
}
#endif

#ifdef AT_POINTS
uniform highp usampler2D places[3];
uniform int placesShift;
uniform mat4 atPoint;
uniform mat3 atPointNormal;
varying vec4 sceneTint;
#endif

void placeVertex() {
  sceneUv = uv;
  scenePosition = position;
  sceneNormal = normal;
#ifdef RELIEF
  float cells = float(textureSize(heights, 0).x - 1);
  ivec2 cell = ivec2(uv * cells + 0.5), across = ivec2(1, 0);
  scenePosition.y = heightAt(cell);
  float east = heightAt(cell + across) - heightAt(cell - across);
  float north = heightAt(cell + across.yx) - heightAt(cell - across.yx);
  sceneNormal = vec3(-east, 2.0 / cells, north);
#endif
#ifdef AT_POINTS
  Point point = readPoint(places[0], places[1], places[2], placesShift, gl_InstanceID);
  vec3 back = length(point.velocity) > 1e-6 ? -normalize(point.velocity) : vec3(0.0, 0.0, 1.0);
  vec3 right = length(back.xz) > 1e-4 ? normalize(vec3(back.z, 0.0, -back.x)) : vec3(1.0, 0.0, 0.0);
  mat3 turn = mat3(right, cross(back, right), back);
  float size = point.life > 0.0 ? point.size : 0.0;
  scenePosition = point.position + size * (turn * (atPoint * vec4(scenePosition, 1.0)).xyz);
  sceneNormal = turn * (atPointNormal * sceneNormal);
  sceneTint = max(point.colour, 0.0);
#endif
#ifdef USE_INSTANCING
  sceneEye = (instanceMatrix * vec4(scenePosition, 1.0)).xyz - cameraPosition;
#else
  sceneEye = (modelMatrix * vec4(scenePosition, 1.0)).xyz - cameraPosition;
#endif
}
