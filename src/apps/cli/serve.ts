// `fieldwork serve`: the editor and the bridge, on loopback, and whatever features run beside them.
import open from 'open';
import type { Service } from '../../core/host/feature';
import { withMediaFolder } from '../../core/host/media-folder';
import { folder, listen } from '../../core/host/server';
import { printable } from '../../core/host/terminal';
import { Refusal, messageOf } from '../../core/patch/refusal';
import { catalog } from '../catalog';
import { format } from '../format';
import { FEATURES, bridgeRoutes } from './features';
import { APP_FOLDER } from './folders';

export async function serve(options: { port: number; open: boolean; media?: string }): Promise<void> {
  const { port } = options;
  let app = folder(APP_FOLDER);
  const services: Service[] = [];
  // It is added last, since a room passes on to the whole network whatever it is given.
  const withFolder = await withMediaFolder(options.media, (...request) => app(...request));
  for (const feature of FEATURES) {
    const service = await feature.serve?.(options as never, { app, port, catalog, format });
    if (service) services.push(service);
    app = service?.handle ?? app;
  }
  const closeServices = (): Promise<unknown> => Promise.all(services.map((service) => service.close?.()));
  const routes = await bridgeRoutes(options).catch((error: unknown) =>
    closeServices().then(() => Promise.reject(error)),
  );
  const site = await listen(withFolder, port, {
    routes,
    upgrade: (...request) => services.some((service) => service.upgrade?.(...request)),
  }).catch(async (error: NodeJS.ErrnoException) => {
    await closeServices();
    throw new Refusal(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use. If Fieldwork is already running, open http://localhost:${port}/. Otherwise stop that program, or choose a --port: the browser keeps a separate library of patches for each.`
        : `Cannot listen on port ${port}: ${messageOf(error)}`,
    );
  });
  // Ctrl+C under npm arrives twice, and the second must not cut the blackout short. SIGHUP is a closed terminal.
  let stopping: Promise<void> | undefined;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(signal, () => void (stopping ??= stop([site, ...services])));
  console.log(`Fieldwork is at ${site.url} (Ctrl+C stops it)`);
  for (const { announcement } of [...services, ...routes]) if (announcement) console.log(announcement);
  // The address has been printed, so a machine without a desktop loses nothing.
  if (options.open) await open(site.url).catch(() => {});
}

/** Closes everything and exits, with status 1 if anything could not save its work. */
async function stop(running: readonly Pick<Service, 'close'>[]): Promise<void> {
  const outcomes = await Promise.allSettled(running.map((each) => each.close?.()));
  const faults = outcomes.filter((outcome) => outcome.status === 'rejected');
  for (const { reason } of faults) console.error(printable(messageOf(reason)));
  process.exit(faults.length > 0 ? 1 : 0);
}
