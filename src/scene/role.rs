//! The three jobs that a user's shader can do.

/// What a user's shader is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It says where the heat goes.
    Flow,
    /// It says what burns.
    Fuel,
    /// It changes the flames' colours.
    Tint,
}

impl Role {
    pub(crate) const ALL: [Self; 3] = [Self::Flow, Self::Fuel, Self::Tint];

    /// The setting that names such a shader, which is also the function that it defines.
    pub fn key(self) -> &'static str {
        match self {
            Self::Flow => "flow",
            Self::Fuel => "fuel",
            Self::Tint => "tint",
        }
    }
}
