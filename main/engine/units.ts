/** A finished piece of a run: counts over groups, as JSON. A run given its units skips them. */
export interface Unit {
  key: string;
  json: string;
}

/** The finished pieces of a run. Each is read back from its JSON, so a resumed run sees just what an unbroken one does. */
export class Units {
  readonly #values: Map<string, unknown>;
  readonly #onUnit: (unit: Unit) => void;
  /** Those from before a resume that the run has not come to yet. */
  readonly #ahead: Set<string>;

  constructor(finished: readonly Unit[] = [], onUnit: (unit: Unit) => void = () => {}) {
    this.#values = new Map(finished.map(({ key, json }) => [key, JSON.parse(json)]));
    this.#onUnit = onUnit;
    this.#ahead = new Set(this.#values.keys());
  }

  get toSkip(): number {
    return this.#ahead.size;
  }

  has(key: string): boolean {
    return this.#values.has(key);
  }

  /** Undefined until the unit is finished. */
  peek<Value>(key: string): Value | undefined {
    return this.#values.get(key) as Value | undefined;
  }

  /** Computes the unit unless it is finished. */
  async get<Value>(key: string, compute: () => Promise<Value> | Value): Promise<Value> {
    this.#ahead.delete(key);
    if (!this.has(key)) {
      const json = JSON.stringify(await compute());
      this.#values.set(key, JSON.parse(json));
      this.#onUnit({ key, json });
    }
    return this.#values.get(key) as Value;
  }
}
