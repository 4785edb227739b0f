//! What the user is told. All but hints go to the terminal at once, and a window may show them too.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crate::report::say;

/// A sender may repeat a mistake a thousand times a second, or make a new one each time. So each is
/// told once, until it has not been made for this long, and only so many are.
const MEMORY: Duration = Duration::from_secs(60);
const MOST_WARNINGS: usize = 100;

pub enum Item {
    Notice(String),
    Warning(String),
}

#[derive(Default)]
pub struct News {
    /// The newest that no window has shown.
    pub unshown: Option<Item>,
    /// The error of each file that is broken now.
    pub errors: Vec<String>,
    /// With control from outside: each warning, and when it was last due.
    warned: Option<HashMap<String, Instant>>,
}

impl News {
    pub fn new(is_controlled: bool) -> Self {
        Self { warned: is_controlled.then(HashMap::new), ..Self::default() }
    }

    pub fn hint(&mut self, text: &str) {
        self.unshown = Some(Item::Notice(text.into()));
    }

    pub fn tell(&mut self, text: String) {
        say(&text);
        self.unshown = Some(Item::Notice(text));
    }

    pub fn warn(&mut self, text: &str) {
        // A stranger's words must not steer the terminal.
        let text = text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
        if let Some(warned) = &mut self.warned {
            warned.retain(|_, due| due.elapsed() < MEMORY);
            let is_full = warned.len() >= MOST_WARNINGS && !warned.contains_key(&text);
            if is_full || warned.insert(text.clone(), Instant::now()).is_some() {
                return;
            }
        }
        say(format_args!("lieska: {text}"));
        self.unshown = Some(Item::Warning(text));
    }

    pub fn report(&mut self, outcome: anyhow::Result<()>) {
        outcome.unwrap_or_else(|error| self.warn(&format!("{error:#}")));
    }

    /// The terminal hears of each only once.
    pub fn set_errors(&mut self, errors: Vec<String>) {
        errors
            .iter()
            .filter(|error| !self.errors.contains(error))
            .for_each(|error| say(format_args!("lieska: {error}")));
        self.errors = errors;
    }
}
