// `fieldwork nodes`: lists every node's header.
import { catalog } from '../catalog';

export function listNodes({ json }: { json?: boolean }): void {
  const headers = [...catalog].map(([type, { doc, inputs, outputs }]) => ({ type, doc, inputs, outputs }));
  const width = Math.max(...headers.map(({ type }) => type.length));
  console.log(
    json
      ? JSON.stringify(headers, null, 2)
      : headers.map(({ type, doc }) => `${type.padEnd(width)}  ${doc}`).join('\n'),
  );
}
