/** Past any of these an import is refused. They keep every array under the 2 GiB that Electron allows. */
export const LIMITS = {
  people: 100_000_000,
  /** Rows of one table, and links over all tables. */
  links: 250_000_000,
  columns: 2000,
  cellBytes: 1_000_000,
  /** One row, or one tag or run of text in XML. */
  rowBytes: 64_000_000,
  /** Of one row, which in a list of friends may be many more than a table has columns. */
  rowCells: 2_000_000,
  /** Values that are held at once: one record of JSON, or one row group of Parquet. */
  heldValues: 20_000_000,
  /** In one folder or zip. */
  files: 1_000_000,
  /** All the donated lists in text or JSON, which are held in memory. Past it, each file is a table. */
  listBytes: 150_000_000,
  /** All the different ids and values that are not plain whole numbers. */
  distinctTextBytes: 2_000_000_000,
  tables: 1000,
  /** Elements in XML, lists in GML, arrays and objects in JSON. */
  nesting: 100,
  /** Compressed files and archives inside one another. */
  archiveNesting: 4,
  /** How many times its own size a file may unpack to, once it passes `freeExpansionBytes`. */
  expansion: 500,
  freeExpansionBytes: 64_000_000,
  /** A zip inside another archive, or sent by a browser, is held in memory, still compressed. */
  zipBytes: 2_000_000_000,
  sheetCells: 100_000_000,
  /** A workbook's texts, or its styles, which are held in memory. */
  workbookTextBytes: 500_000_000,
  /** A workbook's list of its sheets, or of its parts. */
  workbookListBytes: 20_000_000,
  /** Classes of one stored column. An attribute may have far fewer. */
  classes: 32_000,
} as const;
