//! How other threads reach the one that draws.

use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};

use lieska::controller::Command;

/// The most that is taken in between two frames. A sender with more has to wait.
pub const CAPACITY: usize = 4096;

pub enum Post {
    Command(Command),
    /// A preset that may only be a built-in or one that the user has saved.
    KnownPreset(String),
    Notice(String),
    Complaint(String),
}

#[derive(Clone)]
pub struct Mailer {
    posts: SyncSender<Post>,
    bell: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
}

pub fn open() -> (Mailer, Receiver<Post>) {
    let (posts, inbox) = sync_channel(CAPACITY);
    (Mailer { posts, bell: Arc::default() }, inbox)
}

impl Mailer {
    /// For a reader that sleeps.
    pub fn ring_with(&self, bell: impl Fn() + Send + Sync + 'static) {
        self.bell.get_or_init(|| Box::new(bell));
    }

    pub fn ring(&self) {
        self.bell.get().inspect(|bell| bell());
    }

    pub fn send(&self, post: Post) {
        self.posts.send(post).ok();
        self.ring();
    }
}
