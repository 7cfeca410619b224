export interface Progress {
  /** What is being done, in words for the user. */
  step: string;
  /** From 0 to 1, over the whole job. */
  fraction: number;
  /** In a run: the finished units that it has yet to skip. While this falls, `fraction` rises with no work done. */
  toSkip?: number;
}
