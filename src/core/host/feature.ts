// What a feature's `host/index.ts` gives to the command line.
import type { RequestListener } from 'node:http';
import type { Command } from 'commander';
import type { FileKind } from '../files/kind';
import type { Catalog } from '../node/definition';
import type { Devices } from '../node/devices';
import type { PatchFormat } from '../patch/sections';
import type { BridgeRoute } from './bridge';
import type { ListenOptions } from './server';

/** What runs beside the editor under `fieldwork serve`. */
export interface Service {
  /** Printed once the editor is being served. */
  announcement?: string;
  /** Answers the editor's requests, in place of `app`. */
  handle?: RequestListener;
  upgrade?: ListenOptions['upgrade'];
  close?(): Promise<unknown>;
}

/**
 * `Options` are the options that the feature adds to commands. Each hook imports its code when it is called, so that
 * other commands start quickly.
 */
export interface HostFeature<Options = never> {
  /** Adds subcommands to the program, and options to the commands that run a patch live. */
  extend?(
    commands: { program: Command; serve: Command; play: Command },
    fileKinds: () => Promise<readonly FileKind[]>,
  ): void;
  /** Devices for `fieldwork check`, which send nothing, and find the faults that the real ones would. */
  checkingDevices?(): Promise<Partial<Devices>>;
  /** `app` serves the built app. */
  route?(options: Options, app: RequestListener): Promise<BridgeRoute | undefined>;
  serve?(
    options: Options,
    site: { app: RequestListener; port: number; catalog: Catalog; format: PatchFormat },
  ): Promise<Service | undefined>;
}
