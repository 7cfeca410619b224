/** What a column's name is compared by: "Relationship Status" and "relationship_status" are one name. */
export const nameKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/[\s_.-]+/g, '') || name;

export const sameName = (a: string | null | undefined, b: string): boolean => !!a && nameKey(a) === nameKey(b);
