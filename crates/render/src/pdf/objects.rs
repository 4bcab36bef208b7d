//! The numbered objects of a PDF file, and the paths in their streams.

use pdf_writer::{Content, Filter, Pdf, Ref};
use tiny_skia::{Path, PathSegment, Point};

use crate::drawing::rounded;

pub struct Objects {
    pub file: Pdf,
    next: Ref,
}

impl Default for Objects {
    fn default() -> Self {
        Self { file: Pdf::new(), next: Ref::new(1) }
    }
}

impl Objects {
    /// The number of an object that is still to be written.
    pub fn reserve(&mut self) -> Ref {
        self.next.bump()
    }

    pub fn stream(&mut self, data: &[u8]) -> Ref {
        let id = self.reserve();
        self.file.stream(id, &compressed(data)).filter(Filter::FlateDecode);
        id
    }
}

/// What streams call a form or a font.
pub fn name(id: Ref) -> Vec<u8> {
    format!("R{}", id.get()).into_bytes()
}

pub fn compressed(data: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(data, 6)
}

/// Makes `path` the current path.
pub fn trace<'a>(content: &'a mut Content, path: &Path) -> &'a mut Content {
    let short = |point: Point| [point.x, point.y].map(|value| rounded(value, 2) as f32);
    let mut last = Point::zero();
    for segment in path.segments() {
        let (operator, points) = match segment {
            PathSegment::MoveTo(to) => ("m", vec![to]),
            PathSegment::LineTo(to) => ("l", vec![to]),
            // PDF has only cubic curves.
            PathSegment::QuadTo(via, to) => {
                let handle = |end: Point| {
                    Point::from_xy((end.x + 2.0 * via.x) / 3.0, (end.y + 2.0 * via.y) / 3.0)
                };
                ("c", vec![handle(last), handle(to), to])
            }
            PathSegment::CubicTo(a, b, to) => ("c", vec![a, b, to]),
            PathSegment::Close => ("h", Vec::new()),
        };
        last = points.last().copied().unwrap_or(last);
        content.op(operator).operands(points.into_iter().flat_map(short));
    }
    content
}
