//! PDF, read back as a viewer would: by its pages, and by its fonts' maps to Unicode.

use std::collections::HashMap;

use crate::folder::Folder;

/// A file that the command wrote.
pub struct Pdf {
    bytes: Vec<u8>,
    /// The dictionary and the unpacked stream of each object, by its number. A byte is a `char`.
    objects: HashMap<String, (String, String)>,
}

impl Pdf {
    pub fn of(folder: &Folder, line: &str) -> Self {
        folder.run(&format!("{line} -o out.pdf")).answer();
        let bytes = std::fs::read(folder.path("out.pdf")).unwrap();
        let latin = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(byte)).collect::<String>();
        let object = |text: &str| {
            let (before, body) = text.split_once(" 0 obj\n")?;
            let (dictionary, packed) = body.split_once("\nstream\n").unwrap_or((body, ""));
            let packed: Vec<_> = packed.chars().map(|byte| byte as u8).collect();
            let stream = miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap_or_default();
            Some((before.lines().last()?.to_owned(), (dictionary.to_owned(), latin(&stream))))
        };
        Self { objects: latin(&bytes).split("\nendobj\n").filter_map(object).collect(), bytes }
    }

    pub fn pages(&self) -> usize {
        self.objects.values().filter(|(dictionary, _)| dictionary.contains("/Type /Page\n")).count()
    }

    /// The characters that its fonts map their codes to.
    fn characters(&self) -> String {
        let maps = self.objects.values().filter_map(|(dictionary, _)| {
            let number = dictionary.split_once("/ToUnicode ")?.1.split(' ').next()?;
            Some(&self.objects[number].1)
        });
        let pairs = maps.flat_map(|map| map.split("endcodespacerange").last().unwrap().lines());
        let digits: String =
            pairs.filter_map(|pair| pair.split_once("> <")?.1.strip_suffix('>')).collect();
        let unit = |at| u16::from_str_radix(&digits[at..at + 4], 16).unwrap();
        String::from_utf16(&(0..digits.len()).step_by(4).map(unit).collect::<Vec<_>>()).unwrap()
    }
}

#[test]
fn every_picture_is_a_pdf_with_the_same_bytes_each_time() {
    let folder = Folder::new();
    for (line, pages) in [
        ("solve -b 8", 1),
        ("solve -b 8 --all", 4),
        ("solve -b 4 --trace", 1),
        ("count -b 5 --by-square", 1),
        ("count -b 5 -p king=any --by-amount", 1),
        ("compare -b 1..4", 1),
        ("draw -b 5 --key", 2),
    ] {
        let pdf = Pdf::of(&folder, line);
        assert_eq!(pdf.pages(), pages, "{line}");
        assert!(pdf.bytes == Pdf::of(&folder, line).bytes, "{line}");
    }
}

#[test]
fn lettering_maps_back_to_its_characters() {
    let folder = Folder::new();
    // More characters than one font has codes, and some that are drawn as boxes.
    let many: Vec<_> = ('\u{100}'..'\u{240}').collect();
    let mut line = "draw --title 'Ж🧩) Tj \\'".to_owned();
    for (number, name) in many.chunks(10).enumerate() {
        folder.write(
            &format!("{number}.toml"),
            format!("name = '{}'\nboard = 8", String::from_iter(name)),
        );
        line += &format!(" {number}.toml");
    }
    let characters = Pdf::of(&folder, &line).characters();
    for character in many.into_iter().chain("Ж🧩)\\".chars()) {
        assert!(characters.contains(character), "{character}");
    }
}
