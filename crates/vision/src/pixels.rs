//! An image as plain colours, and the terms in which the other modules speak of it.

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

/// A position or a size: first across the image, and then down it.
pub(crate) type Pair<T> = [T; 2];

/// A larger image is shrunk first. This spares a phone's screen, and halves that of a large monitor.
const MOST_PIXELS_READ: usize = 5_000_000;

/// The pixels of a screenshot.
pub struct Image {
    pub(crate) size: Pair<usize>,
    pixels: Vec<Rgb>,
    /// How many pixels of the original lie along the side of one of these.
    pub(crate) scale: usize,
}

impl Image {
    /// Takes three bytes for each pixel, row by row from the top. There is no image unless they fill their last row.
    pub fn new(width: usize, bytes: &[u8]) -> Option<Self> {
        let (pixels, []) = bytes.as_chunks::<3>() else { return None };
        let height = pixels.len().checked_div(width).filter(|rows| rows * width == pixels.len())?;
        let scale = (1..).find(|scale| pixels.len() / (scale * scale) <= MOST_PIXELS_READ)?;
        let size = [width / scale, height / scale];
        let shrunk = |at: usize| {
            let (x, y) = (at % size[0] * scale, at / size[0] * scale);
            mean((y..y + scale).flat_map(|y| &pixels[y * width + x..][..scale]).copied())
        };
        let pixels =
            if scale == 1 { pixels.to_vec() } else { (0..size[0] * size[1]).map(shrunk).collect() };
        Some(Self { size, pixels, scale })
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[Rgb]> {
        self.pixels.chunks(self.size[0].max(1))
    }

    /// The colour at a point, or else at the nearest point of the image.
    pub(crate) fn at(&self, point: Pair<f32>) -> Rgb {
        let within = |axis: usize| (point[axis] as usize).min(self.size[axis] - 1);
        self.pixels[within(1) * self.size[0] + within(0)]
    }
}

/// The largest difference in one channel.
pub(crate) fn contrast(a: Rgb, b: Rgb) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

pub(crate) fn mean(colours: impl IntoIterator<Item = Rgb>) -> Rgb {
    let (mut sums, mut number) = ([0; 3], 0);
    for colour in colours {
        sums.iter_mut().zip(colour).for_each(|(sum, it)| *sum += u32::from(it));
        number += 1;
    }
    sums.map(|sum| ((sum + number / 2) / number.max(1)) as u8)
}

/// The pair that has `own` on this axis, and `other` on the other one.
pub(crate) fn oriented<T>(axis: usize, own: T, other: T) -> Pair<T> {
    if axis == 0 { [own, other] } else { [other, own] }
}
