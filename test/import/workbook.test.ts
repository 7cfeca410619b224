import { describe, expect, it } from 'vitest';
import { readSources } from '../../main/import/files/read-sources.ts';
import { Reading } from '../../main/import/readers/reading.ts';
import { zipOf } from './files.ts';

const KINDS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const related = (id, kind, target) => `<Relationship Id="${id}" Type="${KINDS}/${kind}" Target="${target}"/>`;
const inline = (text, place = '') => `<c ${place} t="inlineStr"><is><t>${text}</t></is></c>`;
const HEADER = `<row>${inline('id')}${inline('value')}</row>`;

/** A workbook as ECMA-376 lays it out, with one sheet of data and a chart before it. */
const workbook = (rows, { texts = '', styles = '', settings = '', sheets = '', parts = {} } = {}) =>
  zipOf({
    'xl/workbook.xml': `<workbook>${settings}<sheets><sheet name="Chart" r:id="c"/><sheet name="Data" r:id="a"/>${sheets}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${[
      related('t', 'sharedStrings', 'texts.xml'),
      related('a', 'worksheet', '/xl/worksheets/Data.xml'),
      related('c', 'chartsheet', 'chartsheets/sheet1.xml'),
      related('s', 'styles', './styles.xml'),
    ].join('')}</Relationships>`,
    'xl/worksheets/data.xml': `<?xml version="1.0"?>\n<worksheet><sheetData>${rows}</sheetData></worksheet>`,
    'xl/texts.xml': `<sst>${texts}</sst>`,
    'xl/styles.xml': `<styleSheet>${styles}</styleSheet>`,
    ...parts,
  });

async function read(bytes) {
  const reading = new Reading({}, { previewOnly: false });
  await readSources([{ name: 'a.xlsx', bytes }], reading);
  const [table] = reading.tables;
  const rows = Array.from({ length: table.rows }, (_, row) => table.row(row).map((cell) => reading.cells.text(cell)));
  return { table, rows };
}

async function valueOf(cell, options) {
  const { rows } = await read(workbook(`${HEADER}<row><c><v>1</v></c>${cell}</row>`, options));
  return rows[0][1];
}

describe('a cell', () => {
  const texts =
    '<si><t>plain</t></si><si/><si><r><t>Gr</t></r><r><rPr><b/></rPr><t>üne</t></r><rPh><t>sound</t></rPh></si>';

  it.each([
    ['<c t="s"><v>0</v></c>', 'plain'],
    ['<c t="s"><v>1</v></c>', ''],
    ['<c t="s"><v>2</v></c>', 'Grüne'],
    ['<c t="inlineStr"><is><r><t>a </t></r><r><t><![CDATA[<b>]]></t></r><rPh><t>c</t></rPh></is></c>', 'a <b>'],
    [inline('&#128512; &amp;lt; a_x000A_b _x005F_x000A_'), '😀 &lt; a\nb _x000A_'],
    [inline('007'), '007'],
    ['<c t="str"><f>A2&amp;"x"</f><v>1x</v></c>', '1x'],
    ['<c><f>A2</f></c>', ''],
    ['<c t="e"><v>#DIV/0!</v></c>', ''],
    ['<c t="b"><v>0</v></c>', 'false'],
    ['<c t="d"><v>2009-03-01T00:00:00</v></c>', '2009-03-01'],
    ['<c><v>0.10000000000000001</v></c>', '0.1'],
    ['<c><v>1.2E+3</v></c>', '1200'],
    ['<c><v>1450000000000000001</v></c>', '1450000000000000001'],
    ['<c><v>1.45E+18</v></c>', '1.45E+18'],
    ["<x:c r='B2'>\n  <x:v>5</x:v>\n</x:c>", '5'],
  ])('%s is %j', async (cell, expected) => expect(await valueOf(cell, { texts })).toBe(expected));

  // Day 39,873 is 1 March 2009 when days count from 1900, and 1,462 days later when they count from 1904.
  it.each([
    [14, '', '2009-03-01'],
    [2, '', '39873'],
    [164, 'dd\\.mm\\.yyyy', '2009-03-01'],
    [164, '[$-F800]dddd, mmmm dd', '2009-03-01'],
    [164, 'General', '39873'],
    [164, '[Red]0 &quot;days&quot;;\\d0.0E+00', '39873'],
  ])('of format %i %s is %s', async (format, code, expected) => {
    const custom = code && `<numFmts><numFmt numFmtId="${format}" formatCode="${code}"/></numFmts>`;
    const styles = `${custom}<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId="${format}"/></cellXfs>`;
    expect(await valueOf('<c s="1"><v>39873</v></c>', { styles })).toBe(expected);
  });

  it('may count its days from 1904', async () => {
    const options = { styles: '<cellXfs><xf numFmtId="22"/></cellXfs>', settings: '<workbookPr date1904="1"/>' };
    expect(await valueOf('<c><v>38411.75</v></c>', options)).toBe('2009-03-01T18:00:00.000Z');
  });
});

describe('a sheet', () => {
  it('keeps its gaps, its row numbers and a column without a name', async () => {
    const { table, rows } = await read(
      workbook(
        `${HEADER}<row r="5">${inline('a', 'r="A5"')}${inline('x', 'r="AB5"')}</row><row/><row>${inline('b')}${inline('y')}</row>`,
      ),
    );
    expect(table.columns.map(({ name }) => name)).toEqual(['id', 'value', 'column 28']);
    expect(rows).toEqual([
      ['a', '', 'x'],
      ['b', 'y', ''],
    ]);
    expect([table.lineOf(0), table.lineOf(1)]).toEqual([5, 7]);
  });

  it('is the same however it is cut into chunks', async () => {
    const expected = Array.from({ length: 5000 }, (_, at) => [String(at), `漢&${'é'.repeat(at % 7)}`]);
    const body = expected.map(([id, text]) => `<row><c><v>${id}</v></c>${inline(text.replace('&', '&amp;'))}</row>`);
    expect((await read(workbook(HEADER + body.join('')))).rows).toEqual(expected);
  });

  it.each([
    ['a text that is not there', workbook('<row><c t="s"><v>9</v></c></row>'), 'damaged'],
    ['a word for a number', workbook('<row><c><v>nine</v></c></row>'), 'damaged'],
    ['a column past the last', workbook(`<row>${inline('a', 'r="ZZZZZZ1"')}</row>`), 'damaged'],
    ['an open tag', workbook('<row>'), 'damaged'],
    ['a second listing', workbook(HEADER, { sheets: '<sheet name="Again" r:id="a"/>' }), 'damaged'],
    ['no content', workbook('', { parts: { 'xl/worksheets/data.xml': '' } }), 'damaged'],
    ['no value', workbook('<row><c/></row>'), 'every sheet is empty'],
    ['deep nesting', workbook('<row>'.repeat(200)), '100 levels of nesting'],
    ['a bloated list of sheets', workbook(HEADER, { sheets: ' '.repeat(20_000_000) }), 'bytes in one part'],
    ['an endless cell', workbook(`<row>${inline('a'.repeat(2_000_000))}</row>`), '1,000,000 bytes in one cell'],
  ])('with %s is refused', (_, bytes, message) => expect(read(bytes)).rejects.toThrow(message));
});
