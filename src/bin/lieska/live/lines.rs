//! Commands on standard input.

use std::io::{BufRead, Read, stdin};

use super::inbox::{Mailer, Post};

const MAX_LINE_BYTES: usize = 64 << 10;

/// The fire burns on when the input ends.
pub fn listen(mailer: Mailer) {
    std::thread::spawn(move || {
        let (mut input, mut line) = (stdin().lock(), Vec::new());
        while (&mut input).take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut line).is_ok_and(|count| count > 0) {
            let text = encoding_rs::UTF_8.decode(&line).0;
            if line.len() == MAX_LINE_BYTES && !line.ends_with(b"\n") {
                mailer.send(Post::Complaint(format!("a line is longer than the limit of {MAX_LINE_BYTES} bytes")));
                input.skip_until(b'\n').ok();
            } else if line.contains(&0) {
                mailer.send(Post::Complaint("a line has zero bytes in it, as UTF-16 has; send UTF-8".into()));
            } else if !(text.trim().is_empty() || text.trim().starts_with('#')) {
                mailer.send(
                    text.parse().map_or_else(|cause: lieska::Error| Post::Complaint(cause.to_string()), Post::Command),
                );
            }
            line.clear();
        }
    });
}
