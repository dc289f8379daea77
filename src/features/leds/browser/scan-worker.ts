// Reads recordings and solves views, away from the show.
import { expose } from 'comlink';
import { Refusal } from '../../../core/patch/refusal';
import { findLeds } from '../scan/detect';
import { solveScan } from '../scan/solve';

/** A refusal crosses to the page as its message, since its class would not. */
function orMessage<Given extends unknown[], Result>(
  work: (...given: Given) => Result,
): (...given: Given) => Result | string {
  return (...given) => {
    try {
      return work(...given);
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    }
  };
}

const calls = { findLeds: orMessage(findLeds), solveScan: orMessage(solveScan) };
export type ScanCalls = typeof calls;

expose(calls);
