//! Reads the files that the command line names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use standoff_format::failure::{Failure, Result};
use standoff_format::read::description::Description;
use standoff_format::read::examples::Example;
use standoff_format::read::regions::{Regions, is_address};
use standoff_format::read::{decode, file};
use standoff_format::source::Text;

/// What messages call a file, or standard input for `-`.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// At most so many bytes of a file, or of standard input for `-`.
pub fn bytes(path: &Path, most: u64) -> io::Result<Vec<u8>> {
    let from: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    from.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

fn text(path: &Path) -> Result<Text> {
    let bytes = bytes(path, decode::LARGEST_FILE as u64 + 1)
        .map_err(|error| Failure::input(format!("cannot read {}: {error}", name(path))))?;
    decode::decode(&name(path), &bytes)
}

/// Reads the puzzle in a file, or in an address.
pub fn puzzle(path: &Path) -> Result<Description> {
    let advise = |failure: Failure| match Example::named(&path.to_string_lossy()) {
        Some(Example { name, .. }) if !path.exists() => failure.help(format!(
            "the example of that name is built in: `standoff examples {name}` prints it"
        )),
        _ => failure,
    };
    if let Some(address) = path.to_str().filter(|argument| is_address(argument) && !path.exists()) {
        return file::parse(&Text::new("command line", address));
    }
    file::parse(&text(path).map_err(advise)?)
}

/// Reads the value of `--regions`: an address, or the name of a file.
pub fn regions(argument: &Text) -> Result<Regions> {
    if is_address(argument) && !Path::new(&**argument).exists() {
        return Regions::parse(argument);
    }
    let text = text(Path::new(&**argument)).map_err(|failure| failure.at(argument.place()))?;
    file::parse_regions(&text)
}
