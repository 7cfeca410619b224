import { describe, expect, it } from 'vitest';
import { describeLedger } from '../../shared/import/ledger.ts';
import type { Recipe } from '../../shared/import/recipe.ts';
import { importFiles, inspect, linksOf, valuesOf, zipOf, type Files } from './files.ts';

const upTo = (count: number) => [...Array(count).keys()];
const table = (header: string, rows: unknown[][]) => [header, ...rows.map((row) => row.join())].join('\n').trim();

const EVERYONE = upTo(30);
const LINKS = EVERYONE.flatMap((a) => [1, 7].map((step) => [a, (a + step) % 30]));
const TRUTH = new Set(LINKS.map(([a, b]) => `${Math.min(a, b)}-${Math.max(a, b)}`));
const friendsOf = (person: number) => LINKS.flatMap(([a, b]) => (a === person ? b : []));

const numberOf = (person: number) => person + 1;
const nameOf = (person: number) =>
  ['Ada', 'Bo', 'Cy', 'Di', 'Ed'][person % 5] + ['Lee', 'Kim', 'Rao', 'Wu', 'Fox', 'Ng'][person % 6];
const phoneOf = (person: number) => `+12025550${100 + person}`;
const partyOf = (person: number) => ['Green', 'Blue', 'Red'][person % 3];

type Spell = (person: number) => unknown;
const people = (id: Spell = numberOf, more = '', cell?: Spell) =>
  table(
    `id,party${more}`,
    EVERYONE.map((at) => [id(at), partyOf(at), ...(cell ? [cell(at)] : [])]),
  );
const links = (id: Spell = numberOf) =>
  table(
    'source,target',
    LINKS.map((link) => link.map(id)),
  );

async function expectTruth(files: Files, recipe: Recipe = {}) {
  const imported = await importFiles(files, recipe);
  expect(new Set(linksOf(imported.network))).toEqual(TRUTH);
  expect(valuesOf(imported.network, 'party')).toEqual(EVERYONE.map(partyOf));
  expect((await importFiles(files, imported.recipe)).network).toEqual(imported.network);
  return imported;
}

/** Expects a question, and that the answer at `at` gives the true network. */
async function expectAsked(files: Files, message: RegExp, at = 0) {
  await expect(importFiles(files)).rejects.toThrow(message);
  const { readingQuestion, problem } = await inspect(files);
  expect(problem).toBe(readingQuestion!.text);
  await expectTruth(files, readingQuestion!.answers[at].choices);
}

describe('friends as people write them down', () => {
  const eachPerson = (header: string, row: (name: string, friends: string[]) => string) =>
    [header, ...EVERYONE.map((at) => row(nameOf(at), friendsOf(at).map(nameOf)))].join('\n').trim();

  it.each([
    ['under any name for their owner', eachPerson('Who are you?,Friend 1,Friend 2', (name, all) => `${name},${all}`)],
    ['after a colon', eachPerson('', (name, all) => `${name}: ${all.join(', ')}`)],
    ['after a colon, with spaces', eachPerson('', (name, all) => `${name}: ${all.join(' ')}`)],
    ['joined by a word', eachPerson('id,friends', (name, all) => `${name},${all.join(' and ')}`)],
    [
      'with mixed separators',
      eachPerson('id,friends', (name, all) => `${name},"${all.join(name.startsWith('Bo') ? '; ' : ', ')}"`),
    ],
  ])('are read %s', (_, b) => expectTruth({ a: people(nameOf), b }));

  it('are found beside the traits, with no column named like an id', () =>
    expectTruth({
      a: table(
        'who,party,friend1,friend2,friend3',
        EVERYONE.map((at) => [nameOf(at), partyOf(at), ...friendsOf(at).map(nameOf), '']),
      ),
    }));

  it('are asked about where merged cells leave their owner blank', () =>
    expectAsked(
      { a: people(nameOf), b: eachPerson('person,friend', (name, [one, two]) => `${name},${one}\n,${two}`) },
      /"person" is often blank, as on line 3[^]*--table b:fillDown=true/,
    ));

  it.each(['〃', '""""', 'Ditto'])('keep their owner where it is written as %s', (mark) =>
    expectTruth({
      a: people(nameOf),
      b: eachPerson('person,friend', (name, [one, two]) => `${name},${one}\n${mark},${two}`),
    }),
  );

  it('gain nobody from subtotals among them', () =>
    expectTruth({ a: people(), b: links().replace('\n11,', '\nSubtotal,2000\n11,') }));

  it('gain nobody from a first line that counts them', async () => {
    const files = { a: people(), b: links().replace('source,target', '30,60') };
    await expect(importFiles(files)).rejects.toThrow(/line 1: this looks like a count[^]*--table b:startRow=2/);
    await expectTruth(files, { tables: [{ name: 'b', startRow: 2 }] });
  });

  it('are asked about where some are in copy', () =>
    expectAsked({ a: people(nameOf), b: eachPerson('from,to,cc', (name, all) => `${name},${all}`) }, /"cc" too/));

  it.each(['source,target,target', 'source,target,', 'person1,person2,person3'])(
    'go on past the pair in %s',
    (header) =>
      expectAsked(
        {
          a: people(),
          b: table(
            header,
            EVERYONE.map((at) => [at, ...friendsOf(at)].map(numberOf)),
          ),
        },
        /too\. Are/,
      ),
  );

  it('are not the word that fills the empty places', () =>
    expectTruth({ a: people(nameOf), b: eachPerson('id,f1,f2,f3,f4', (name, all) => `${name},${all},keiner,keiner`) }));

  it.each([(id: string) => `'${id}`, (id: string) => `="${id}"`, (id: string) => `https://x.com/${id}`])(
    'may be spelt as %s',
    (spell) => expectTruth({ a: people(nameOf), b: links((at) => (at % 3 ? nameOf(at) : spell(nameOf(at)))) }),
  );

  it('are refused where the separator changes, or under another table', async () => {
    const b = `${links()}\n1;5\n2;6`;
    await expect(importFiles({ a: people(), b })).rejects.toThrow(/line 62: both ends/);
    await expect(importFiles({ a: `${people()}\n\n${links()}` })).rejects.toThrow(/line 33: another table/);
    await expect(importFiles({ a: people(), b: `${links()}\nfrom,to\n1,5` })).rejects.toThrow(/line 62: another table/);
  });

  it('are told from the numbers that surround a matrix', async () => {
    const row = (a: number, none: number) => EVERYONE.map((b) => (isLinked(a, b) ? 1 : none));
    const numbered = table(
      `,${EVERYONE}`,
      EVERYONE.map((a) => [a + 1, ...row(a, a === 3 ? -99 : 0)]),
    );
    await expectTruth({ a: people(), b: numbered });
    const a = table(
      `id,party,${EVERYONE.map(numberOf)}`,
      EVERYONE.map((at) => [at + 1, at % 3, ...row(at, 0)]),
    );
    const { network, ledger } = await importFiles({ a });
    expect([new Set(linksOf(network)), ledger.keptColumns]).toEqual([TRUTH, ['party']]);
  });

  it('are refused as two lists side by side', async () => {
    const b = eachPerson('source,target,source,target', (name, [one, two]) => `${name},${one},${two},${name}`);
    await expect(importFiles({ a: people(nameOf), b })).rejects.toThrow(/side by side/);
  });

  const isLinked = (a: number, b: number) => friendsOf(a).includes(b);
  const everyPair = (header: string, more: (linked: boolean) => unknown[]) =>
    table(
      header,
      EVERYONE.flatMap((a) => EVERYONE.map((b) => [nameOf(a), nameOf(b), ...more(isLinked(a, b))])),
    );

  it('are not every pair of a long matrix', async () => {
    await expectTruth({ a: people(nameOf), b: everyPair('a,b,befreundet', (linked) => [linked ? 'ja' : 'nein']) });
    await expectAsked({ a: people(nameOf), b: everyPair('a,b,wave,q5', (linked) => [1, +linked]) }, /"q5" is often 0/);
  });

  it('are read from crosses under a row of names, unless a row is empty', async () => {
    const rows = EVERYONE.map((a) => `${EVERYONE.map((b) => (isLinked(a, b) ? 'x' : ''))}`.replace(/,+$/, ''));
    const grid = (lines: string[]) => [EVERYONE.map(nameOf), ...lines].join('\n');
    await expectTruth({ a: people(nameOf), b: grid(rows) });
    await expect(importFiles({ a: people(nameOf), b: grid(rows.with(4, '')) })).rejects.toThrow(/no ids down its side/);
  });

  it("do not include pandas' numbers for columns", () =>
    expectAsked({ a: people(), b: links().replace('source,target', '0,1') }, /line 1 .* Is it the header/));

  it("do not include a survey's questions", async () => {
    const questions = '\nYour number,Your party\n{"ImportId":"QID1"},{"ImportId":"QID2"}\n';
    await expectTruth({ a: people().replace('\n', questions), b: links() });
    await expectTruth({ a: people(nameOf).replace('\n', '\nYour name,Which party?\n'), b: links(nameOf) });
  });
});

describe('the ends of a link', () => {
  it('are the columns whose values are people, and the ledger says so', async () => {
    const b = table(
      '',
      LINKS.map(([from, to], row) => [61_200 + 20 * row, from + 1, to + 1, partyOf(from)]),
    );
    const { ledger } = await expectTruth({ a: people(), b });
    expect(describeLedger(ledger)).toContain(
      'Links go from "column 2" to "column 3". Matched to "id", 100% of the links',
    );
  });

  it('are asked for where a third column fits as well', () =>
    expectAsked(
      {
        a: people(),
        b: table(
          'i,j,k',
          LINKS.map(([from, to], row) => [((7 * row) % 29) + 1, from + 1, to + 1]),
        ),
      },
      /several readings[^]*From "j" to "k".*--table b:source=j --table b:target=k/,
      3,
    ));

  it('may differ from file to file', () => {
    const rows = LINKS.map((link) => link.map(numberOf));
    return expectTruth({
      a: people(),
      b: table('', rows.slice(0, 30)),
      c: table(
        '',
        rows.slice(30).map((row) => [9000, ...row]),
      ),
    });
  });

  it('must fit in each file', () =>
    expectAsked({ a: people(), b: links(), c: links((at) => 500 + at) }, /^c: .*matches 0%[^]*--table c:role=ignored/));

  it('are not taken one person off', () =>
    expectAsked({ a: people(), b: links((at) => at) }, /from 0 to 29, and the people's from 1 to 30[^]*shift=1/));

  it('are not cut at the spaces of names', () => {
    const spaced = (at: number) => `${nameOf(at)} Smith`;
    const b = LINKS.map((link) => `${link.map(spaced).join(' ')} {}`).join('\n');
    return expect(importFiles({ a: people(spaced), b })).rejects.toThrow('the ids have spaces in them');
  });

  it('may lie in the table of people, as columns, a cell or a matrix', async () => {
    await expectTruth({ a: people(numberOf, ',friend1,friend2,friend3', (at) => friendsOf(at).map(numberOf)) });
    await expectTruth({ a: people(nameOf, ',knows', (at) => friendsOf(at).map(nameOf).join('|')) });
    const row = (at: number) => EVERYONE.map((other) => Number(friendsOf(at).includes(other)));
    const { ledger } = await expectTruth({ a: people(nameOf, `,${EVERYONE.map(nameOf)}`, row) });
    expect(ledger.keptColumns).toEqual(['party']);
  });

  it('are not a count of friends', () =>
    expect(importFiles({ a: people(numberOf, ',friends', (at) => (7 * at) % 30) })).rejects.toThrow(
      'no table of links',
    ));

  it('are found among the other tables of a database', () => {
    const posts = table(
      'id,user_id,text',
      upTo(90).map((at) => [at + 1, 1 + (at % 30), `post ${at}`]),
    );
    const likes = table(
      'user_id,post_id',
      upTo(90).map((at) => [1 + (at % 30), 1 + ((11 * at) % 29)]),
    );
    return expectTruth({
      a: zipOf({ 'posts.csv': posts, 'likes.csv': likes, 'users.csv': people(), 'ties.csv': links() }),
    });
  });
});

describe('spellings of one account', () => {
  const contacts = (spell: (phone: string) => string) => ({
    a: people(numberOf, ',phone', phoneOf),
    b: table(
      'uploader,number',
      LINKS.map(([from, to]) => [from + 1, spell(phoneOf(to))]),
    ),
  });

  it('need a country for national phone numbers', () =>
    expectAsked(
      contacts((phone) => phone.replace(/\+1(...)(...)/, '($1) $2-')),
      /United States: --country US/,
    ));

  it('may be a number in one row and an address in the next', () => {
    const addressOf = (at: number) => `${nameOf(at)}@example.org`;
    const rows = LINKS.map(([from, to], row) =>
      row % 3 ? [from + 1, phoneOf(to), ''] : [from + 1, '', addressOf(to)],
    );
    const a = people(numberOf, ',phone,email', (at) => [phoneOf(at), addressOf(at)]);
    return expectTruth({ a, b: table('uploader,phone,email', rows) });
  });

  it('never merge two listed people', async () => {
    const files = { a: 'id,party\nAnn,x\nann,y\nBob,x', b: 'source,target\nAnn,Bob\nann,Ann' };
    expect(linksOf((await importFiles(files)).network)).toEqual(['0-1', '0-2']);
    const doubtful = { ...files, b: `${files.b}\nann,BOB` };
    await expect(importFiles(doubtful)).rejects.toThrow('Do capitals matter?');
    expect(linksOf((await importFiles(doubtful, { exactIds: false })).network)).toEqual(['0-1', '0-2', '1-2']);
    expect(linksOf((await importFiles(doubtful, { exactIds: true })).network)).toEqual(['0-1', '0-2', '1-3']);
  });
});

describe('weights and directions', () => {
  it('take 0, NA and FALSE as no link, and an empty weight as one', async () => {
    const a = 'source,target,weight\n0,1,2\n0,2,0\n0,3,NA\n0,4,FALSE\n0,5,\n0,6,0.0';
    const { network, ledger } = await importFiles({ a });
    expect(linksOf(network)).toEqual(['0-1', '0-5']);
    expect(ledger.tables[0].skipped).toEqual([{ reason: 'zero-weight', rows: 4, firstLines: [3, 4, 5, 7] }]);
  });

  it('take an undirected row as going both ways', async () => {
    const a = 'Source,Target,Type\n0,1,Undirected\n1,2,Directed\n2,3,Directed\n3,2,Directed';
    expect(linksOf((await importFiles({ a }, { linkMeaning: 'mutual-following' })).network)).toEqual(['0-1', '2-3']);
  });
});

describe('memberships', () => {
  const b = table('person_id,group_id', [
    ...[1, 2, 3, 3].map((id) => [id, 1]),
    [3, 2],
    [4, 2],
    [5, 3],
    ...upTo(18).map((at) => [11 + (at % 9), at < 9 ? 4 : 5]),
  ]);

  it('link the members of each group up to the largest, and account for every row', async () => {
    const { network, ledger } = await importFiles({ a: people(), b }, { largestGroup: 8 });
    expect(linksOf(network)).toEqual(['0-1', '0-2', '1-2', '2-3']);
    expect(ledger).toMatchObject({ people: 30, tables: [{}, { read: 25, kept: 5, repeated: { rows: 1 } }] });
    expect(ledger.tables[1].skipped.map(({ reason, rows }) => [reason, rows])).toEqual([
      ['alone-in-group', 1],
      ['large-group', 18],
    ]);
    expect(network.origin.warnings.join()).toContain('Groups of over 8 members were left out');
    expect((await importFiles({ a: people(), b })).ledger.links).toBe(4 + 36);
  });

  it('are not added to real links unasked', () =>
    expectAsked({ a: people(), b, c: links() }, /Should members of a group count as linked too/, 1));
});

describe('the table of people', () => {
  it('does not take a person for its header', async () => {
    const rows = EVERYONE.map((at) => [nameOf(at), partyOf(at)]);
    const linked = await importFiles({ a: table('', [[nameOf(0), 'student'], ...rows.slice(1)]), b: links(nameOf) });
    expect(linked.ledger).toMatchObject({ people: 30, keptColumns: ['column 2'] });
    const alone = importFiles({ a: table('', [['Zed', 'Pirate'], ...rows]), b: links(nameOf) });
    await expect(alone).rejects.toThrow(/line 1 could be a header or a person[^]*--table a:header=false/);
  });

  it('starts on the row that the user says', async () => {
    const { ledger } = await expectTruth(
      { a: `id,age\n1,2\n${people()}`, b: links() },
      { tables: [{ name: 'a', startRow: 3 }] },
    );
    expect(ledger.tables[0].otherLines).toContainEqual({ kind: 'title', rows: 2, firstLines: [1, 2] });
  });

  it('may list a person twice, differing only in what is not stored', async () => {
    const a = `${people(numberOf, ',row', (at) => `r${at}`)}\n1,Green,r99`;
    await expectTruth({ a, b: links() });
    await expect(importFiles({ a, b: links() }, { keep: ['row'] })).rejects.toThrow(
      'also on line 2, with another "row"',
    );
  });

  it('stores no column of ids, but does store codes that equal some', async () => {
    const invited = await expectTruth({ a: people(nameOf, ',host', (at) => nameOf(at % 4)), b: links(nameOf) });
    expect(invited.ledger.keptColumns).toEqual(['party']);
    const coded = await expectTruth({ a: people(numberOf, ',target', (at) => 1 + (at % 4)), b: links() });
    expect(coded.ledger.keptColumns).toEqual(['party', 'target']);
  });

  it('may hold a cell that only starts like an address', () =>
    expectTruth({
      a: people(numberOf, ',bio', (at) => (at < 3 ? `${'a@'.repeat(400_000)}${at}` : 'none')),
      b: links(),
    }));
});

it('accounts for every line of a file', async () => {
  const b = [
    '# made today',
    'Our ties',
    '',
    links().replace('\n', '\n\n# a remark\n'),
    'Total,60',
    '',
    'Source: a survey',
  ].join('\n');
  const a = people(numberOf, ',bio', (at) => (at === 4 ? '"two\nlines"' : 'one'));
  const { ledger } = await expectTruth({ a, b });
  const lines = ledger.tables.map(({ read, otherLines }) => otherLines!.reduce((sum, { rows }) => sum + rows, read));
  expect(lines).toEqual([a, b].map((text) => text.split('\n').length));
});

it('gives a recipe of 0.1.0 the network that it gave then', async () => {
  const files = {
    'a.csv': 'id,party\nAnn,x\nBob,y\nCy,x',
    'b.csv': 'source,target,weight\nAnn,Bob,0\nBob,cy,1\nAnn,Bob|Cy,1\nCy,Ann,1',
  };
  const recipe: Recipe = {
    version: 1,
    tables: [
      { name: 'a.csv', role: 'people' },
      { name: 'b.csv', role: 'links' },
    ],
    id: 'id',
    source: 'source',
    target: 'target',
    linkMeaning: 'friendship',
    joinOrder: null,
  };
  expect(linksOf((await importFiles(files, recipe)).network)).toEqual(['0-1', '0-2', '0-4', '1-3']);
  expect(linksOf((await importFiles(files, { ...recipe, version: 2 })).network)).toEqual(['0-1', '0-2', '1-2']);
});
