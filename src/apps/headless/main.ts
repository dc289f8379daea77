// The page that the command line drives. It runs the editor's own scheduler.
import '@fontsource-variable/inter';
import { Refusal } from '../../core/patch/refusal';
import type { PageCalls, Page } from './job';
import { play, report, stop } from './play';
import { render } from './render';

const page = window as unknown as Page;
const calls: PageCalls = { render: (job) => render(job, page), play, report, stop };

page.call = (name, argument) =>
  calls[name](argument as never).then(
    (result) => ({ result }),
    (error: unknown) => (error instanceof Refusal ? { refusal: error.message } : Promise.reject(error)),
  );
