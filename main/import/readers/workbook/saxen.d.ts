// The package ships no types. These cover what we use.
declare module 'saxen' {
  export class Parser {
    on(event: 'openTag', handler: (tag: string, attributes: () => Partial<Record<string, string>>) => void): void;
    on(event: 'closeTag' | 'text' | 'cdata', handler: (text: string) => void): void;
    on(event: 'error', handler: (error: Error) => void): void;
    write(xml: string): void;
    end(): void;
  }
}
