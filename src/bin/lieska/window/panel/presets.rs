//! The strip of presets: the user's own, and then the built-ins.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use egui::{Align2, Color32, ColorImage, Context, FontId, Rect, ScrollArea, TextureHandle, Ui, UiBuilder, pos2, vec2};
use lieska::Catalogue;
use lieska::controller::Command;

use super::theme::{CONTROL, QUIET, TEXT};
use super::view::{Purpose, View, Wish};
use super::widgets::{Icon, icon, tile, title};

pub const THUMBNAIL: [u32; 2] = [192, 108];
const TILE: egui::Vec2 = vec2(96.0, 54.0);
const ARROW: f32 = 24.0;
/// The built-ins', one below another. `scripts/gallery` draws them.
const BUILT_IN: &[u8] = include_bytes!("../../../../../assets/thumbnails.jpg");

#[derive(Default)]
pub struct Presets {
    built_in: Option<Option<TextureHandle>>,
    own: HashMap<String, Option<TextureHandle>>,
    /// The preset that the strip last scrolled to.
    in_view: String,
}

pub fn thumbnail_of(preset: &Path) -> PathBuf {
    preset.with_extension("thumbnail.png")
}

pub fn texture(context: &Context, picture: &image::DynamicImage) -> TextureHandle {
    let size = [picture.width() as usize, picture.height() as usize];
    context.load_texture("picture", ColorImage::from_rgba_unmultiplied(size, &picture.to_rgba8()), Default::default())
}

impl Presets {
    pub fn show(&mut self, ui: &mut Ui, view: &View, wishes: &mut Vec<Wish>) {
        let (mut names, built_in) = (view.controller.choices(Catalogue::Presets), Catalogue::Presets.names());
        names.rotate_left(built_in.len());
        let whole = ui.available_rect_before_wrap();
        let mut turned = 0.0;
        for (symbol, name, x, way) in [
            (Icon::Back, "Earlier presets", whole.left(), 1.0),
            (Icon::Onward, "More presets", whole.right() - ARROW, -1.0),
        ] {
            let place = UiBuilder::new().max_rect(Rect::from_min_size(pos2(x, whole.top() + 19.0), vec2(ARROW, ARROW)));
            if icon(&mut ui.new_child(place), symbol, name, ARROW, TEXT).clicked() {
                turned = way * (whole.width() - 2.0 * TILE.x);
            }
        }
        let strip = |ui: &mut Ui| {
            ui.scroll_with_delta(vec2(turned, 0.0));
            ui.spacing_mut().item_spacing.x = 8.0;
            ui.add_space(2.0);
            for name in names {
                let is_current = name.eq_ignore_ascii_case(&view.controller.draft().base);
                let label = title(&Path::new(&name).file_stem().unwrap_or_default().to_string_lossy());
                let picture = self.picture(ui.ctx(), &name, &built_in);
                let button = captioned(ui, &label, is_current, |painter, rect| match picture {
                    Some((texture, part)) => {
                        _ = painter
                            .add(egui::epaint::RectShape::filled(rect, 4.0, Color32::WHITE).with_texture(texture, part))
                    }
                    None => _ = painter.rect_filled(rect, 4.0, CONTROL),
                });
                if is_current && std::mem::replace(&mut self.in_view, name.clone()) != name {
                    button.scroll_to_me(None);
                }
                let about =
                    Some(Catalogue::Presets.summary(&name)).filter(|summary| !summary.is_empty()).unwrap_or(&name);
                wishes.extend(button.on_hover_text(about).clicked().then(|| Command::Preset(name).into()));
            }
            let plus = |painter: &egui::Painter, rect: Rect| {
                _ = painter.text(rect.center(), Align2::CENTER_CENTER, "+", FontId::proportional(24.0), QUIET)
            };
            wishes.extend(
                captioned(ui, "Open a preset…", false, plus).clicked().then_some(Wish::Pick(Purpose::OpenPreset)),
            );
        };
        let between = &mut ui.new_child(UiBuilder::new().max_rect(whole.shrink2(vec2(ARROW + 4.0, 0.0))));
        ScrollArea::horizontal().auto_shrink([false, true]).show(between, |ui| ui.horizontal_top(strip));
    }

    /// The texture, and the part of it.
    fn picture(&mut self, context: &Context, name: &str, built_in: &[&str]) -> Option<(egui::TextureId, Rect)> {
        let loaded = |picture: image::ImageResult<_>| picture.ok().map(|picture| texture(context, &picture));
        let (handle, index, count) = match built_in.iter().position(|known| *known == name) {
            Some(index) => (
                &*self.built_in.get_or_insert_with(|| loaded(image::load_from_memory(BUILT_IN))),
                index,
                built_in.len(),
            ),
            None => (
                &*self.own.entry(name.into()).or_insert_with(|| loaded(image::open(thumbnail_of(Path::new(name))))),
                0,
                1,
            ),
        };
        // A little is left out at each end, where a neighbour would bleed in.
        let [top, bottom] = [0.02, 0.98].map(|share| (index as f32 + share) / count as f32);
        Some((handle.as_ref()?.id(), Rect::from_min_max(pos2(0.0, top), pos2(1.0, bottom))))
    }
}

fn captioned(ui: &mut Ui, label: &str, is_current: bool, paint: impl FnOnce(&egui::Painter, Rect)) -> egui::Response {
    let column = |ui: &mut Ui| {
        ui.add_space(2.0);
        let button = tile(ui, label, TILE, is_current, paint);
        let (room, _) = ui.allocate_exact_size(vec2(TILE.x, 14.0), egui::Sense::hover());
        let colour = if is_current { TEXT } else { QUIET };
        ui.painter_at(room.expand(2.0)).text(
            room.center(),
            Align2::CENTER_CENTER,
            label,
            FontId::proportional(12.0),
            colour,
        );
        button
    };
    ui.vertical(column).inner
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_built_in_has_a_thumbnail() {
        let (all, [width, height]) = (image::load_from_memory(super::BUILT_IN).unwrap(), super::THUMBNAIL);
        assert_eq!(
            [all.width(), all.height()],
            [width, height * lieska::Catalogue::Presets.names().len() as u32],
            "run scripts/gallery"
        );
    }
}
