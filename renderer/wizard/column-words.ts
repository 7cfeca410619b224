import { plural } from '../../shared/findings/numbers.ts';
import type { ColumnPreview } from '../../shared/import/column-preview.ts';
import type { ColumnKind, DateOrder, DecimalMark } from '../../shared/import/column-choices.ts';
import { FRIENDSTER_COLUMNS, ORIENTATIONS } from '../../shared/orientation.ts';
import { someOf } from '../app/words.ts';
import type { Option } from '../design/select-field.tsx';

export const KIND_OPTIONS: Option<ColumnKind>[] = [
  { value: 'categorical', label: 'One class per person' },
  { value: 'multi-valued', label: 'Several values in a cell' },
  { value: 'numeric', label: 'A number' },
  { value: 'date', label: 'A date' },
];

export const DATE_ORDER_OPTIONS: Option<DateOrder>[] = [
  { value: 'day-first', label: 'Day first, as in 31/12' },
  { value: 'month-first', label: 'Month first, as in 12/31' },
];

export const DECIMAL_MARK_OPTIONS: Option<DecimalMark>[] = [
  { value: '.', label: 'Decimal point: 1.500 is one and a half' },
  { value: ',', label: 'Decimal comma: 1,500 is one and a half' },
];

const brief = (value: number): number => Number(value.toPrecision(7));

/** What a column holds once it is prepared. */
export function describeContent({ kind, storedAs, derived, classes, distinct, range }: ColumnPreview): string {
  if (classes.length > 0) {
    const total = Math.max(distinct, classes.length);
    const names = classes.map(({ value }) => (derived && ORIENTATIONS.get(value)?.words) || value);
    const size = kind === 'multi-valued' ? plural(total, 'value') : plural(total, 'class', 'classes');
    return `${size}: ${someOf(names, derived ? 3 : 6, total)}`;
  }
  if (range) {
    const what =
      kind !== 'date' ? 'Numbers' : storedAs === FRIENDSTER_COLUMNS.age ? 'Ages' : 'Whole years since the date,';
    return `${what} from ${brief(range.least)} to ${brief(range.most)}`;
  }
  return distinct === 0 ? 'Empty' : plural(distinct, 'value');
}
