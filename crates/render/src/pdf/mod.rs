//! Writes a picture as PDF. It holds no date and no random id, so a picture always has the same bytes.

mod fonts;
mod objects;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Filter, Name, Rect, Ref, TextStr};
use standoff_text::wording::printable;
use tiny_skia::Transform;

use self::fonts::Fonts;
use self::objects::{Objects, compressed, name, trace};
use super::Picture;
use super::drawing::{Colour, Drawing, Mark};
use super::paper::Fit;

/// Points in a CSS pixel.
const POINTS: f32 = 0.75;

/// A form must state a box, and is cut off there. No drawing reaches this far.
const REACH: f32 = 1e6;

impl Picture {
    /// The picture as the bytes of a PDF file. Unless other [`Paper`](crate::Paper) was chosen, its pages are A4, and also
    /// print on US Letter.
    pub fn pdf(&self) -> Vec<u8> {
        let mut writer = Writer::default();
        let [catalog, tree, information] = [(); 3].map(|()| writer.objects.reserve());
        let whole_page = self.paper.page();
        let pages: Vec<_> = match &self.pages[..] {
            [] => {
                vec![writer.page(&self.drawing, &self.paper.fit((self.width, self.height)), tree)]
            }
            pages => pages.iter().map(|page| writer.page(page, &whole_page, tree)).collect(),
        };
        writer.fonts.write(&mut writer.objects);
        let mut file = writer.objects.file;
        file.catalog(catalog).pages(tree);
        file.pages(tree).count(pages.len() as i32).kids(pages);
        file.document_info(information)
            .title(TextStr(&printable(&self.title)))
            .producer(TextStr("standoff"));
        file.finish()
    }
}

#[derive(Default)]
struct Writer {
    objects: Objects,
    fonts: Fonts,
    /// The form of each stamp, written once however often it is used.
    forms: HashMap<*const Drawing, Ref>,
}

/// The forms and fonts that one stream names.
#[derive(Default)]
struct Used {
    forms: BTreeSet<Ref>,
    fonts: BTreeSet<Ref>,
}

impl Used {
    fn list(&self, mut resources: Resources) {
        let pairs = |ids: &BTreeSet<Ref>| ids.iter().map(|&id| (name(id), id)).collect::<Vec<_>>();
        let (forms, fonts) = (pairs(&self.forms), pairs(&self.fonts));
        resources.x_objects().pairs(forms.iter().map(|(name, id)| (Name(name), *id)));
        resources.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name), *id)));
    }
}

impl Writer {
    fn page(&mut self, drawing: &Drawing, fit: &Fit, parent: Ref) -> Ref {
        let (width, height, scale) =
            (fit.paper.0 * POINTS, fit.paper.1 * POINTS, fit.scale * POINTS);
        let mut content = Content::new();
        // In a PDF, y runs up.
        let (x, y) = (fit.corner.0 * POINTS, height - fit.corner.1 * POINTS);
        content.transform([scale, 0.0, 0.0, -scale, x, y]);
        let used = self.paint(&mut content, drawing);
        let (stream, id) = (self.objects.stream(&content.finish()), self.objects.reserve());
        let mut page = self.objects.file.page(id);
        page.parent(parent).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        used.list(page.resources());
        id
    }

    fn form(&mut self, drawing: &Rc<Drawing>) -> Ref {
        if let Some(&id) = self.forms.get(&Rc::as_ptr(drawing)) {
            return id;
        }
        let mut content = Content::new();
        let used = self.paint(&mut content, drawing);
        let (data, id) = (compressed(&content.finish()), self.objects.reserve());
        let mut form = self.objects.file.form_xobject(id, &data);
        form.bbox(Rect::new(-REACH, -REACH, REACH, REACH)).filter(Filter::FlateDecode);
        used.list(form.resources());
        self.forms.insert(Rc::as_ptr(drawing), id);
        id
    }

    fn paint(&mut self, content: &mut Content, drawing: &Drawing) -> Used {
        let mut used = Used::default();
        content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
        for mark in &drawing.marks {
            match mark {
                Mark::Fill(path, colour) | Mark::Tiles(path, colour) => {
                    let [red, green, blue] = shares(*colour);
                    trace(content.set_fill_rgb(red, green, blue), path).fill_nonzero();
                }
                Mark::Stroke(path, colour, width) => {
                    let [red, green, blue] = shares(*colour);
                    content.set_stroke_rgb(red, green, blue).set_line_width(*width);
                    trace(content, path).stroke();
                }
                Mark::Stamp(other, place) => {
                    let form = self.form(other);
                    used.forms.insert(form);
                    content.save_state().transform(matrix(place));
                    content.x_object(Name(&name(form))).restore_state();
                }
                Mark::Words(line, colour, place) => {
                    let [red, green, blue] = shares(*colour);
                    content.set_fill_rgb(red, green, blue);
                    used.fonts.extend(self.fonts.show(content, line, place, &mut self.objects));
                }
            }
        }
        used
    }
}

fn shares(colour: Colour) -> [f32; 3] {
    colour.channels().map(|channel| (f32::from(channel) / 0.255).round() / 1000.0)
}

fn matrix(place: &Transform) -> [f32; 6] {
    [place.sx, place.ky, place.kx, place.sy, place.tx, place.ty]
}
