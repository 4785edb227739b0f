//! The macro that turns one list of settings into a struct, its defaults, its dials and a table.

macro_rules! settings {
    ($($group:literal { $(
        $(#[doc = $help:literal])+
        $field:ident: $type:ty = $default:expr, $kind:expr, $unit:literal, $rules:ident, $cost:ident $(($dial:ident))?
        $(, since $since:literal)?;
    )* })*) => {
        /// The value of every setting. Change them through a [`Preset`](crate::Preset) or a [`Dial`].
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct Settings { $($($(#[doc = $help])+ pub $field: $type,)*)* }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($($field: $default,)*)* }
            }
        }

        /// A number that [`Fire::set`](crate::Fire::set) changes while the fire burns.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Dial {
            $($($(#[doc = concat!("[`Settings::", stringify!($field), "`].")] $dial,)?)*)*
            /// The parameter at this place among the flow's, the fuel's and the tint's. [`Scene::dial`](crate::Scene::dial)
            /// finds one by its key.
            Parameter(usize),
        }

        /// Every setting, in the order of the panel and the reference page.
        pub static SETTINGS: &[Setting] = &[$($(Setting {
            field: stringify!($field),
            group: $group,
            kind: $kind,
            unit: $unit,
            rules: $rules,
            cost: Cost::$cost$((Dial::$dial))?,
            since: [$($since,)? 1][0],
            help: concat!($($help),+),
            get: |settings| settings.$field.to_value(),
            put: |settings, value| {
                if let Some(value) = Field::from_value(value) {
                    settings.$field = value;
                }
            },
        },)*)*];
    };
}

pub(super) use settings;
