// Writes a random network in a random combination of layouts, spellings and clutter.
import type { Files } from './files.ts';

type Rows = string[][];

class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed + 1, 0x9e37_79b1);
  }

  next() {
    let bits = (this.#state = (this.#state + 0x6d2b_79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }
  below = (limit: number) => Math.floor(this.next() * limit);
  chance = (share: number) => this.next() < share;
  pick = <T>(items: readonly T[]) => items[this.below(items.length)];
  shuffle = <T>(items: T[]) =>
    items
      .map((item) => ({ item, place: this.next() }))
      .toSorted((a, b) => a.place - b.place)
      .map(({ item }) => item);
}

const FIRST = ['Ada', 'Bram', 'Cleo', 'Dov', 'Edda', 'Finn', 'Gita', 'Hugo', 'Inès', 'Jo'];
const LAST = ['Marsh', 'Okoro', 'Pell', 'Quist', 'Rao', 'Sand', 'Tull', 'Voss', 'Wu', 'Yates'];
const nameOf = (at: number, between: string) => `${FIRST[at % 10]}${between}${LAST[Math.floor(at / 10)]}`;

/** How the people write an id, and how else a link may. */
const ID_STYLES: Record<string, [(at: number) => string, ...((id: string) => string)[]]> = {
  fromOne: [(at) => `${at + 1}`, (id) => `${id}.0`],
  fromZero: [(at) => `${at}`],
  sparse: [(at) => `${20_100 + 37 * at}`],
  long: [(at) => `14500000000000${String(at).padStart(5, '0')}`],
  names: [(at) => nameOf(at, ' '), (id) => id.toUpperCase(), (id) => id.normalize('NFD')],
  handles: [(at) => nameOf(at, ''), (id) => id.toLowerCase(), (id) => `@${id}`],
  addresses: [
    (at) => `${nameOf(at, '.').toLowerCase()}@example.org`,
    (id) => id.toUpperCase(),
    (id) => `Some One <${id}>`,
  ],
  phones: [
    (at) => `+44770090${1000 + at}`,
    (id) => id.replace(/(\d\d)(\d{4})/, '$1 $2 '),
    (id) => id.replace('+', '00'),
  ],
  hashes: [(at) => `a${(Math.imul(at + 1, 0x85eb_ca6b) >>> 0).toString(16)}f`, (id) => id.toUpperCase()],
};

interface Drawn {
  dice: Dice;
  ids: string[];
  links: [number, number][];
  groups: number[][];
  spell: (person: number) => string;
}

const friendsOf = ({ links }: Drawn, person: number, bothWays: boolean) =>
  links.flatMap(([a, b]) => (a === person ? b : bothWays && b === person ? a : []));

/** Columns that hold no people, though their numbers may be ids by chance. */
const EXTRAS: [string, (dice: Dice, row: number, people: number) => string][] = [
  ['weight', (dice) => `${1 + dice.below(9)}`],
  ['calls', (dice, _, people) => `${1 + dice.below(people - 1)}`],
  ['time', (_, row) => `${61_200 + 20 * row}`],
  ['nr', (_, row) => `${row + 1}`],
  ['origin', (dice) => dice.pick(['leak', 'registry', 'interview'])],
  ['seen', (dice) => `2020-0${1 + dice.below(9)}-1${dice.below(9)}`],
];

function withExtras({ dice, ids }: Drawn, [header, ...rows]: Rows, needsHeader: boolean): Rows {
  const extras = EXTRAS.filter(() => dice.chance(0.2));
  const all = [
    [...header, ...extras.map(([name]) => name)],
    ...rows.map((row, at) => [...row, ...extras.map(([, draw]) => draw(dice, at, ids.length))]),
  ];
  const order = dice.chance(0.5) ? [...all[0].keys()] : dice.shuffle([...all[0].keys()]);
  return all.map((row) => order.map((at) => row[at])).slice(needsHeader || dice.chance(0.7) ? 0 : 1);
}

function matrixOf({ dice, links, ids }: Drawn) {
  const [no, yes] = dice.pick([
    ['0', '1'],
    ['', 'x'],
    ['FALSE', 'TRUE'],
    ['0.0', '2.5'],
    ['NA', '3'],
  ]);
  const bothWays = dice.chance(0.5);
  const isLink = (a: number, b: number) =>
    links.some(([from, to]) => (from === a && to === b) || (bothWays && from === b && to === a));
  return ids.map((_, a) => ids.map((__, b) => (isLink(a, b) ? yes : no)));
}

const LAYOUTS: Record<string, (drawn: Drawn) => Rows> = {
  pairs(drawn) {
    const header = drawn.dice.pick([
      ['source', 'target'],
      ['From', 'To'],
      ['i', 'j'],
      ['wer', 'wen'],
      ['user_id', 'friend_id'],
    ]);
    return withExtras(drawn, [header, ...drawn.links.map((link) => link.map(drawn.spell))], false);
  },
  melted(drawn) {
    const weightOf = (a: number, b: number) =>
      friendsOf(drawn, a, true).includes(b) ? '1' : drawn.dice.pick(['0', '0', 'NA']);
    const rows = drawn.ids.flatMap((from, a) => drawn.ids.map((to, b) => [from, to, weightOf(a, b)]));
    return [
      drawn.dice.pick([
        ['Var1', 'Var2', 'value'],
        ['source', 'target', 'weight'],
        ['a', 'b', 'knows'],
      ]),
      ...rows,
    ];
  },
  lists(drawn) {
    const bothWays = drawn.dice.chance(0.5);
    const rows = drawn.ids.map((id, at) => [id, ...friendsOf(drawn, at, bothWays).map(drawn.spell)]);
    const width = Math.max(...rows.map(({ length }) => length));
    const padded = rows.map((row) => [...row, ...Array<string>(width - row.length).fill('')]);
    const stem = drawn.dice.pick(['friend', 'Nomination ', 'Q7_']);
    const header = padded[0].map((_, at) => (at === 0 ? 'id' : `${stem}${at}`));
    return drawn.dice.pick([() => rows, () => padded, () => withExtras(drawn, [header, ...padded], true)])();
  },
  cells(drawn) {
    const join = drawn.dice.pick<(ids: string[]) => string>([
      (ids) => ids.join('|'),
      (ids) => ids.join('; '),
      (ids) => ids.join(', '),
      (ids) => `[${ids.map((id) => `'${id}'`).join(', ')}]`,
    ]);
    const rows = drawn.ids.map((id, at) => [id, join(friendsOf(drawn, at, false).map(drawn.spell))]);
    return withExtras(
      drawn,
      [
        drawn.dice.pick([
          ['user_id', 'friends'],
          ['From', 'To'],
          ['wer', 'kennt'],
        ]),
        ...rows,
      ],
      true,
    );
  },
  matrix(drawn) {
    const { dice, ids } = drawn;
    const grid = matrixOf(drawn);
    const labelled = grid.map((row, at) => [ids[at], ...row]);
    const asR = (id: string) => id.replace(/^(?=\P{L})/u, 'X').replaceAll(/[^\p{L}\d]/gu, '.');
    return dice.pick([
      () => [['', ...ids], ...dice.shuffle(labelled)],
      () => [['', ...ids.map(asR)], ...labelled],
      () => [ids, ...labelled],
      () => [ids, ...grid],
      () => labelled,
      () => grid,
      () => [['Name', ...ids, 'Total'], ...labelled.map((row) => [...row, '4']), ['Total', ...ids.map(() => '4'), '9']],
    ])();
  },
  memberships(drawn) {
    const label = drawn.dice.pick([(at: number) => `${at + 1}`, (at: number) => `Club ${at}`]);
    const rows = drawn.groups.flatMap((members, at) => members.map((member) => [drawn.spell(member), label(at)]));
    return [
      drawn.dice.pick([
        ['person_id', 'group_id'],
        ['who', 'event'],
        ['wer', 'wo'],
      ]),
      ...drawn.dice.shuffle(rows),
    ];
  },
  attendance: ({ ids, groups, dice }) => [
    [dice.pick(['', 'name']), ...groups.map((_, at) => `E${at + 1}`)],
    ...ids.map((id, person) => [id, ...groups.map((members) => (members.includes(person) ? '1' : '0'))]),
  ],
};

function textOf(dice: Dice, rows: Rows, hasHeader: boolean): string {
  const separator = dice.pick([',', ';', '\t']);
  const above =
    hasHeader && dice.chance(0.25)
      ? dice.pick([[['Export of March']], [['Export', 'March 2024'], []], [['Export', 'Staff office']]])
      : [];
  const below = dice.chance(0.2)
    ? dice.pick([[[], ['Source: staff system, March 2024'], ['Confidential']], [['Note: two people left']]])
    : [];
  const quoted = (cell: string) => (cell.includes(separator) || cell.includes(' ') ? `"${cell}"` : cell);
  return [...above, ...rows, ...below].map((row) => row.map(quoted).join(separator)).join(dice.pick(['\n', '\r\n']));
}

export interface Written {
  files: Files;
  layout: string;
  /** Each person's class, and each link as "a-b" with a < b, people being numbered as their table lists them. */
  parties: string[];
  links: Set<string>;
}

export function writeNetwork(seed: number): Written {
  const dice = new Dice(seed);
  const people = [...Array(20 + dice.below(60)).keys()];
  const style = dice.pick(Object.keys(ID_STYLES));
  const [idOf, ...spellings] = ID_STYLES[style];
  const ids = people.map(idOf);
  const varies = spellings.length > 0 && dice.chance(0.5);
  const spell = (person: number) => (varies && dice.chance(0.3) ? dice.pick(spellings)(ids[person]) : ids[person]);

  const layout = dice.pick(['pairs', 'pairs', ...Object.keys(LAYOUTS)]);
  const groups = Array.from({ length: 6 + dice.below(6) }, () => dice.shuffle(people).slice(0, 3 + dice.below(8)));
  const drawLinks = () =>
    people.flatMap((a) => Array.from({ length: dice.below(6) }, () => [a, dice.below(people.length)]));
  const inGroups = () => groups.flatMap((members) => members.flatMap((a) => members.map((b) => [a, b])));
  const pairs = (layout === 'memberships' || layout === 'attendance' ? inGroups() : drawLinks()).filter(
    ([a, b]) => a !== b,
  );
  const keyOf = ([a, b]: number[]) => `${Math.min(a, b)}-${Math.max(a, b)}`;
  const links = [...new Map(pairs.map((pair) => [keyOf(pair), pair as [number, number]])).values()];
  const linkRows = LAYOUTS[layout]({ dice, ids, links: dice.chance(0.5) ? links : dice.shuffle(links), groups, spell });

  const parties = people.map(() => dice.pick(['Green', 'Blue', 'Red']));
  const columns = dice.shuffle([
    [dice.pick(['id', 'Kennung', 'name']), ...ids],
    ['party', ...parties],
    ...(dice.chance(0.3) ? [['age', ...people.map(() => `${18 + dice.below(50)}`)]] : []),
    ...(dice.chance(0.2) ? [['place', ...dice.shuffle(people).map((at) => `${at + 1}`)]] : []),
  ]);
  const peopleRows = columns[0].map((_, row) => columns.map((column) => column[row]));
  const hasHeader =
    /^[a-z]/i.test(linkRows[0][0]) && !ids.includes(linkRows[0][0]) && linkRows[0].every((cell) => !ids.includes(cell));
  const names = dice.pick([
    ['people.csv', 'links.csv'],
    ['a.csv', 'b.csv'],
  ]);
  const files = dice.shuffle([
    [names[0], textOf(dice, peopleRows, true)],
    [names[1], textOf(dice, linkRows, hasHeader)],
  ]);
  return { files: Object.fromEntries(files), layout: `${layout}, ${style}`, parties, links: new Set(links.map(keyOf)) };
}
