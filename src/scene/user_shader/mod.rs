//! Users' shaders: WGSL that is checked and rewritten so that the engine can call it safely.
//!
//! A file is compiled on its own, after the helpers. naga then writes it out again with every name
//! prefixed and every loop on a budget, behind one function, such as `user_flow`.

mod budget;
mod compile;
mod contract;
mod guard;
mod helpers;
mod overrides;
mod stores;

pub(super) use compile::UserShader;
pub(super) use contract::understudy;
pub(super) use guard::check_nesting;
pub(super) use helpers::declared_names;
