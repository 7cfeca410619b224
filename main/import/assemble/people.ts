import type { InputError } from '../../../shared/input-error.ts';
import { isAskedFor } from '../columns/profile-column.ts';
import type { Profile } from '../columns/profile.ts';
import { classKey } from '../columns/spelling.ts';
import type { Reading } from '../readers/reading.ts';
import { dataColumns } from '../recognise/columns.ts';
import type { PeoplePlan } from '../recognise/id-column.ts';
import { nameKey } from '../recognise/names.ts';
import type { Plan } from '../recognise/plan.ts';
import { ABSENT } from '../store/cell-map.ts';
import { EMPTY, type Cells } from '../store/cells.ts';
import { allocateInts } from '../store/memory.ts';
import type { Table, TableColumn } from '../store/table.ts';
import { Register } from './register.ts';

/** A column with a cell for each listed person. */
export interface Field {
  name: string;
  cells: Int32Array;
  /** The first table that has it. */
  table: Table;
  /** An id or a contact key, which is never stored. */
  isKey: boolean;
  /** Its texts were too many to hold. */
  givenUp: boolean;
  /** The first row that gives a person a second value. It stops the import only if the column is used. */
  disagreement?: InputError;
}

export interface People {
  /** The links go on to add the people whom no table lists. */
  register: Register;
  listed: number;
  fields: Field[];
}

/** Each row's person, or ABSENT. */
function numberRows({ table, id }: PeoplePlan, plan: Plan, register: Register): Int32Array {
  const persons = allocateInts(table.rows);
  const known = register.size;
  const seenHere = new Uint8Array(known);
  const ids = id.cells.items;
  for (let row = 0; row < table.rows; row++) {
    const cell = plan.spellings.idOf(ids[row]);
    const person = register.numberOf(cell);
    if (cell === EMPTY) table.count('no-id', row);
    else if (person >= known || (person !== ABSENT && seenHere[person] === 1)) table.count('repeated', row);
    else if (person !== ABSENT) seenHere[person] = 1;
    persons[row] = person === ABSENT && cell !== EMPTY ? register.add(cell, table, row) : person;
  }
  return persons;
}

function fill(field: Field, table: Table, column: TableColumn, persons: Int32Array, cells: Cells): void {
  const into = field.cells;
  const from = column.cells.items;
  for (let row = 0; row < persons.length; row++) {
    const person = persons[row];
    if (person === ABSENT || from[row] === EMPTY) continue;
    if (into[person] === EMPTY) into[person] = from[row];
    else if (
      !field.disagreement &&
      into[person] !== from[row] &&
      classKey(cells.text(into[person])) !== classKey(cells.text(from[row]))
    ) {
      const first = persons.indexOf(person);
      const other = first < row ? `on line ${table.lineOf(first)}` : `in ${field.table.name}`;
      field.disagreement = table.faultAt(
        row,
        `this id is also ${other}, with another "${column.name}". Keep one row for each person.`,
      );
    }
  }
}

/** Joins the tables of people by id. A person may be listed again, as long as no value that is used disagrees. */
export function gatherPeople(plan: Plan, { cells, recipe }: Reading): People {
  const isContactKey = (name: string): boolean => plan.links.some(({ contactKey }) => contactKey === name);
  const rowsOf = (plans: { table: Table }[]): number => plans.reduce((sum, { table }) => sum + table.rows, 0);
  const register = new Register(plan.spellings, Math.max(rowsOf(plan.people), rowsOf(plan.links) / 4));
  const numbered = plan.people.map((people) => numberRows(people, plan, register));
  const listed = register.size;

  const fields = new Map<string, Field>();
  for (const [at, { table, id }] of plan.people.entries()) {
    for (const column of new Set([id, ...dataColumns(table)])) {
      const { name, givenUp } = column;
      const field = fields.get(nameKey(name)) ?? {
        name,
        cells: column === id ? register.ids.view() : allocateInts(listed).fill(EMPTY),
        table,
        isKey: column === id || isContactKey(name) || (column.holdsIds && !isAskedFor(recipe, name)),
        givenUp,
      };
      fields.set(nameKey(name), field);
      field.givenUp ||= givenUp;
      const holdsIds = field.isKey && !isContactKey(name);
      if (column !== id && !holdsIds && !givenUp) fill(field, table, column, numbered[at], cells);
    }
  }
  return { register, listed, fields: [...fields.values()] };
}

export function refuseDisagreement(
  { fields }: People,
  { columns }: Profile,
  joinOrder: Field | null,
  notes: string[],
): void {
  for (const field of fields) {
    if (!field.disagreement) continue;
    const isKept = columns.some(({ preview }) => preview.name === field.name && preview.kept);
    if (isKept || field.isKey || field === joinOrder) throw field.disagreement;
    notes.push(`Rows with the same id differ in "${field.name}", which is not stored. They were taken as one person.`);
  }
}
