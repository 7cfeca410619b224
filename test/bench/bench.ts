// `npm run bench -- [PART...]` prints the tables of docs/performance.md.
import { cpus, totalmem } from 'node:os';

const PARTS = {
  waits: () => import('./waits.ts').then((part) => part.waits()),
  trials: () => import('./waits.ts').then((part) => part.trials()),
  papers: () => import('./waits.ts').then((part) => part.papersStudy()),
  hubs: () => import('./shapes.ts').then((part) => part.hubs()),
  estimates: () => import('./estimates.ts').then((part) => part.estimates()),
  sample: () => import('./in-the-app.ts').then((part) => part.tryTheSample()),
  audits: () => import('./audits.ts').then((part) => part.everyday()),
  forest: () => import('./forest.ts').then((part) => part.forestAlone()),
  shapes: () => import('./shapes.ts').then((part) => part.shapes()),
  campuses: () => import('./shapes.ts').then((part) => part.largeCampuses()),
  formats: () => import('./formats.ts').then((part) => part.formats()),
  report: () => import('./report.ts').then((part) => part.report()),
  study: () => import('./in-the-app.ts').then((part) => part.study()),
  largest: () => import('./in-the-app.ts').then((part) => part.largest()),
  calibration: () => import('./calibration.ts').then((part) => part.calibration()),
  large: () => import('./audits.ts').then((part) => part.papersSize()),
};

const asked = process.argv.length > 2 ? process.argv.slice(2) : ['waits'];
const unknown = asked.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new Error(`There is no part "${unknown}". Choose from ${Object.keys(PARTS).join(', ')}.`);

console.log(
  `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
for (const name of asked) await PARTS[name]();
