//! From the bytes of a PNG, JPEG or WebP file to pixels.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::pixels::Image;

/// The most bytes in an image file.
pub const LARGEST_FILE: usize = 32 << 20;
/// The most pixels in an image.
pub const MOST_PIXELS: u64 = 50_000_000;

/// Why a file gives no image.
#[derive(Debug, PartialEq, Eq)]
pub enum DecodeError {
    /// It has more bytes than [`LARGEST_FILE`].
    TooManyBytes,
    /// It has more pixels than [`MOST_PIXELS`].
    TooManyPixels,
    /// It is damaged, in this way.
    Damaged(String),
}

impl From<ImageError> for DecodeError {
    fn from(error: ImageError) -> Self {
        match error {
            ImageError::Limits(_) => Self::TooManyPixels,
            _ => Self::Damaged(error.to_string()),
        }
    }
}

fn format(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled)
}

/// Whether a file begins as one that [`decode`] takes.
pub fn is_image(bytes: &[u8]) -> bool {
    format(bytes).is_some()
}

/// The image the right way up, and on white where it is transparent.
pub fn decode(bytes: &[u8]) -> Result<Image, DecodeError> {
    let damaged = |why: &str| DecodeError::Damaged(why.into());
    if bytes.len() > LARGEST_FILE {
        return Err(DecodeError::TooManyBytes);
    }
    let format = format(bytes).ok_or_else(|| damaged("it is no PNG, JPEG or WebP"))?;
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder()?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > MOST_PIXELS {
        return Err(DecodeError::TooManyPixels);
    }
    // The decoder would fill in the rest of a JPEG whose last scan has no end.
    let last = |marker: u8| bytes.windows(2).rposition(|pair| pair == [0xff, marker]);
    if format == ImageFormat::Jpeg && last(0xd9).is_none_or(|end| Some(end) < first_scan(bytes)) {
        return Err(damaged("the file is cut short"));
    }
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    let width = image.width() as usize;
    let rgb = match image.color().has_alpha() {
        true => image.into_rgba8().as_chunks().0.iter().flat_map(on_white).collect(),
        false => image.into_rgb8().into_raw(),
    };
    Image::new(width, &rgb).ok_or_else(|| damaged("it has no pixels"))
}

/// Where the pixels of a JPEG begin. The segments before that may hold a whole thumbnail.
fn first_scan(bytes: &[u8]) -> Option<usize> {
    let mut at = 2;
    while let [0xff, marker, high, low, ..] = *bytes.get(at..)? {
        match marker {
            0xda => return Some(at),
            0xff => at += 1,
            _ => at += 2 + usize::from(u16::from_be_bytes([high, low])),
        }
    }
    None
}

fn on_white(&[red, green, blue, alpha]: &[u8; 4]) -> [u8; 3] {
    [red, green, blue].map(|it| 255 - (u16::from(255 - it) * u16::from(alpha) / 255) as u8)
}
