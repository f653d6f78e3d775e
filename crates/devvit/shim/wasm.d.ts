// The build supplies these modules: a picture, and two from `src/lib.rs`.

declare module "*.png" {
  const base64: string;
  export default base64;
}

declare module "grudgeball-wasm" {
  const base64: string;
  export default base64;
}

declare module "grudgeball-glue" {
  export function initSync(options: { module: Uint8Array }): void;

  export interface Answer {
    status: number;
    headers: string;
    body: Uint8Array;
    free(): void;
  }

  export class App {
    constructor(seed: Uint8Array, crash: (message: string) => void);
    answer(
      head: string,
      body: Uint8Array,
      call: (name: string, argumentsJson: string) => Promise<string>,
    ): Promise<Answer>;
  }
}
