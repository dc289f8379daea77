// The error for bad input, as opposed to a fault of ours.

/** Its message is written for the user, and is shown without a stack. */
export class Refusal extends Error {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function missingAsset(name: string): Error {
  return new Error(`The file "${name}" did not come with this patch. Choose it again.`);
}
