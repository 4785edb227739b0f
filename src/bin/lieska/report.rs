//! What the user is told on standard error.

use std::io::{self, Write};

/// Arguments that cannot be right whatever the files hold. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn say(message: impl std::fmt::Display) {
    writeln!(io::stderr(), "{message}").ok();
}
