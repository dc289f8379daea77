// How large an artist's code may be, besides its length. docs/own-code.md states the same figures.

export const CODE_LIMITS = {
  inputs: 128,
  /** Depth of brackets, macros and calls. */
  nesting: 64,
  /** Tokens, once macros are expanded. */
  tokens: 200_000,
  /** Tokens with every call inlined, as drivers do. */
  inlinedTokens: 1_000_000,
  /** Iterations of all loops together, for one pixel. */
  iterations: 100_000,
  passes: 32,
  /** Inputs, files and targets that one ISF shader reads. Every device can bind this many. */
  images: 14,
  /** Total size of the textures that one ISF shader holds. */
  bytes: 2 * 1024 ** 3,
} as const;
