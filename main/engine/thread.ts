import { serveKernels } from './parallel/pool.ts';
// Each experiment and method defines its kernels as it loads.
import './run.ts';

serveKernels();
