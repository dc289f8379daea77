// How large an artist's code may be, besides its length. docs/own-code.md states the same figures.

export const CODE_LIMITS = {
  inputs: 128,
  /** Of brackets, macros and calls. */
  nesting: 64,
  /** Words and signs, once macros are expanded. */
  tokens: 200_000,
  /** The same with every call inlined, as drivers do. */
  inlinedTokens: 1_000_000,
  /** Turns of all its loops together, for one pixel. */
  turns: 100_000,
  passes: 32,
  /** Inputs, files and targets that one ISF shader reads. Every device can bind this many. */
  images: 14,
  /** Of all the pictures that one ISF shader holds. */
  bytes: 2 * 1024 ** 3,
} as const;
