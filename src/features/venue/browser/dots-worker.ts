// Searches a recording for its dots, while the next display's patterns are already running.
import { expose } from 'comlink';
import { findDots } from '../alignment/find-dots';

expose(findDots);
