import { textOf } from '../values.ts';

/** A value of JSON. Numbers stay text, so that long ids keep their digits, and null is empty. */
export type Tree = string | Branch;

/** An object, or an array, which has no keys. */
export interface Branch {
  keys: string[] | null;
  values: Tree[];
  line: number;
}

export const isBranch = (tree: Tree | undefined): tree is Branch => typeof tree === 'object';
export const isObject = (tree: Tree | undefined): tree is Branch & { keys: string[] } =>
  isBranch(tree) && tree.keys !== null;
export const isArray = (tree: Tree | undefined): tree is Branch & { keys: null } =>
  isBranch(tree) && tree.keys === null;

export const fieldOf = (tree: Tree | undefined, key: string): Tree | undefined =>
  isObject(tree) ? tree.values[tree.keys.indexOf(key)] : undefined;

export function treeOf(value: unknown): Tree {
  if (Array.isArray(value)) return { keys: null, values: value.map(treeOf), line: 0 };
  const isPlain =
    typeof value === 'object' && value !== null && !(value instanceof Date || value instanceof Uint8Array);
  return isPlain ? { keys: Object.keys(value), values: Object.values(value).map(treeOf), line: 0 } : textOf(value);
}

type OnField = (name: string, text: string) => void;

/** Nested fields get names such as "profile.party". The items of a list are joined by "|", field by field. */
export function flatten(tree: Tree, name: string, onField: OnField): void {
  if (!isBranch(tree)) return onField(name, tree);
  const { keys, values } = tree;
  if (keys) return values.forEach((value, at) => flatten(value, name ? `${name}.${keys[at]}` : keys[at], onField));
  const lists = new Map<string, string[]>();
  const gather: OnField = (field, text) => lists.getOrInsert(field, []).push(text);
  for (const value of values) flatten(value, name, gather);
  for (const [field, texts] of lists) onField(field, texts.filter(Boolean).join('|'));
}
