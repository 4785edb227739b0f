//! Undo and redo.

use std::collections::VecDeque;
use std::time::Duration;

use crate::Draft;

const MAX_EDITS: usize = 1000;
/// Changes of one number that follow each other this closely are one drag.
const DRAG_PAUSE: Duration = Duration::from_secs(1);

#[derive(Clone, Default)]
pub(super) struct History {
    past: VecDeque<Draft>,
    future: Vec<Draft>,
    /// The key that is being dragged, and when it last moved.
    drag: Option<(String, Duration)>,
    /// Whether the last edit went on from the one before.
    is_continued: bool,
}

impl History {
    /// Call it before `draft` is edited. `dragged` is the key, if the edit is of a number.
    pub fn record(&mut self, draft: &Draft, dragged: Option<&str>, now: Duration) {
        let last = std::mem::replace(&mut self.drag, dragged.map(|key| (key.into(), now)));
        self.is_continued =
            last.is_some_and(|(key, moved)| Some(&*key) == dragged && now.saturating_sub(moved) < DRAG_PAUSE);
        if !self.is_continued {
            self.past.push_back(draft.clone());
            self.past.drain(..self.past.len().saturating_sub(MAX_EDITS));
        }
        self.future.clear();
    }

    pub fn is_dragging(&self, key: &str) -> bool {
        self.is_continued && self.drag.as_ref().is_some_and(|(dragged, _)| dragged == key)
    }

    /// Whether there was an edit to take back.
    pub fn undo(&mut self, draft: &mut Draft) -> bool {
        self.drag = None;
        self.past.pop_back().map(|earlier| self.future.push(std::mem::replace(draft, earlier))).is_some()
    }

    /// Whether there was an edit to make again.
    pub fn redo(&mut self, draft: &mut Draft) -> bool {
        self.future.pop().map(|later| self.past.push_back(std::mem::replace(draft, later))).is_some()
    }

    /// Whether there is an edit to take back, and one to make again.
    pub fn can_go(&self) -> [bool; 2] {
        [!self.past.is_empty(), !self.future.is_empty()]
    }

    /// Forgets an edit that was refused, now that the draft is as it was before it.
    pub fn forget_refused(&mut self, draft: &Draft) {
        self.past.pop_back_if(|earlier| earlier == draft);
    }
}
