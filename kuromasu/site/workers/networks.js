// Runs the networks on ONNX Runtime's WebAssembly module.
//
// The package's JavaScript API is asynchronous, and Python cannot await. So this calls the module's C functions, which
// lib/wasm/wasm-types.ts declares in the package. Check them there when its pinned version changes.

import { importBundled } from "./bundled.js";

const [FLOAT32, IN_CPU_MEMORY, ALL_OPTIMISATIONS, LOG_ERRORS, WORD] = [1, 1, 99, 3, 4];

/** @typedef {{shape: number[], values: Float32Array}} Tensor */

/** Returns a function that loads a network from its ONNX file. */
export async function loadRuntime() {
  const ort = await (await importBundled("ort-wasm-simd-threaded.mjs")).default({ numThreads: 1 });

  /** @type {(status: number) => void} */
  function check(status) {
    if (!status) return;
    const error = words([0, 0]);
    ort._OrtGetLastError(error, error + WORD);
    throw new Error(ort.UTF8ToString(read(error, 2)[1]));
  }

  /** @type {(handle: number) => number} */
  function checked(handle) {
    check(Number(!handle));
    return handle;
  }

  /** @type {(address: number, count: number) => number[]} */
  const read = (address, count) => [...ort.HEAPU32.subarray(address / WORD, address / WORD + count)];

  /** @type {(values: number[]) => number} Copies them to the stack. */
  function words(values) {
    const address = ort.stackAlloc(WORD * values.length);
    ort.HEAPU32.set(values, address / WORD);
    return address;
  }

  /** @type {(text: string) => number} Copies it to the stack. */
  function string(text) {
    const address = ort.stackAlloc(text.length + 1);
    ort.stringToUTF8(text, address, text.length + 1);
    return address;
  }

  /** @type {<T>(values: ArrayBufferView, use: (address: number) => T) => T} Lends a copy on the heap, and the stack. */
  function withCopy({ buffer, byteOffset, byteLength }, use) {
    const [stack, address] = [ort.stackSave(), checked(ort._malloc(byteLength))];
    try {
      ort.HEAPU8.set(new Uint8Array(buffer, byteOffset, byteLength), address);
      return use(address);
    } finally {
      ort._free(address);
      ort.stackRestore(stack);
    }
  }

  /** @type {(tensor: number) => Tensor} Copies an output, and releases it. */
  function take(tensor) {
    const fields = words([0, 0, 0, 0]);
    check(ort._OrtGetTensorData(tensor, fields, fields + WORD, fields + 2 * WORD, fields + 3 * WORD));
    const [, data, dimensions, rank] = read(fields, 4);
    const shape = read(dimensions, rank);
    const count = shape.reduce((product, side) => product * side, 1);
    const values = new Float32Array(ort.HEAPU8.buffer, data, count).slice();
    ort._OrtFree(dimensions);
    ort._OrtReleaseTensor(tensor);
    return { shape, values };
  }

  check(ort._OrtInit(1, LOG_ERRORS));

  /** @type {(model: Uint8Array) => (input: Float32Array, shape: number[], outputNames: string[]) => Tensor[]} */
  return (model) => {
    const session = withCopy(model, (address) => {
      // There is no arena and no memory pattern, so that the networks share what each of them frees.
      const options = checked(ort._OrtCreateSessionOptions(ALL_OPTIMISATIONS, 0, 0, 0, 0, 0, 0, LOG_ERRORS, 0, 0));
      return checked(ort._OrtCreateSession(address, model.length, options));
    });
    return (input, shape, outputNames) =>
      withCopy(input, (data) => {
        const tensor = ort._OrtCreateTensor(FLOAT32, data, input.byteLength, words(shape), shape.length, IN_CPU_MEMORY);
        const [names, outputs] = [words(outputNames.map(string)), words(outputNames.map(() => 0))];
        const [inputName, inputs] = [words([string("input")]), words([checked(tensor)])];
        const status = ort._OrtRun(session, inputName, inputs, 1, names, outputNames.length, outputs, 0);
        ort._OrtReleaseTensor(tensor);
        check(status);
        return read(outputs, outputNames.length).map(take);
      });
  };
}
