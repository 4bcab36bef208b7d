// What `scripts/build-site.sh` writes beside the page, from `crates/wasm`.

export default function init(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
export function respond(request: string): void;
