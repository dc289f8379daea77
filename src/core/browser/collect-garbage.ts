// Forces regular garbage collection. Each frame leaves fences, timers and message events on the browser's own heaps, in
// the page and in its worker. Only a full collection frees those, and while the script's heap stays small, V8 lets some
// 70 MB gather before it runs one.

const COLLECT_MILLISECONDS = 20_000;

/** Does nothing unless the browser was started with `--expose-gc`, as it is by `fieldwork play`. */
export function collectGarbageRegularly(): void {
  const { gc } = globalThis as { gc?(): void };
  if (gc) setInterval(() => gc(), COLLECT_MILLISECONDS);
}
