import { describe, expect, it } from 'vitest';
import type { Recipe } from '../../shared/import/recipe.ts';
import { importFiles, inspect, peopleWith, valuesOf } from './files.ts';

const prepared = async (name: string, rows: string[], recipe: Recipe = {}, stored = name) =>
  valuesOf((await importFiles(peopleWith(name, rows), { keep: [name], ...recipe })).network, stored);

describe('classes', () => {
  it('merges spellings under the commonest', async () => {
    const rows = ['GRÜNE', 'Grüne', ' Gru\u0308ne ', 'Lib  Dem', 'Lib Dem.', 'Lib Dem'];
    expect(await prepared('party', rows)).toEqual(['Grüne', 'Grüne', 'Grüne', 'Lib Dem', 'Lib Dem', 'Lib Dem']);
  });

  it('takes any text as a class', async () =>
    expect(await prepared('party', ['__proto__', 'constructor'])).toEqual(['__proto__', 'constructor']));

  it('takes the default markers as missing, unless they are replaced', async () => {
    const rows = ['NA', 'EU', 'Unknown', '*', ''];
    expect(await prepared('region', rows)).toEqual([null, 'EU', null, '*', null]);
    expect(await prepared('region', rows, { missing: ['*'] })).toEqual(['NA', 'EU', 'Unknown', null, null]);
  });

  it('takes a withheld answer as missing, in any spelling, but not "none" or "other"', async () => {
    const withheld = [
      'keine Angabe',
      'K.A.',
      'Prefer not to say',
      'prefer_not_to_say',
      '(not set)',
      'Don’t know',
      'NS/NC',
      '?',
      '-',
    ];
    expect(await prepared('faith', [...withheld, 'None', 'Other'])).toEqual([
      ...withheld.map(() => null),
      'None',
      'Other',
    ]);
  });

  it('shows which values are missing, and lets one column count a marker', async () => {
    const files = peopleWith('region,party', ['NA,NA', 'NA,a', 'EU,a']);
    const recipe = { columns: [{ name: 'region', notMissing: ['na'] }] };
    const [, region, party] = (await inspect(files, recipe)).columns;
    expect(region.values).toMatchObject([
      { value: 'NA', missing: false },
      { value: 'EU', missing: false },
    ]);
    expect(party.values).toMatchObject([
      { value: 'a', missing: false },
      { value: 'NA', missing: true },
    ]);
    expect(valuesOf((await importFiles(files, recipe)).network, 'region')).toEqual(['NA', 'NA', 'EU']);
  });

  it('renames, merges, marks as missing and groups the rarest', async () => {
    const choice = {
      name: 'party',
      rename: [
        { from: 'a', to: 'Left' },
        { from: 'B', to: 'Left' },
      ],
      missing: ['x'],
      mostClasses: 2,
    };
    expect(await prepared('party', ['a', 'b', 'b', 'c', 'd', 'x'], { columns: [choice] })).toEqual([
      'Left',
      'Left',
      'Left',
      'other',
      'other',
      null,
    ]);
  });

  it('splits cells', async () => {
    expect(await prepared('tags', ['b|a', 'A | a', ''])).toEqual([['a', 'b'], ['a'], null]);
    expect(await prepared('tags', ['b/a', 'a'], { columns: [{ name: 'tags', separator: '/' }] })).toEqual([
      ['a', 'b'],
      ['a'],
    ]);
    expect(await prepared('town', ['"Paris, France"', 'Rome'])).toEqual(['Paris, France', 'Rome']);
  });

  it('asks whether number codes are all classes, without stopping', async () => {
    const files = peopleWith('dorm', ['0', '17', '17.0', '0']);
    expect(await inspect(files)).toMatchObject({
      problem: null,
      questions: [{ kind: 'numeric-codes', column: 'dorm' }],
    });
    const recipe = { columns: [{ name: 'dorm', missing: ['0'] }] };
    expect((await inspect(files, recipe)).questions).toEqual([]);
    expect(valuesOf((await importFiles(files, recipe)).network, 'dorm')).toEqual([null, '17', '17', null]);
  });
});

describe('numbers and dates', () => {
  it.each([
    [['1234.5', '0.25']],
    [['"1,234.5"', '.25']],
    [['"1.234,5"', '"0,25"']],
    [['"1\u00a0234,5"', '"0,25"']],
    [['1.2345E+03', '2.5e-1']],
  ])('reads %j', async (rows) => expect(await prepared('score', rows)).toEqual([1234.5, 0.25]));

  it('asks which mark is the decimal one', async () => {
    const rows = ['"1,234"', '"2,500"'];
    await expect(prepared('score', rows)).rejects.toThrow('decimal mark');
    expect(await prepared('score', rows, { columns: [{ name: 'score', decimalMark: '.' }] })).toEqual([1234, 2500]);
  });

  const agesOn = '2020-03-14';
  it.each([
    [['1990-03-14', '1990-03-15']],
    [['14/03/1990', '15/03/1990']],
    [['3/14/90', '3/15/90']],
    [['14.03.1990 23:59', '15.03.1990 00:00']],
    [['14 Mar 1990', '"March 15th, 1990"']],
    [['19900314', '19900315']],
    [['32946', '32947']],
  ])('stores the birth dates %j as ages', async (rows) => {
    const { network } = await importFiles(peopleWith('birth_date', rows), { agesOn });
    expect(network.columns.map(({ name }) => name)).toEqual(['age']);
    expect(valuesOf(network, 'age')).toEqual([30, 29]);
  });

  it('asks for an ambiguous date order', async () => {
    const files = peopleWith('dob', ['01/04/1990', '04/01/1990']);
    await expect(importFiles(files)).rejects.toThrow('--date-order');
    expect((await inspect(files)).questions).toMatchObject([{ kind: 'date-order', column: 'dob' }]);
    expect(valuesOf((await importFiles(files, { agesOn, dateOrder: 'day-first' })).network, 'age')).toEqual([29, 30]);
    expect(valuesOf((await importFiles(files, { agesOn, dateOrder: 'month-first' })).network, 'age')).toEqual([30, 29]);
  });

  it('cuts bands', async () => {
    const bands = await prepared('age', ['17', '18', '29', '30', 'NA'], {
      columns: [{ name: 'age', bands: [30, 18] }],
    });
    expect(bands).toEqual(['under 18', '18 to 29', '18 to 29', '30 and over', null]);
  });
});

describe('ages', () => {
  const banded = (rows: string[], bands: number[], missing?: string[]) =>
    prepared('age', rows, { columns: [{ name: 'age', bands, missing }] });

  it.each(['age', 'Age (years)', 'age_in_years', 'Respondent age', 'Alter'])(
    'takes 0 and 999 as missing in "%s"',
    async (name) => {
      const rows = ['0', '34', '34', '999', '-1'];
      expect(await prepared(name, rows, {}, name.toLowerCase())).toEqual([null, 34, 34, null, null]);
      expect(await prepared(name, rows, { attribute: name }, name.toLowerCase())).toEqual([
        null,
        '34',
        '34',
        null,
        null,
      ]);
    },
  );

  it('keeps 0 where it is a code, a count or wanted', async () => {
    expect(await prepared('age_group', ['0', '1', '1'])).toEqual(['0', '1', '1']);
    expect(await prepared('age', ['0', '1', '1'], { attribute: 'age' })).toEqual(['0', '1', '1']);
    expect(await prepared('age', ['0', '34'], { columns: [{ name: 'age', notMissing: ['0'] }] })).toEqual([0, 34]);
    expect(await prepared('born', ['1990', '0', '1990'])).toEqual([1990, null, 1990]);
  });

  it.each([
    ['65+', '65 and over'],
    ['80 years or older', '65 and over'],
    ['over 64', '65 and over'],
    ['≥ 70', '65 and over'],
    ['<18', 'under 18'],
    ['17 or younger', 'under 18'],
    ['18–24', '18 to 64'],
    ['25 Jahre', '18 to 64'],
    ['old', null],
  ])('puts "%s" in the band %s', async (text, band) =>
    expect(await banded(['30', text], [18, 65])).toEqual(['18 to 64', band]),
  );

  it('asks about a value that lies in two bands', async () => {
    await expect(banded(['30', '65+'], [70])).rejects.toThrow('"65+" could lie on either side of the cut at 70');
    expect(await banded(['30', '65+'], [70], ['65+'])).toEqual(['under 70', null]);
  });

  it('keeps "65+" as a number, and shows what is missing', async () => {
    const files = peopleWith('age', [...Array.from({ length: 12 }, (_, at) => String(20 + at)), '65+', '0', 'old']);
    expect(valuesOf((await importFiles(files)).network, 'age').slice(-3)).toEqual([65, null, null]);
    expect((await inspect(files)).columns[1].values.slice(0, 3)).toMatchObject([
      { value: '65+', missing: false },
      { value: '0', missing: true, unreadable: false },
      { value: 'old', missing: true, unreadable: true },
    ]);
  });
});

describe('a renamed column', () => {
  const renaming = (names: Record<string, string>) => ({
    columns: Object.entries(names).map(([name, storeAs]) => ({ name, storeAs })),
  });

  it('is stored, tested and understood by its new name', async () => {
    const files = peopleWith('q1,q2,q3', ['F,men,0', 'M,men,40']);
    const recipe = { ...renaming({ q1: 'gender', q2: 'Interested in', q3: 'age' }), attribute: 'interested_in' };
    const imported = await importFiles(files, recipe);
    expect(imported.ledger.keptColumns).toEqual(['gender', 'Interested in', 'age', 'orientation']);
    expect(valuesOf(imported.network, 'age')).toEqual([null, 40]);
    expect(valuesOf(imported.network, 'orientation')).toEqual(['HeF', 'HoM']);
    expect((await importFiles(files, imported.recipe)).network.columns).toEqual(imported.network.columns);
  });

  it('needs a name of its own, and stays masked', async () => {
    const files = peopleWith('a,b,surname', ['x,y,Ash', 'x,y,Ash']);
    await expect(importFiles(files, renaming({ a: 'B' }))).rejects.toThrow('Another column is called "B"');
    expect((await importFiles(files, renaming({ a: 'b', b: 'a', surname: 'c' }))).ledger.keptColumns).toEqual([
      'b',
      'a',
    ]);
  });
});

describe('the proposed attribute', () => {
  const rows = Array.from({ length: 600 }, (_, at) => `${at < 3 ? 'yes' : 'no'},${at < 500 ? 'ab'[at % 2] : ''}`);

  it('is one that the engine accepts, so not a column of 597 and 3 people', async () => {
    const { columns, recipe } = await inspect(peopleWith('rare,party', rows));
    expect(recipe.attribute).toBe('party');
    expect(columns[1]).toMatchObject({ canBeAttribute: false, unusable: expect.stringContaining('only one class') });
  });

  it('is none if the engine accepts none, and the ledger says why', async () => {
    const { recipe, ledger } = await importFiles(peopleWith('rare,party', rows), { leaveOut: ['party'] });
    expect(recipe.attribute).toBeUndefined();
    expect(ledger.notes).toContainEqual(expect.stringContaining('"rare" has only one class'));
  });
});

describe('joining order', () => {
  const ranks = async (name: string, rows: string[], recipe: Recipe = {}) => {
    const { joiningRank } = (await importFiles(peopleWith(name, rows), recipe)).network;
    return joiningRank && [...joiningRank];
  };

  it('is never taken from the ids of ordinary data', async () => expect(await ranks('party', ['a', 'b'])).toBeNull());
  it('ranks ties alike, in either direction', async () => {
    for (const rows of [
      ['5', '3', '5', '', '9'],
      ['5e9', '0.5', '5e9', '', '9e9'],
    ]) {
      expect(await ranks('n', rows, { joinOrder: 'n' })).toEqual([1, 0, 1, -1, 3]);
      expect(await ranks('n', rows, { joinOrder: 'n', latestFirst: true })).toEqual([1, 3, 1, -1, 0]);
    }
  });
  it('is proposed from a column of joining dates, and minds time zones', async () => {
    const rows = ['2020-01-01T01:00:00+02:00', '2019-12-31 23:30', 'Wed Oct 10 20:19:24 +0000 2018'];
    expect(await ranks('Signup date', rows)).toEqual([1, 2, 0]);
    expect(await ranks('Signup date', rows, { joinOrder: null })).toBeNull();
  });
});

describe('orientation', () => {
  it("follows the 2014 paper's table, with the id as joining order", async () => {
    const interests = [
      'Dating Men',
      'Relationship with Women|Friends',
      'Dating Men and Women',
      'Dating Men|Dating Women',
      'Friends',
      '',
    ];
    const rows = ['Female', 'Male', 'Unspecified'].flatMap((gender) =>
      interests.map((interest) => `25,${gender},${interest},Single`),
    );
    const { network, recipe } = await importFiles(peopleWith('Age,Sex,Interested in,Relationship Status', rows));
    expect(valuesOf(network, 'orientation')).toEqual([
      ...'HeF HoF BiF BiF FF FF HoM HeM BiM BiM FM FM'.split(' '),
      ...Array(6).fill(null),
    ]);
    expect(network.columns.map(({ name }) => name)).toEqual([
      'age',
      'gender',
      'interests',
      'relationship_status',
      'orientation',
    ]);
    expect(network.columns.at(-1)).toMatchObject({ derivedFrom: ['gender', 'interests'] });
    expect(recipe).toMatchObject({ joinOrder: 'id' });
  });

  it("maps the user's own words", async () => {
    const known = peopleWith('sexo,intereses', ['M,hombres', 'H,interested in men', 'mujer,ambos']);
    expect(valuesOf((await importFiles(known)).network, 'orientation')).toEqual(['HeF', 'HoM', 'BiF']);
    const orientation = {
      gender: 'g',
      interests: 'i',
      female: ['2'],
      male: ['1'],
      likesMen: ['x', 'z'],
      likesWomen: ['y', 'z'],
    };
    const { network } = await importFiles(peopleWith('g,i', ['2,y', '1,z', '3,x']), { orientation });
    expect(valuesOf(network, 'orientation')).toEqual(['HoF', 'BiM', null]);
  });

  const derived = async (rows: string[], recipe: Recipe = {}, header = 'gender,interested in') =>
    valuesOf((await importFiles(peopleWith(header, rows), recipe)).network, 'orientation');

  it('is proposed as the attribute', async () => {
    const rows = Array.from({ length: 40 }, (_, at) => (at % 2 ? 'F,men' : 'M,men'));
    expect((await inspect(peopleWith('gender,interests', rows))).recipe.attribute).toBe('orientation');
  });

  it("reads interests that are given by one's own gender", async () => {
    const interests = ['Same sex', 'the opposite gender', 'same-sex|other gender', 'Both sexes', 'Everyone', 'Nobody'];
    expect(
      await derived(['Gal', 'Guy'].flatMap((gender) => interests.map((interest) => `${gender},${interest}`))),
    ).toEqual('HoF HeF BiF BiF BiF FF HoM HeM BiM BiM BiM FM'.split(' '));
  });

  describe('with words that we do not know', () => {
    const rows = ['F,men', 'M,Zwischen', 'Bloke,men'];
    const files = peopleWith('gender,interested in', rows);
    const bloke = { value: 'bloke', means: 'male' } as const;

    it('asks about each', async () => {
      await expect(derived(rows)).rejects.toThrow(/"Bloke".*--meaning WORD=female\|male\|neither/);
      expect(await inspect(files, { meanings: [bloke] })).toMatchObject({
        questions: [{ kind: 'unknown-words' }],
        problem: expect.stringContaining('"Zwischen"'),
      });
      expect(await derived(rows, { meanings: [bloke, { value: 'Zwischen', means: 'other-gender' }] })).toEqual([
        'HeF',
        'HeM',
        'HoM',
      ]);
    });

    it('asks when it knows none, if orientation is wanted', () =>
      expect(derived(['kvinna,herrar', 'karl,damer'], { attribute: 'orientation' })).rejects.toThrow(
        '"kvinna", "karl"',
      ));

    it('gives no orientation, and a warning, when another column is tested', async () => {
      const { network } = await importFiles(files, { attribute: 'gender' });
      expect(valuesOf(network, 'orientation')).toEqual(['HeF', null, null]);
      expect(network.origin.warnings).toContainEqual(expect.stringMatching(/^67%.*meaning is not known/));
    });

    it.each<Recipe>([
      { unknownWords: 'ignore' },
      { version: 1, orientation: { gender: 'gender', interests: 'interested in' } },
    ])('reads them as 0.1.0 did, with a warning, under %j', async (recipe) => {
      const { network } = await importFiles(files, recipe);
      expect(valuesOf(network, 'orientation')).toEqual(['HeF', 'FM', null]);
      expect(network.origin.warnings).toContainEqual(expect.stringContaining('meaning is not known'));
    });
  });

  it('keeps the meaning of words that are renamed or merged', async () => {
    const rows = ['Bloke,men', 'Chap,men', 'F,men'];
    const merged = (to: string) => [{ name: 'gender', rename: ['Bloke', 'Chap'].map((from) => ({ from, to })) }];
    const expected = ['HoM', 'HoM', 'HeF'];
    expect(await derived(rows, { columns: merged('Lads'), meanings: [{ value: 'Bloke', means: 'male' }] })).toEqual(
      expected,
    );
    expect(await derived(rows, { columns: merged('Male') })).toEqual(expected);
    for (const male of [['Bloke', 'Chap'], ['Lads']]) {
      const orientation = { gender: 'gender', interests: 'interested in', female: ['F'], male };
      expect(await derived(rows, { columns: merged('Lads'), orientation })).toEqual(expected);
    }
  });

  it('says how many people get none, and why', async () => {
    const rows = ['F,men', ',men', 'keine Angabe,men', 'non-binary,men', 'M,Friends', 'M,', 'F,NA'];
    expect((await importFiles(peopleWith('gender,interests', rows))).ledger.notes).toContain(
      'Of 7 listed people, 6 get no orientation to test: 2 with no gender given, 1 neither female nor male, 3 with no stated romantic interest.',
    );
  });

  it('finds the romantic interests beside a column of hobbies', async () =>
    expect(await derived(['F,Chess|Girls,men', 'M,Golf,men'], {}, 'gender,interests,interested in')).toEqual([
      'HeF',
      'HoM',
    ]));

  it('is not derived from hobbies', async () => {
    const { network } = await importFiles(peopleWith('gender,interests', ['F,Mad Men|Chess', 'M,Friends with women']));
    expect(network.columns.map(({ name }) => name)).toEqual(['gender', 'interests']);
  });
});

describe('identifying columns', () => {
  const rows = Array.from({ length: 40 }, (_, at) =>
    [
      `Zed${at % 3}`,
      `zed${at % 9}@example.org`,
      `+44 20 7946 000${at % 9}`,
      `zed ${at % 20} wrote a few words here`,
      `zed${at}`,
      at % 2 ? 'iPhone' : 'Android',
    ].join(),
  );
  const files = peopleWith('First name,a,b,c,d,phone', rows);

  it('are masked in the preview and left out', async () => {
    const inspection = await inspect(files);
    expect(inspection.columns.map(({ identifying }) => identifying)).toEqual([
      'id',
      'name',
      'email',
      'phone',
      'text',
      'unique',
      null,
    ]);
    const imported = await importFiles(files);
    expect(imported.ledger.keptColumns).toEqual(['phone']);
    expect(JSON.stringify([inspection, imported])).not.toMatch(/zed|7946/i);
  });

  it('are stored when asked for, except the id', async () => {
    const { ledger } = await importFiles(files, { keep: ['first_name', 'id'], leaveOut: ['phone'] });
    expect(ledger.keptColumns).toEqual(['First name']);
  });

  it('are never stored if contacts refer to them', async () => {
    const contacts = { people: 'id,phone_hash\n1,aa\n2,bb', links: 'uploader,contact\n1,bb' };
    expect((await inspect(contacts, { keep: ['phone_hash'] })).columns[1]).toMatchObject({
      keepable: false,
      kept: false,
    });
  });

  it('are given up in a long table, and can still be chosen as the id', async () => {
    const people = ['id,party,token', ...Array.from({ length: 70_000 }, (_, at) => `${at},p${at % 2},t${at}`)].join(
      '\n',
    );
    const long = { people, links: 'source,target\nt1,t69999' };
    const { tables, problem } = await inspect(long);
    expect(tables[0].columns[2]).toMatchObject({ identifying: 'unique' });
    expect(problem).toContain('Too varied to be tried: "token"');
    expect((await importFiles(long, { id: 'token' })).ledger).toMatchObject({ people: 70_000, links: 1 });
  });
});
