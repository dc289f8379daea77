// Reads the first message on a socket, which says what the page wants.
import * as v from 'valibot';
import { addressFault } from '../../../core/address';
import { Refusal } from '../../../core/patch/refusal';
import { streamFault } from '../check-stream';
import { BRIDGED, type BridgeQuery } from '../stream';
import type { BridgedStream } from './output';

/** Room for some 50,000 spans. */
const MOST_REQUEST_BYTES = 1_000_000;

const StreamRequest = v.object({
  protocol: v.picklist(BRIDGED),
  host: v.string(),
  port: v.number(),
  channels: v.picklist([1, 3, 4]),
  bytes: v.number(),
  spans: v.array(v.strictTuple([v.number(), v.number()])),
  universe: v.number(),
  perUniverse: v.picklist([510, 512]),
  sync: v.boolean(),
  priority: v.number(),
  channel: v.number(),
  baud: v.number(),
  columns: v.number(),
  dark: v.optional(v.array(v.strictTuple([v.number(), v.number()]))),
  network: v.optional(v.string()),
  browser: v.optional(v.string()),
});
const QUERIES = [
  v.object({ discover: v.string(), port: v.number(), network: v.optional(v.string()) }),
  v.object({ networks: v.literal(true) }),
  v.object({ wled: v.string(), port: v.number() }),
] as const;
const Request = v.pipe(v.string(), v.parseJson(), v.union([StreamRequest, ...QUERIES]));

function faultOf(request: v.InferOutput<typeof Request>): string | undefined {
  if ('discover' in request) return addressFault(request.discover, request.port);
  if ('wled' in request) return addressFault(request.wled, request.port);
  if ('networks' in request) return undefined;
  return streamFault(request);
}

/** Returns undefined if the message is not about LEDs. Throws a `Refusal` if it cannot be carried out. */
export function readRequest(message: Buffer): BridgedStream | BridgeQuery | undefined {
  if (message.length > MOST_REQUEST_BYTES)
    throw new Refusal('This output has more strips than the bridge takes. Share them between several outputs.');
  const { success, output: request } = v.safeParse(Request, message.toString(), { abortEarly: true });
  if (!success) return undefined;
  const fault = faultOf(request);
  if (fault) throw new Refusal(fault);
  return request;
}
