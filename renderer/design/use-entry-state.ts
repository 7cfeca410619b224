import { useState } from 'react';

/** State that Back and a reload bring back. A browser may write it to disk, so it must hold nothing from the data. */
export function useEntryState<T>(key: string, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState<T>(() => history.state?.[key] ?? initial);
  function keep(next: T): void {
    history.replaceState({ ...history.state, [key]: next }, '');
    setValue(next);
  }
  return [value, keep];
}
