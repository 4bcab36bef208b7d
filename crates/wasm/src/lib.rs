//! A request in and its lines out, for a Web Worker. `web/page/solver/worker.js` has what it imports.

use standoff_request::Limits;
use standoff_request::page::{self, Client};
use wasm_bindgen::prelude::wasm_bindgen;

/// A phone gives a tab little more.
const MEMORY: u64 = 1 << 30;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(line: &str);

    #[wasm_bindgen(js_name = isStopped)]
    fn is_stopped() -> bool;

    /// The font is a quarter of the whole, and only pictures and lettered pieces need it.
    #[wasm_bindgen(js_name = loadFont)]
    fn load_font() -> Vec<u8>;
}

struct Page;

impl Client for Page {
    fn send(&self, line: String) {
        post_message(&line);
    }

    fn is_gone(&self) -> bool {
        is_stopped()
    }
}

/// Posts each line of the response as a message.
#[wasm_bindgen]
pub fn respond(request: &str) {
    _ = standoff_render::HOST_FONT.set(load_font);
    let limits = Limits { threads: Some(1), max_memory: Some(MEMORY), ..Limits::default() };
    page::respond(page::read(request.as_bytes()), limits, Page);
}
