/** Written by wasm-bindgen when the client is built. */
export default function init(options: { module_or_path: string }): Promise<unknown>;
