//! What the playground's controls are made from, as JSON. `src/playground/model.ts` has its types.

use lieska::{Catalogue, Kind, Palette, Preset, SETTINGS, Value};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

use crate::burner::Burner;

/// The built-ins.
#[wasm_bindgen]
pub fn catalogue() -> String {
    let listed = |set: Catalogue| -> Json {
        let entry = |name: &str| json!({ "name": name, "summary": set.summary(name), "text": set.text(name).ok() });
        set.names().into_iter().map(entry).collect()
    };
    let swatch = |name: &str| {
        let mut preset = Preset::newest();
        let palette = preset.set("palette", name).and_then(|()| Palette::load(&preset)).ok()?;
        Some(json!({ "name": name, "colours": Vec::from_iter(palette.to_string().lines().step_by(17)) }))
    };
    json!({
        "presets": listed(Catalogue::Presets),
        "flow": listed(Catalogue::Flows),
        "fuel": listed(Catalogue::Fuels),
        "tint": listed(Catalogue::Tints),
        "palettes": Vec::from_iter(Catalogue::Palettes.names().into_iter().filter_map(swatch)),
    })
    .to_string()
}

#[wasm_bindgen]
impl Burner {
    /// The preset, the history, and a control for each setting and parameter that does something.
    pub fn state(&self) -> String {
        let scene = self.controller.scene();
        let settings =
            SETTINGS.iter().filter(|setting| scene.uses(setting) && setting.kind != Kind::Strokes).map(|setting| {
                let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), String::from);
                control(
                    &setting.key(),
                    setting.group,
                    &setting.kind,
                    text(setting.value(scene.settings())),
                    setting.help(),
                )
            });
        let parameters = scene
            .parameters()
            .map(|(one, value)| control(&one.key, one.role.key(), &one.kind, value.to_string(), &one.help));
        let [can_undo, can_redo] = self.controller.can_undo_and_redo();
        json!({
            "preset": self.controller.shown().draft.base,
            "canUndo": can_undo,
            "canRedo": can_redo,
            "controls": Vec::from_iter(settings.chain(parameters)),
        })
        .to_string()
    }
}

fn control(key: &str, group: &str, kind: &Kind, value: String, help: &str) -> Json {
    let input = match kind {
        Kind::Number(range) => json!({ "kind": "number", "min": range.start(), "max": range.end(), "isWhole": false }),
        Kind::Whole(range) => json!({ "kind": "number", "min": range.start(), "max": range.end(), "isWhole": true }),
        Kind::Switch => json!({ "kind": "switch" }),
        Kind::Choice(words) => json!({ "kind": "choice", "choices": words }),
        Kind::Source(Some(set)) if *set != Catalogue::Palettes => json!({ "kind": "choice", "choices": set.names() }),
        _ => json!({ "kind": "text" }),
    };
    json!({ "key": key, "group": group, "value": value, "help": help, "input": input })
}
