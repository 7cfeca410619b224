import { ABSENT, CellMap } from './cell-map.ts';
import { EMPTY, type Cell, type Cells } from './cells.ts';

const NO_LINK =
  /^(?:[-+0.,]+(?:e[-+]?\d+)?|-9{2,4}|#?n\/?a|<na>|nan|null|none|\\n|f|false|falsch|faux|falso|no|nein|non|nee|não|n|–)$/i;
const LINK = /^(?:[-+]?[.,]?\d[\d.,]*(?:e[-+]?\d+)?|x|t|true|wahr|vrai|verdadero|yes|ja|oui|s[iíì]|sim|y|✓)$/i;

/** What the cells of a matrix, or of a column of weights, say of a link. */
export class Weights {
  readonly #cells: Cells;
  /** 1 or 0 for each text that was judged, since a few texts fill millions of cells. */
  readonly #denials = new CellMap();

  constructor(cells: Cells) {
    this.#cells = cells;
  }

  /** 0, NA, FALSE and their kin. An empty cell says nothing. */
  deniesLink(cell: Cell): boolean {
    if (cell >= EMPTY) return cell === 0;
    if (this.#denials.get(cell) === ABSENT) this.#denials.set(cell, Number(NO_LINK.test(this.#cells.text(cell))));
    return this.#denials.get(cell) === 1;
  }

  isWeight(cell: Cell): boolean {
    return cell >= EMPTY || this.deniesLink(cell) || LINK.test(this.#cells.text(cell));
  }

  /** Yes or no, rather than a number that might be an id. */
  isFlag(cell: Cell): boolean {
    return (
      cell === 1 || this.deniesLink(cell) || (cell < EMPTY && this.isWeight(cell) && !/\d/.test(this.#cells.text(cell)))
    );
  }
}
