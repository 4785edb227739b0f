//! Cuts a line into runs that each have one direction and one font, from left to right.

use std::collections::HashMap;

use resvg::usvg::fontdb::{Database, FaceInfo, ID};
use skrifa::{MetadataProvider, Tag};
use unicode_bidi::ParagraphBidiInfo;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::fonts::{Choice, read, unlikeness};

const COLOUR_TABLES: [&[u8; 4]; 4] = [b"COLR", b"CBDT", b"sbix", b"SVG "];

pub(super) struct Run {
    pub text: String,
    pub face: ID,
    pub is_backwards: bool,
}

pub(super) struct Cutter<'a> {
    fonts: &'a Database,
    choice: Choice,
    /// The face of each letter so far. A fallback that is in use is tried before any new one.
    faces: HashMap<&'a str, ID>,
    in_use: Vec<ID>,
    /// Whether an emoji had to do without its colours.
    pub lacks_colour: bool,
}

impl<'a> Cutter<'a> {
    pub fn new(fonts: &'a Database, choice: Choice) -> Self {
        Self { fonts, choice, faces: HashMap::new(), in_use: vec![choice.face], lacks_colour: false }
    }

    /// Fails with a letter that no font has. The line takes its direction from its first strong letter.
    pub fn cut(&mut self, line: &'a str) -> Result<Vec<Run>, &'a str> {
        let (mut runs, directions) = (Vec::<Run>::new(), ParagraphBidiInfo::new(line, None));
        let (levels, ranges) = if line.is_empty() { Default::default() } else { directions.visual_runs(0..line.len()) };
        for range in ranges {
            let (first, is_backwards) = (runs.len(), levels[range.start].is_rtl());
            for letter in line[range].graphemes(true) {
                let face = self.face_for(letter).ok_or(letter)?;
                match runs[first..].last_mut().filter(|run| run.face == face) {
                    Some(run) => run.text += letter,
                    None => runs.push(Run { text: letter.into(), face, is_backwards }),
                }
            }
            if is_backwards {
                runs[first..].reverse();
            }
        }
        Ok(runs)
    }

    fn face_for(&mut self, letter: &'a str) -> Option<ID> {
        if let Some(&face) = self.faces.get(letter) {
            return Some(face);
        }
        let Self { fonts, choice, .. } = *self;
        // Emoji are as wide as ideographs, and are no letters.
        let is_symbol = |c: char| matches!(c, '\u{2300}'..='\u{2bff}' | '\u{1f000}'..='\u{1faff}' | '\u{fe0f}');
        let is_emoji = letter.width() > 1 && letter.contains(is_symbol);
        // Whether the face has the letter, and if so whether it has colours just where they are wanted.
        let suits = |face: ID| {
            let judged = read(fonts, face, |font| {
                let has =
                    letter.chars().all(|c| c.is_whitespace() || is_invisible(c) || font.charmap().map(c).is_some());
                has.then(|| COLOUR_TABLES.iter().any(|table| font.table_data(Tag::new(table)).is_some()) == is_emoji)
            });
            judged.flatten()
        };
        let is_own = |&face: &ID| suits(face).is_some_and(|suits| suits || (face == choice.face && !is_emoji));
        let ranked = |face: &FaceInfo| {
            Some((!suits(face.id)?, unlikeness(fonts, face, choice.weight, choice.is_italic), face.id))
        };
        let best = || fonts.faces().filter_map(ranked).min_by_key(|&(clashes, unlikeness, _)| (clashes, unlikeness));
        let face = self.in_use.iter().copied().find(is_own).or_else(|| Some(best()?.2))?;
        self.lacks_colour |= is_emoji && suits(face) == Some(false);
        self.in_use.extend((!self.in_use.contains(&face)).then_some(face));
        self.faces.insert(letter, face);
        Some(face)
    }
}

/// Joiners, marks of direction, variation selectors and tags, for which shaping needs no glyph.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}')
        || matches!(c, '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0000}'..='\u{e0fff}')
}
