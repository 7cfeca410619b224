import { EMPTY, type Cell } from '../../store/cells.ts';
import { IntList } from '../../store/int-list.ts';
import type { RowSink } from '../delimited/tokeniser.ts';

/** The filled cells of a sheet. Its rows can be handed on only once its width is known. */
export class Sheet {
  width = 0;
  /** Row, column and cell, for one cell after another. */
  readonly #filled = new IntList();

  get size(): number {
    return this.#filled.length / 3;
  }

  set(row: number, column: number, cell: Cell): void {
    if (cell === EMPTY) return;
    this.width = Math.max(this.width, column + 1);
    this.#filled.push(row);
    this.#filled.push(column);
    this.#filled.push(cell);
  }

  pourInto(sink: RowSink): void {
    const filled = this.#filled.view();
    const cells = Array<Cell>(this.width);
    for (let at = 0; at < filled.length;) {
      const row = filled[at];
      cells.fill(EMPTY);
      for (; at < filled.length && filled[at] === row; at += 3) cells[filled[at + 1]] = filled[at + 2];
      sink.add(cells, cells.length, row);
    }
  }
}
