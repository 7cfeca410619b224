/** Scores this close are tied, however they were rounded, and the first stays. */
const TIE = 1e-9;

/**
 * The best split found so far in a node. Gini impurity falls most where the sum over both sides of
 * (squared class weights / the side's weight) is highest, so that sum is the score.
 */
export class Split {
  toBeat = TIE;
  /** Negative until a split is found. */
  feature = -1;
  /** The last bin that training rows occupy on the left, and the first on the right. */
  lastLeft = 0;
  firstRight = 0;
  /** The class weights on the left, where the packed splitter found the split. */
  packedLeft = 0;

  reset(): void {
    this.toBeat = TIE;
    this.feature = -1;
  }

  accept(score: number, feature: number, lastLeft: number): void {
    this.toBeat = score + TIE;
    this.feature = feature;
    this.lastLeft = lastLeft;
  }

  /** Test rows in the bins between the sides go to the nearer one. */
  get threshold(): number {
    return (this.lastLeft + this.firstRight - 1) >> 1;
  }
}
