//! Sets text as an SVG, which shapes and draws it, colour emoji included.

use colorgrad::Color;
use resvg::usvg::fontdb::{Database, FaceInfo, ID};
use resvg::usvg::{self, FontdbResolver, Node, Rect, Tree};

use super::fonts::{Choice, advance, choose, fonts};
use super::runs::{Cutter, Run};
use super::styles::escaped;
use super::vector::Vector;
use crate::scene::files::Files;
use crate::scene::recipe::Lettering;
use crate::{Error, Result};

/// In units of the font size, which is 100.
const LINE_HEIGHT: usize = 120;
/// Between these, even a lone bracket or a last space runs from right to left.
const BACKWARDS: [&str; 2] = ["\u{202b}", "\u{200f}"];

/// Lines of runs, and the fonts that they name.
struct Cut {
    fonts: Database,
    choice: Choice,
    lines: Vec<Vec<Run>>,
    lacks_colour: bool,
}

/// Centres each line.
pub(in crate::scene) fn typeset(files: &Files, lettering: &Lettering, lines: &[String]) -> Result<Vector> {
    // Scanning the system's fonts is slow, so it waits until the text or the font needs them.
    let is_built_in = lettering.weight.is_none() && lettering.font.is_empty();
    let cut = match Cut::new(files, lettering, lines, false) {
        Ok(cut) if files.is_memory_only || (is_built_in && !cut.lacks_colour) => cut,
        _ => Cut::new(files, lettering, lines, !files.is_memory_only)?,
    };
    // The runs are set once to measure them, and again in their places.
    let measured = cut.drawn(lettering, |_| 0.0)?;
    let width = |id: &str, run: &Run| match measured.node_by_id(id) {
        Some(Node::Text(text)) => text.bounding_box().width(),
        // Text that draws nothing is left out of the tree.
        _ => advance(&cut.fonts, run.face, &run.text),
    };
    let starts = |(row, runs): (usize, &Vec<Run>)| {
        let widths: Vec<f32> = (0..).zip(runs).map(|(column, run)| width(&format!("{row}-{column}"), run)).collect();
        let left = -0.5 * widths.iter().sum::<f32>();
        widths.into_iter().scan(left, |x, width| Some(std::mem::replace(x, *x + width))).collect::<Vec<_>>()
    };
    let starts: Vec<Vec<f32>> = cut.lines.iter().enumerate().map(starts).collect();
    let tree = cut.drawn(lettering, |[row, column]| starts[row][column])?;

    let ink = |node: &Node| if let Node::Text(text) = node { text.flattened().stroke_bounding_box() } else { None };
    let inked = tree.root().children().iter().filter_map(ink).filter(|ink| ink.width() > 0.0);
    let bounds = inked.reduce(|a: Rect, b| a.join(&b).unwrap_or(a));
    let bounds = bounds.ok_or_else(|| Error::value("text", &lettering.text, "it has no visible characters"))?;
    Ok(Vector { tree, bounds, canvas: None })
}

impl Cut {
    fn new(files: &Files, lettering: &Lettering, lines: &[String], with_system: bool) -> Result<Self> {
        let mut fonts = fonts(with_system);
        let choice = choose(files, &mut fonts, &lettering.font, lettering.weight)?;
        let mut cutter = Cutter::new(&fonts, choice);
        let lines = lines.iter().map(|line| cutter.cut(line)).collect::<Result<Vec<_>, _>>().map_err(|missing| {
            Error::value(
                "text",
                &lettering.text,
                format!("no installed font has `{missing}`; give one that does with --font"),
            )
        })?;
        Ok(Self { lacks_colour: cutter.lacks_colour, fonts, choice, lines })
    }

    /// `start` gives the left end of the run in a row and a column.
    fn drawn(&self, lettering: &Lettering, start: impl Fn([usize; 2]) -> f32) -> Result<Tree> {
        let (mut used, mut elements) = (Vec::<ID>::new(), String::new());
        for (row, runs) in self.lines.iter().enumerate() {
            for (column, run) in runs.iter().enumerate() {
                used.extend((!used.contains(&run.face)).then_some(run.face));
                let family = used.iter().take_while(|&&face| face != run.face).count();
                let [before, after] = if run.is_backwards { BACKWARDS } else { [""; 2] };
                let (x, y, text) =
                    (start([row, column]), row * LINE_HEIGHT, [before, &escaped(&run.text), after].concat());
                elements +=
                    &format!(r#"<text id="{row}-{column}" x="{x}" y="{y}" font-family="f{family}">{text}</text>"#);
            }
        }
        // Each face gets a family of its own, so that no name has to be quoted or can be shared.
        let mut fonts = Database::new();
        for (family, face) in used.iter().filter_map(|&face| self.fonts.face(face)).enumerate() {
            let families = face.families.iter().map(|&(_, language)| (format!("f{family}"), language)).collect();
            fonts.push_face_info(FaceInfo { families, ..face.clone() });
        }
        let hex =
            |colour: &str| Color::from_html(colour).map_or("white".into(), |colour| colour.to_css_hex().to_string());
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1" font-size="100" font-style="{}"
                style="font-variation-settings: 'wght' {}" fill="{}" stroke="{}" stroke-width="{}"
                stroke-linejoin="round" paint-order="stroke" xml:space="preserve">{elements}</svg>"#,
            if self.choice.is_italic { "italic" } else { "normal" },
            self.choice.weight,
            hex(&lettering.colour),
            hex(&lettering.outline),
            if lettering.outline.is_empty() { 0.0 } else { 200.0 * lettering.outline_width },
        );
        let fonts = FontdbResolver::new(|| fonts);
        let resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        Tree::from_str(&svg, &usvg::Options::default(), &resolvers)
            .map_err(|cause| Error::value("text", &lettering.text, cause))
    }
}
