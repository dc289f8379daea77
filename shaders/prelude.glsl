const float PI = 3.14159265359;
const float TAU = 6.28318530718;

float luma(vec3 colour) {
  return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

float largest(vec3 parts) {
  return max(parts.x, max(parts.y, parts.z));
}

// A colour as one number: how bright it looks over black.
float level(vec4 colour) {
  return luma(colour.rgb) * colour.a;
}

// Fields carry straight alpha, but colours only average correctly when weighted by it.
vec4 premultiply(vec4 colour) {
  return vec4(colour.rgb * colour.a, colour.a);
}

vec4 unpremultiply(vec4 colour) {
  bool shows = abs(colour.a) > 1e-6;
  return vec4(colour.rgb * (float(shows) / (shows ? colour.a : 1.0)), colour.a);
}

// What `premultiply(unpremultiply(colour))` gives.
vec4 withoutHiddenColour(vec4 colour) {
  return vec4(colour.rgb * float(abs(colour.a) > 1e-6), colour.a);
}

// The cosine and sine of an angle, which the shaders call a turn.
vec2 turnOf(float degrees) {
  return vec2(cos(radians(degrees)), sin(radians(degrees)));
}
