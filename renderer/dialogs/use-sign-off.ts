import { useEffect, useRef, useState } from 'react';
import { signOffSchema, type SignOff } from '../../shared/report.ts';
import { call } from '../app/bridge.ts';
import { attempt } from '../app/store.ts';

const blankSignOff = (): SignOff =>
  signOffSchema.parse({ date: new Date().toLocaleDateString('en-GB', { dateStyle: 'long' }) });

/** The audit's sign-off, saved as it is typed. Only typed fields are sent, so that two tabs do not undo each other. */
export function useSignOff(): [SignOff, (change: Partial<SignOff>) => void] {
  const [blank] = useState(blankSignOff);
  const [stored, setStored] = useState<Partial<SignOff>>({});
  const [typed, setTyped] = useState<Partial<SignOff>>({});
  const unsent = useRef<Partial<SignOff> | null>(null);
  const sending = useRef(false);
  useEffect(() => attempt(async () => setStored(await call('getSignOff', {}))), []);

  /** One request at a time, since a later one could overtake an earlier. */
  async function send(): Promise<void> {
    sending.current = true;
    try {
      for (let change; (change = unsent.current);) {
        unsent.current = null;
        await call('updateSignOff', change);
      }
    } finally {
      sending.current = false;
    }
  }

  function change(fields: Partial<SignOff>): void {
    setTyped((before) => ({ ...before, ...fields }));
    unsent.current = { ...unsent.current, ...fields };
    if (!sending.current) attempt(send);
  }

  return [{ ...blank, ...stored, ...typed }, change];
}
