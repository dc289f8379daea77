// The content security policy: no eval, no inline script, and nothing from another origin.
// Each page holds it in a <meta> tag. Workers obey only a header, which our servers send with every file.

export const POLICY = [
  "default-src 'self'",
  // The physics engine is WebAssembly. This lets no JavaScript be evaluated.
  "script-src 'self' 'wasm-unsafe-eval'",
  // WLED takes frames over a WebSocket, at an address that the user has armed. So does a Yjs server that they join.
  "connect-src 'self' blob: ws: wss:",
  "img-src 'self' blob: data:",
  "media-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');
