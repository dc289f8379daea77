// The remote on the command line.
import { portNumber } from '../../../core/host/arguments';
import type { HostFeature } from '../../../core/host/feature';
import type { RemoteOptions } from './server';

export const remoteHost: HostFeature<RemoteOptions & { remote?: boolean }> = {
  extend({ program, serve, play }) {
    for (const command of [serve, play]) {
      command
        .option('--remote', 'also serve the controls and a health page to a phone, and print their link')
        .option('--remote-port <port>', 'the port of the remote; by default 7472, or if that is taken, any', portNumber)
        .hook('preAction', () => {
          if (!command.opts().remote && command.opts().remotePort !== undefined)
            program.error('error: --remote-port needs --remote');
        });
    }
    play.option('--host <address>', 'the interface on which the remote is served').hook('preAction', () => {
      if (!play.opts().remote && play.opts().host !== undefined) program.error('error: --host needs --remote');
    });
  },
  route: async (options, app) => (options.remote ? (await import('./server')).openRemote(options, app) : undefined),
  async serve({ remote }, { app }) {
    if (!remote) return undefined;
    return {
      handle: (request, response) =>
        request.url === '/remote.json' ? void response.end('true') : app(request, response),
    };
  },
};
