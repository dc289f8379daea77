// A node whose header depends on its own text.
import type { Definition } from './definition';

type Params = Readonly<Record<string, unknown>> | undefined;

/** Equal keys give the same object, for as long as anything holds it. */
export function specialised(
  keyOf: (params: Params) => string,
  define: (key: string, params: Params) => Definition,
): Definition {
  const cache = new Map<string, WeakRef<Definition>>();
  const cleanup = new FinalizationRegistry<string>((key) => cache.get(key)?.deref() ?? cache.delete(key));
  const specialise = (params: Params): Definition => {
    const key = keyOf(params);
    let definition = cache.get(key)?.deref();
    if (!definition) {
      definition = { ...define(key, params), specialise };
      cache.set(key, new WeakRef(definition));
      cleanup.register(definition, key);
    }
    return definition;
  };
  return specialise({});
}
