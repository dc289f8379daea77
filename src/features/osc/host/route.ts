// OSC's route on the bridge: a socket either listens on one port, or sends to one destination.
import * as v from 'valibot';
import { addressFault } from '../../../core/address';
import type { BridgeRoute } from '../../../core/host/bridge';
import { Refusal } from '../../../core/patch/refusal';
import { OscRequest } from '../message';
import { receiveOsc } from './osc-in';
import { sendOsc } from './osc-out';

const Request = v.pipe(v.string(), v.parseJson(), OscRequest);

/** `host` is the interface on which it listens. */
export function oscRoute(host: string): BridgeRoute {
  return {
    take(socket, message) {
      const { success, output: request } = v.safeParse(Request, message.toString());
      if (!success) return false;
      const fault = addressFault(request.osc === 'out' ? request.host : 'localhost', request.port);
      if (fault) throw new Refusal(fault);
      void (request.osc === 'in'
        ? receiveOsc(socket, host, request.port)
        : sendOsc(socket, request.host, request.port, request.browser));
      return true;
    },
  };
}
