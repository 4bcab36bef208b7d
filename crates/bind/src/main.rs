//! `standoff-bind MODULE FOLDER` does what the `wasm-bindgen` command would. Built from the lock file,
//! it always has the version of the module's own bindings, which that command must match. It
//! also writes the font that the module asks for.

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    let [module, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: standoff-bind MODULE FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("solver").web(true)?.remove_name_section(true);
    bindgen.generate(folder)?;
    Ok(std::fs::write(Path::new(folder).join("DejaVuSans.ttf"), dejavu::sans::regular())?)
}
