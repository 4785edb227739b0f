//! What a pass is: its WGSL, when it runs, and over what.

use wgpu::{BlendComponent, BlendFactor, BlendState};

use super::layout::{Layout, STRIPS};
use crate::{Dial, Face, Role, Scene, Settings, Size};

const DRAW: &[&str] = &[
    "shared/obstacle",
    "shared/front",
    "shared/tint",
    "shared/strips",
    "draw",
    "face/scorch",
    "face/study",
    "face/light",
    "face/show",
    "face/backing",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum When {
    /// After the grid has changed.
    Resized,
    /// Before the first step, and again whenever this has changed.
    Changed(Input),
    Step,
    /// Once for each picture, before the host's pass.
    Picture,
    /// In the host's pass.
    Render,
    /// There too, unless the target has been cleared to the palette's cold end.
    Background,
    /// In place of those, while another fire is leaving.
    Blend,
}

/// What is worked out ahead of the steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Input {
    Fuel,
    Cooling,
    Palette,
    /// The face, its size or the flames' size.
    Face,
    /// Only with all the others, for a picture that comes before any step.
    Air,
}

impl Input {
    pub const ALL: [Self; 5] = [Self::Fuel, Self::Cooling, Self::Palette, Self::Face, Self::Air];

    pub fn changed_by(dial: Dial) -> Option<Self> {
        match dial {
            Dial::FuelX | Dial::FuelY | Dial::FuelSize | Dial::FuelStrength => Some(Self::Fuel),
            Dial::CoolingStrength | Dial::CoolingScale | Dial::CoolingContrast => Some(Self::Cooling),
            Dial::KelvinCold | Dial::KelvinHot | Dial::Opacity => Some(Self::Palette),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Pass {
    pub when: When,
    pub code: Code,
    /// Its invocations, or in `width` its quads.
    pub count: fn(&Layout, &Settings) -> Size,
    /// Its invocations along z.
    pub depth: fn(&Layout) -> u32,
    /// A pass is compiled whatever this says, so that no dial has to compile anything.
    pub runs: fn(&Layout, &Settings) -> bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Code {
    /// The engine's shaders, after those that every pass gets.
    pub files: &'static [&'static str],
    /// The user's shader that it calls.
    pub calls: Option<Role>,
    /// The compute or fragment entry point.
    pub entry: &'static str,
    pub switches: Vec<(&'static str, bool)>,
    pub drawing: Option<Drawing>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Drawing {
    pub vertex: &'static str,
    pub ink: Ink,
    /// The fields to draw into. With none, it is the host's target.
    pub into: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ink {
    /// Covers an opaque target, and lies over a transparent one.
    Flames,
    Over,
    /// One quad for each spark. It only ever adds light, even in front of a brighter flame.
    Sparks,
}

impl Ink {
    /// For the flames in the host's pass.
    pub fn of_flames(scene: &Scene) -> Self {
        if scene.face().is_behind() { Self::Over } else { Self::Flames }
    }

    pub fn blend(self, is_transparent: bool) -> Option<BlendState> {
        let screen = BlendComponent { dst_factor: BlendFactor::OneMinusSrc, ..BlendComponent::REPLACE };
        match self {
            Self::Flames if !is_transparent => None,
            Self::Flames | Self::Over => Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            Self::Sparks => Some(BlendState { color: screen, alpha: BlendComponent::OVER }),
        }
    }
}

impl Pass {
    pub fn compute(
        when: When,
        entry: &'static str,
        files: &'static [&'static str],
        count: fn(&Layout, &Settings) -> Size,
    ) -> Self {
        let code = Code { files, calls: None, entry, switches: Vec::new(), drawing: None };
        Self { when, code, count, depth: |_| 1, runs: |_, _| true }
    }

    /// One quad in the host's pass, by these entry points.
    pub fn draw(vertex: &'static str, fragment: &'static str, ink: Ink) -> Self {
        Self::compute(When::Render, fragment, DRAW, |_, _| Size::new(1, 1)).on_quads(vertex, ink).calling(Role::Tint)
    }

    pub fn blend() -> Self {
        Self::compute(When::Blend, "show_blend", &["shared/strips", "blend"], |_, _| Size::new(1, 1))
            .on_quads("whole_picture", Ink::Flames)
    }

    /// Parts of the picture's strips, by one of the vertex shaders in `shared/strips.wgsl`.
    pub fn strips(vertex: &'static str, fragment: &'static str, ink: Ink) -> Self {
        let mut pass = Self::draw(vertex, fragment, ink);
        pass.count = match vertex {
            "glowing_parts" | "dark_parts" => |_, _| Size::new(2 * STRIPS, 1),
            _ => |_, _| Size::new(STRIPS, 1),
        };
        pass
    }

    pub fn darkness(ink: Ink) -> Self {
        Self { when: When::Background, ..Self::strips("dark_parts", "darkness", ink) }
    }

    /// `None` unless there is a face in front of the flames. One pass draws it whole, and another while fronts cross it.
    pub fn face(face: Face, has_fronts: bool) -> Option<Self> {
        let pass = Self::draw("face_quad", "show_face", Ink::Over).of(face).switch("FRONTS", has_fronts);
        (face != Face::None && !face.is_behind()).then_some(pass)
    }

    pub fn of(self, face: Face) -> Self {
        self.switch("DARK_FACE", face == Face::Dark).switch("GLOWING_FACE", face == Face::Glow)
    }

    pub fn find_warmth() -> Self {
        Self::compute(When::Picture, "find_warmth", &["survey"], |l, _| l.tiles())
    }

    pub fn measure_strips() -> Self {
        Self::compute(When::Picture, "measure_strips", &["survey"], |_, _| Size::new(STRIPS, 1))
    }

    /// Makes its entry point a fragment shader.
    pub fn on_quads(mut self, vertex: &'static str, ink: Ink) -> Self {
        self.code.drawing = Some(Drawing { vertex, ink, into: &[] });
        self
    }

    pub fn into(mut self, fields: &'static [&'static str]) -> Self {
        self.code.drawing.iter_mut().for_each(|drawing| drawing.into = fields);
        Self { when: When::Picture, ..self.switch("OFFSCREEN", true) }
    }

    pub fn calling(mut self, role: Role) -> Self {
        self.code.calls = Some(role);
        self
    }

    /// Sets an `override` in the WGSL.
    pub fn switch(mut self, name: &'static str, is_on: bool) -> Self {
        self.code.switches.push((name, is_on));
        self
    }

    pub fn for_each(self, depth: fn(&Layout) -> u32) -> Self {
        Self { depth, ..self }
    }

    pub fn only_if(self, runs: fn(&Layout, &Settings) -> bool) -> Self {
        Self { runs, ..self }
    }
}
