//! The commands that the keys give.

use lieska::Catalogue;
use lieska::controller::{Action, Command};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

pub fn command(key: &Key, place: PhysicalKey, modifiers: ModifiersState) -> Option<Command> {
    let typed = key.to_text().unwrap_or_default().to_lowercase();
    // Keyboards for other scripts have the US letters printed on them too. Greek has `;` on Q.
    let letter = match place {
        PhysicalKey::Code(KeyCode::KeyQ) if typed == ";" => "q",
        PhysicalKey::Code(code) if !typed.is_ascii() => us_letter(code),
        _ => &typed,
    };
    let is_shortcut = is_shortcut(modifiers);
    Some(match (key, letter) {
        (_, "z") if is_shortcut && !modifiers.shift_key() => Command::Undo,
        (_, "s") if is_shortcut => Command::Shell(Action::Save),
        (_, "q") if is_shortcut => Command::Shell(Action::Quit),
        (_, "z" | "y") if is_shortcut => Command::Redo,
        // Ctrl+R or Alt+Tab is meant for something else.
        _ if !(modifiers - ModifiersState::SHIFT).is_empty() => return None,
        (Key::Named(NamedKey::ArrowLeft), _) => Command::Cycle(Catalogue::Flows, -1),
        (Key::Named(NamedKey::ArrowRight), _) => Command::Cycle(Catalogue::Flows, 1),
        (Key::Named(NamedKey::ArrowUp), _) => Command::Cycle(Catalogue::Presets, -1),
        (Key::Named(NamedKey::ArrowDown), _) => Command::Cycle(Catalogue::Presets, 1),
        (_, "p") => Command::Cycle(Catalogue::Palettes, 1),
        (_, " ") => Command::TogglePause,
        (_, "n" | ".") => Command::Step,
        (Key::Named(NamedKey::Enter), _) => Command::Replay,
        (_, "r") => Command::Restart,
        // Shift+Tab moves the focus into the panel.
        (Key::Named(NamedKey::Tab), _) if !modifiers.shift_key() => Command::Shell(Action::TogglePanel),
        (Key::Named(NamedKey::F12), _) | (_, "s") => Command::Shell(Action::Screenshot),
        (_, "e") => Command::Shell(Action::Export),
        (Key::Named(NamedKey::F11), _) | (_, "f") => Command::Shell(Action::ToggleFullscreen),
        (Key::Named(NamedKey::F9), _) => Command::Shell(Action::ResetGpu),
        (Key::Named(NamedKey::Escape), _) => Command::Shell(Action::Back),
        (_, "q") => Command::Shell(Action::Quit),
        _ => return None,
    })
}

pub fn is_shortcut(modifiers: ModifiersState) -> bool {
    if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() }
}

fn us_letter(code: KeyCode) -> &'static str {
    match code {
        KeyCode::KeyE => "e",
        KeyCode::KeyF => "f",
        KeyCode::KeyN => "n",
        KeyCode::KeyP => "p",
        KeyCode::KeyQ => "q",
        KeyCode::KeyR => "r",
        KeyCode::KeyS => "s",
        KeyCode::KeyY => "y",
        KeyCode::KeyZ => "z",
        KeyCode::Period => ".",
        _ => "",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_letter_counts_by_its_place_only_in_another_script() {
        let pressed =
            |typed: &str, code| command(&Key::Character(typed.into()), PhysicalKey::Code(code), Default::default());
        let quit = Some(Command::Shell(Action::Quit));
        assert_eq!(pressed("Ы", KeyCode::KeyS), Some(Command::Shell(Action::Screenshot)));
        assert_eq!(pressed("ρ", KeyCode::KeyR), Some(Command::Restart));
        assert!(pressed(";", KeyCode::KeyQ) == quit && pressed("q", KeyCode::KeyA) == quit);
        assert!(pressed("a", KeyCode::KeyQ).is_none() && pressed("'", KeyCode::KeyQ).is_none());
    }
}
