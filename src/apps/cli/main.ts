// The command line. Exit status is 0 on success, 1 for bad input and 2 for bad usage.
import { Command, CommanderError, InvalidArgumentError } from 'commander';
import { Option } from 'commander';
import { description, version } from '../../../package.json';
import { portNumber, whole } from '../../core/host/arguments';
import type { ParamOverride } from '../../core/host/settings';
import { printable } from '../../core/host/terminal';
import { parseNumber } from '../../core/node/params';
import { LIMITS } from '../../core/patch/limits';
import { Refusal } from '../../core/patch/refusal';
import type { Pair } from '../../core/patch/schema';
import { LOOP_SECONDS } from '../../core/patch/sections';
import { FRAME_RATES, MOST_FRAMES, containerOf } from '../../features/record/video-format';
import { parseTime } from '../../features/timeline/time-text';
import { FEATURES } from './features';
import { listNodes } from './nodes';
import { findPatch } from './patches';

function parseSize(text: string): Pair {
  const [, width, height] = /^(\d+)[x×](\d+)$/i.exec(text) ?? [];
  if (!width || !height) throw new InvalidArgumentError('Give a width and a height, such as 1920x1080.');
  const side = whole(1, LIMITS.stageSide);
  return [side(width), side(height)];
}

function parseOutputPath(path: string): string {
  if (/\.png$/i.test(path) || containerOf(path)) return path;
  throw new InvalidArgumentError('Name a .png, .mp4, .webm, .gif or .zip file.');
}

function parseLoop(text: string): number {
  const seconds = parseNumber(text) ?? 0;
  const { min, max } = LOOP_SECONDS;
  if (seconds >= min && seconds <= max) return seconds;
  throw new InvalidArgumentError(`Give a number of seconds from ${min} to ${max}.`);
}

function parseFrameRate(text: string): number {
  const fps = parseNumber(text) ?? 0;
  const { min, max } = FRAME_RATES;
  if (fps >= min && fps <= max) return fps;
  throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
}

function parseOverride(text: string, earlier: ParamOverride[] = []): ParamOverride[] {
  const [, node, param, value] = /^([^.]+)\.([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!node || !param || value === undefined) throw new InvalidArgumentError('Write it as id.param=value.');
  return [...earlier, { node, param, value }];
}

function parseSeconds(text: string): number {
  const seconds = parseNumber(text) ?? 0;
  if (seconds > 0) return seconds;
  throw new InvalidArgumentError('Give a number of seconds above 0.');
}

function parseMoment(text: string): number {
  const seconds = parseTime(text);
  if (seconds !== undefined) return seconds;
  throw new InvalidArgumentError('Give a time of up to 24 hours, such as 90, 1:30 or 1:02:30.5.');
}

const PATCH_HELP = 'a patch file, the name of an example, or a shader, clip or model to show by itself';

const program = new Command('fieldwork').description(description).version(version).exitOverride();

const serve = program
  .command('serve', { isDefault: true })
  .description('serve the editor on this machine')
  .option('--port <port>', 'the browser keeps a separate library of patches for each port', portNumber, 7470)
  .option('--no-open', 'do not open a browser')
  .allowExcessArguments()
  .action(async (options, command: Command) => {
    if (command.args.length > 0) program.error(`error: unknown command '${command.args[0]}' (try fieldwork --help)`);
    await (await import('./serve')).serve(options);
  });

program.command('nodes').description('list every node').option('--json', 'print the headers as JSON').action(listNodes);

program
  .command('check')
  .description('list a patch’s passes, and the faults that rendering it would report')
  .argument('<patch>', PATCH_HELP, findPatch)
  .option('--json', 'print JSON')
  .action(async (path, options) => (await import('./check')).check(path, options));

program
  .command('render')
  .description('render a patch without a window')
  .argument('<patch>', PATCH_HELP, findPatch)
  .option(
    '--out <file>',
    'an .mp4, .webm or .gif; a .png for the last frame; name%04d.png or a .zip for all',
    parseOutputPath,
  )
  .option(
    '--frames <count>',
    'how many frames to run (default: the timeline or one loop, and 1 for a .png)',
    whole(1, MOST_FRAMES),
  )
  .option('--from <time>', 'where to begin, in seconds or as m:ss; what comes before is run unseen', parseMoment)
  .addOption(new Option('--to <time>', 'where to end').argParser(parseMoment).conflicts('frames'))
  .option(
    '--watch <id.output>',
    'prints a value for each frame, as JSON; may be given many times',
    (wire, earlier: string[] = []) => [...earlier, wire],
  )
  .option('--midi <file>', 'plays a MIDI file into the patch')
  .option(
    '--fps <rate>',
    `frames a second (default: ${FRAME_RATES.usual}, and ${FRAME_RATES.gif} for a GIF)`,
    parseFrameRate,
  )
  .option('--loop <seconds>', 'replaces the length of the patch’s loop', parseLoop)
  .option('--alpha', 'keeps what is clear, in PNGs or a .webm')
  .option('--no-sound', 'leave the sound files of the patch out of a video')
  .addOption(
    new Option('--screen <name>', 'which of the patch’s screens to render (default: the first)').conflicts('venue'),
  )
  .addOption(new Option('--venue <file>', 'renders what a projector of this venue would show').conflicts('alpha'))
  .option('--display <name>', 'which display of the venue, if it has several')
  .option('--size <WxH>', 'replaces the size of the stage', parseSize)
  .option('--seed <seed>', 'the seed of everything random', whole(0, Number.MAX_SAFE_INTEGER), 0)
  .option('--camera <file>', 'a video, a picture or a folder of numbered pictures that every camera node sees')
  .option('--set <id.param=value>', 'replaces a parameter; may be given many times', parseOverride)
  .action(async (path, options, command: Command) => {
    if (options.out === undefined && !options.watch) command.error('error: give --out <file>, or --watch <id.output>');
    if (options.display !== undefined && options.venue === undefined)
      command.error('error: --display needs --venue <file>');
    if (options.to <= (options.from ?? 0)) command.error('error: --to must be later than --from');
    await (await import('./render')).render(path, options);
  });

const play = program
  .command('play')
  .description('run a patch in real time without a window, and send its LEDs')
  .argument('<patch>', PATCH_HELP, findPatch);

for (const command of program.commands.filter((each) => each.name() !== 'nodes'))
  command.option('--media <folder>', 'a folder of clips, pictures and sounds that patches play without copying them');

// The features' options, such as where to send, come first in the help.
for (const feature of FEATURES)
  feature.extend?.({ program, serve, play }, async () => (await import('../file-kinds')).fileKinds);

play
  .option('--camera [name|file]', 'use a camera: the usual one, one whose name contains this, or a video or image')
  .option('--audio [name]', 'use a sound input: the usual one, or one whose name contains this')
  .option('--from-top', 'start from the top, instead of resuming at the last cue and time')
  .option('--seconds <seconds>', 'stop after this long', parseSeconds)
  .option('--seed <seed>', 'the seed of everything random', whole(0, Number.MAX_SAFE_INTEGER), 0)
  .option('--set <id.param=value>', 'replaces a parameter; may be given many times', parseOverride)
  .action(async (path, options) => (await import('./play')).play(path, options));

// A reader that has seen enough, such as `head`, is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else if (error instanceof Refusal) {
    console.error(printable(error.message));
    process.exitCode = 1;
  } else throw error;
}
