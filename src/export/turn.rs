//! A frame's turn at an encoder, and its link to the frames on either side, whichever threads they are on.

use std::sync::mpsc::{Receiver, Sender, channel};

pub struct Turn {
    pub frame: u32,
    before: Receiver<Vec<u8>>,
    after: Sender<Vec<u8>>,
}

impl Turn {
    pub fn first_and_rest(frames: u32) -> (Self, impl Iterator<Item = Self>) {
        let mut last = channel().1;
        let mut turn = move |frame| {
            let (after, next) = channel();
            Self { frame, before: std::mem::replace(&mut last, next), after }
        };
        (turn(0), (1..frames).map(turn))
    }

    /// Hands these bytes to the next frame, and waits for those of the one before. `None` if that has none to give.
    pub fn trade(self, own: Vec<u8>) -> Option<Vec<u8>> {
        self.after.send(own).ok();
        self.before.recv().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_frame_gets_the_last_ones_bytes_and_none_waits_for_one_that_failed() {
        let (first, rest) = Turn::first_and_rest(5);
        let trade = |turn: Turn| {
            let own = vec![turn.frame as u8];
            std::thread::spawn(move || if turn.frame == 2 { None } else { turn.trade(own) })
        };
        let threads = Vec::from_iter(Vec::from_iter(std::iter::once(first).chain(rest)).into_iter().rev().map(trade));
        let given = Vec::from_iter(threads.into_iter().rev().map(|thread| thread.join().unwrap()));
        assert_eq!(given, [None, Some(vec![0]), None, None, Some(vec![3])]);
    }
}
