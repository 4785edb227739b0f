//! Turns the mouse and fingers into gestures.

use std::collections::HashMap;

use lieska::Stroke;
use lieska::controller::Gesture;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent};

/// In picture heights.
const RADII: std::ops::RangeInclusive<f32> = 0.004..=0.25;
const PIXELS_PER_NOTCH: f32 = 40.0;

pub struct Brush {
    pub radius: f32,
    pub mouse: [f32; 2],
    held: Option<MouseButton>,
    fingers: HashMap<u64, [f32; 2]>,
}

impl Brush {
    pub fn new() -> Self {
        Self { radius: 0.016, mouse: [0.0; 2], held: None, fingers: HashMap::new() }
    }

    /// `picture` is in pixels. A stroke starts, and the wheel acts, only at a pixel that `is_free`.
    pub fn handle(
        &mut self,
        event: &WindowEvent,
        picture: egui::Rect,
        is_free: impl Fn([f32; 2]) -> bool,
    ) -> Vec<Gesture> {
        let (centre, height) = (picture.center(), picture.height().max(1.0));
        let to_heights =
            |at: PhysicalPosition<f64>| [(at.x as f32 - centre.x) / height, (centre.y - at.y as f32) / height];
        let is_free = |[x, y]: [f32; 2]| is_free([centre.x + x * height, centre.y - y * height]);
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                let from = std::mem::replace(&mut self.mouse, to_heights(position));
                return self.stroke(self.held, from, self.mouse);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                self.held = (state.is_pressed() && is_free(self.mouse)).then_some(button);
                return self.hold();
            }
            WindowEvent::MouseWheel { delta, .. } if is_free(self.mouse) => {
                let notches = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_PER_NOTCH,
                };
                self.radius = (self.radius * 1.15f32.powf(notches)).clamp(*RADII.start(), *RADII.end());
            }
            WindowEvent::Touch(Touch { id, phase, location, .. }) => {
                let to = to_heights(location);
                let start = (phase == TouchPhase::Started && is_free(to)).then_some(to);
                if let Some(from) = self.fingers.remove(&id).or(start) {
                    self.fingers.extend(matches!(phase, TouchPhase::Started | TouchPhase::Moved).then_some((id, to)));
                    return self.stroke(Some(MouseButton::Left), from, to);
                }
            }
            _ => {}
        }
        Vec::new()
    }

    pub fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// Keeps a brush that stands still at work.
    pub fn hold(&self) -> Vec<Gesture> {
        if self.held.is_some() { self.stroke(self.held, self.mouse, self.mouse) } else { Vec::new() }
    }

    fn stroke(&self, button: Option<MouseButton>, from: [f32; 2], to: [f32; 2]) -> Vec<Gesture> {
        let stroke = match button {
            Some(MouseButton::Left) => Some(Gesture::Paint(Stroke { from, to, radius: self.radius })),
            // Wider, so that going over a stroke once takes all of it.
            Some(MouseButton::Right) => Some(Gesture::Douse(Stroke { from, to, radius: 2.0 * self.radius + 0.02 })),
            _ => None,
        };
        std::iter::once(Gesture::Point(to)).chain(stroke).collect()
    }
}
