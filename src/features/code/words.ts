// The words of GLSL ES 3.00, which an artist's code keeps as they are. Every other name gets its node's prefix.

export const TYPE = /^(void|bool|u?int|float|[biu]?vec[234]|mat[234](x[234])?|sampler2D(Array)?)$/;

export const KEYWORD =
  /^(const|in|out|inout|struct|if|else|for|while|do|switch|case|default|break|continue|return|true|false)$/;

export const BUILT_IN = new RegExp(
  `^(${[
    'radians|degrees|a?(sin|cos|tan)h?|pow|(exp|log)2?|(inverse)?sqrt|abs|sign|floor|trunc|round(Even)?|ceil|fract',
    'modf?|min|max|clamp|mix|(smooth)?step|isnan|isinf|floatBitsTo(Int|Uint)|u?intBitsToFloat',
    '(un)?pack(Snorm|Unorm|Half)2x16|length|distance|dot|cross|normalize|faceforward|reflect|refract',
    'matrixCompMult|outerProduct|transpose|determinant|inverse|(less|greater)Than(Equal)?|equal|notEqual|any|all|not',
    'textureSize|texture(Proj)?(Lod|Grad)?(Offset)?|texelFetch(Offset)?|dFd[xy]|fwidth',
  ].join('|')})$`,
);

/** What may stand before the type of a global. */
export const QUALIFIER = /^(const|uniform|attribute|varying|in|out|flat|smooth|centroid|invariant|noperspective)$/;
