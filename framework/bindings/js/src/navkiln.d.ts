// What the package uses of the module that Emscripten writes as navkiln.js.
export type Wasm = {
  HEAPU8: Uint8Array<ArrayBuffer>;
  FS: {
    mkdirTree(folder: string): void;
    writeFile(file: string, bytes: Uint8Array | string): void;
    readFile(file: string): Uint8Array;
    unlink(file: string): void;
  };
  addFunction(callback: (...numbers: number[]) => number, signature: string): number;
  removeFunction(pointer: number): void;
} & Record<`_${string}`, (...numbers: (number | bigint)[]) => number>;

export default function instantiate(options: { wasmBinary?: BufferSource; locateFile?(): string }): Promise<Wasm>;
