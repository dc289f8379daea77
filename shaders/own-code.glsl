// Converts whatever an artist's function gives into a colour.
vec4 colourOf(vec4 value) { return value; }
vec4 colourOf(vec3 value) { return vec4(value, 1.0); }
vec4 colourOf(vec2 value) { return vec4(value, 0.0, 1.0); }
vec4 colourOf(float value) { return vec4(vec3(value), 1.0); }
vec4 colourOf(int value) { return colourOf(float(value)); }
vec4 colourOf(bool value) { return colourOf(float(value)); }
