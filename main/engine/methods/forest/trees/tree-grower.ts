import { times } from '../../../arrays.ts';
import { bitsAt, type Stream } from '../../../random.ts';
import { drawBootstrap, partition } from './entries.ts';
import { fetchRows, NearbyRows } from './nearby-rows.ts';
import { NodeClasses } from './node-classes.ts';
import { firstLane, isPure, pack, unpack } from './packed-splitter.ts';
import { SplitFinder } from './split-finder.ts';
import { type Layout, layoutByRow, layoutOf, type Table } from './table.ts';
import { ROOT, Tree } from './tree.ts';

/** Only the smaller child of a split goes a level deeper. */
const DEEPEST = 32;
/** So many rows stay in the cache while their subtree grows. */
const FEW_ROWS = 500;
/** A column is worth reading while a node's rows lie no farther apart in it than this, on average. */
const COLUMN_GAP = 128;
const LEFT = 1;
const RIGHT = 2;

/** Grows one tree after another. A node's rows are a range of `entries`, and its randomness comes from its path. */
export class TreeGrower {
  readonly #train: Table;
  readonly #labels: Uint8Array;
  readonly #classes: number;
  readonly #tree: Tree;
  readonly #finder: SplitFinder;
  readonly #classesAtDepth = times(DEEPEST, () => new NodeClasses());
  readonly #drawn: Int32Array;
  /** Two halves: a split moves a node's range to the same place in the other half. */
  readonly #entries: Int32Array;
  readonly #half: number;
  readonly #nearby: NearbyRows;
  readonly #byRow: Layout;
  readonly #byColumn: Layout;
  /** Set while entries point at the nearby copy. */
  #copy: Layout | null = null;
  /** Whether the rows of the subtree that is growing have been fetched. */
  #isFetched = false;

  constructor(train: Table, labels: Uint8Array, classes: number) {
    this.#train = train;
    this.#labels = labels;
    this.#classes = classes;
    this.#tree = new Tree(train.rows, classes);
    this.#drawn = new Int32Array(train.rows);
    this.#half = train.rows + 1;
    this.#entries = new Int32Array(2 * this.#half);
    this.#finder = new SplitFinder(this.#entries, train.lastBins);
    this.#nearby = new NearbyRows(train);
    this.#byRow = layoutByRow(train);
    this.#byColumn = layoutOf(train.byColumn, 1, train.rows);
  }

  /** The tree lasts until the next call. */
  grow(stream: Stream): Tree {
    const count = drawBootstrap(this.#labels, this.#train.originalOf, stream, this.#drawn, this.#entries);
    this.#classesAtDepth[0].fill(this.#entries, count, this.#classes);
    this.#tree.clear();
    this.#growWide(0, ROOT, 0, count, bitsAt(~stream, 0));
    return this.#tree;
  }

  /** Recurses into the smaller child and carries on with the larger, so that the stack stays shallow. */
  #growWide(depth: number, node: number, from: number, count: number, stream: Stream): void {
    const classes = this.#classesAtDepth[depth];
    const { best } = this.#finder;
    while (classes.count > 1) {
      if (count <= this.#nearby.capacity && this.#copy === null) {
        return this.#growNearby(depth, node, from, count, stream);
      }
      if (count <= FEW_ROWS && !this.#isFetched) return this.#growFetched(depth, node, from, count, stream);
      const packed = pack(classes);
      if (packed !== 0) return this.#growPacked(classes, packed, node, from, count, stream);
      if (!this.#finder.find(this.#layoutFor(count), classes, 0, from, count, stream)) {
        return this.#tree.setMixed(node, classes.labels, classes.weights.subarray(0, classes.count));
      }

      const left = this.#tree.setSplit(node, best.feature, best.threshold);
      const onLeft = this.#partition(from, count);
      from = this.#across(from);
      const child = this.#classesAtDepth[depth + 1];
      if (2 * onLeft < count) {
        classes.splitOff(child, this.#entries, from, from + onLeft);
        this.#growWide(depth + 1, left, from, onLeft, bitsAt(stream, LEFT));
        node = left + 1;
        from += onLeft;
        count -= onLeft;
        stream = bitsAt(stream, RIGHT);
      } else {
        classes.splitOff(child, this.#entries, from + onLeft, from + count);
        this.#growWide(depth + 1, left + 1, from + onLeft, count - onLeft, bitsAt(stream, RIGHT));
        node = left;
        count = onLeft;
        stream = bitsAt(stream, LEFT);
      }
    }
    this.#tree.setPure(node, classes.labels[0]);
  }

  #growNearby(depth: number, node: number, from: number, count: number, stream: Stream): void {
    this.#copy = this.#nearby.take(this.#entries, from, count);
    this.#growWide(depth, node, from, count, stream);
    this.#copy = null;
  }

  #growFetched(depth: number, node: number, from: number, count: number, stream: Stream): void {
    fetchRows(this.#layoutFor(count), this.#entries, from, from + count);
    this.#isFetched = true;
    this.#growWide(depth, node, from, count, stream);
    this.#isFetched = false;
  }

  /** For a node that is not pure. */
  #growPacked(lanes: NodeClasses, packed: number, node: number, from: number, count: number, stream: Stream): void {
    const tree = this.#tree;
    if (!this.#finder.find(this.#layoutFor(count), lanes, packed, from, count, stream)) {
      return tree.setMixed(node, lanes.labels, unpack(packed));
    }
    const { feature, threshold, packedLeft } = this.#finder.best;
    const packedRight = packed - packedLeft;
    const left = tree.setSplit(node, feature, threshold);
    const isLeftPure = isPure(packedLeft);
    const isRightPure = isPure(packedRight);
    const onLeft = isLeftPure && isRightPure ? 0 : this.#partition(from, count);
    from = this.#across(from);
    if (isLeftPure) tree.setPure(left, lanes.labels[firstLane(packedLeft)]);
    else this.#growPacked(lanes, packedLeft, left, from, onLeft, bitsAt(stream, LEFT));
    if (isRightPure) tree.setPure(left + 1, lanes.labels[firstLane(packedRight)]);
    else this.#growPacked(lanes, packedRight, left + 1, from + onLeft, count - onLeft, bitsAt(stream, RIGHT));
  }

  #across(at: number): number {
    return at < this.#half ? at + this.#half : at - this.#half;
  }

  /** Rows are the better read once a node's own fit in the cache, or it would use little of a column's cache lines. */
  #layoutFor(count: number): Layout {
    return this.#copy ?? (count > FEW_ROWS && count * COLUMN_GAP > this.#train.rows ? this.#byColumn : this.#byRow);
  }

  #partition(from: number, count: number): number {
    return partition(this.#entries, from, this.#across(from), count, this.#layoutFor(count), this.#finder.best);
  }
}
