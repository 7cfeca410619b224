/** Values match whatever their letter case and spacing. */
export const plain = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replaceAll(/[\s_]+/g, ' ')
    .trim();

/** What a column's name is compared by: "Home Town", "home_town" and "home-town" are one name. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s_.-]+/g, '') || name;

export const sameName = (a: string | null | undefined, b: string): boolean => !!a && nameKey(a) === nameKey(b);

function findBy<Item extends { name: string }>(
  items: readonly Item[],
  name: string,
  keyOf: (name: string) => string,
): Item | undefined {
  return items.find((item) => item.name === name) ?? items.find((item) => keyOf(item.name) === keyOf(name));
}

export const findColumn = <Item extends { name: string }>(columns: readonly Item[], name: string): Item | undefined =>
  findBy(columns, name, nameKey);

/** Stricter than for columns, since "1.5" is not "15". */
export const findClass = <Item extends { name: string }>(classes: readonly Item[], name: string): Item | undefined =>
  findBy(classes, name, plain);

export const listNames = (items: readonly { name: string }[]): string =>
  items.map(({ name }) => `"${name}"`).join(', ');
