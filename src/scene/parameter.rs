//! The parameters of a user's shader: `override sway = 0.4; // 0..1 How far the flames lean.`

use naga::{Expression, Literal, Module};

use super::kind::{Field, Kind, as_number, normal_key};
use super::role::Role;
use super::settings::{SETTINGS, Setting};
use super::wgsl::Source;
use crate::Result;

/// The slots for each shader's parameters in the frame uniform.
pub const MAX_PARAMETERS: usize = 32;

/// A value that a shader offers for tuning.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parameter {
    /// Its name in presets and after `--set`: its WGSL name, after `flow-`, `fuel-` or `tint-` if that is taken.
    pub key: String,
    /// A number, a whole number or a switch, with its range.
    pub kind: Kind,
    /// The value in the file. A switch is 0 or 1.
    pub default: f32,
    /// The comment after the range.
    pub help: String,
    /// The shader that declares it.
    pub role: Role,
    /// Its place among that shader's values in the uniform.
    pub(crate) slot: usize,
    name: String,
    wgsl_type: &'static str,
}

impl Parameter {
    pub(super) fn read(&self, text: &str) -> Result<f32> {
        Ok(as_number(&self.kind.read(&self.key, text)?).unwrap_or_default())
    }

    /// Whether `key` would be its key, had no setting that name.
    pub(super) fn is_named(&self, key: &str) -> bool {
        normal_key(&self.name) == key
    }

    /// The value nearest to `text` that the parameter takes.
    pub(super) fn nearest(&self, text: &str) -> Option<String> {
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        match &self.kind {
            Kind::Number(range) => Some(number?.clamp(*range.start(), *range.end()).to_string()),
            Kind::Whole(range) => Some((number?.round() as i64).clamp(*range.start(), *range.end()).to_string()),
            _ => self.read(text).is_ok().then(|| text.into()),
        }
    }

    /// WGSL that gives the author's variable its value from its slot.
    pub(super) fn assignment(&self) -> String {
        format!("{} = {}(lieska_values[{}][{}]);", self.name, self.wgsl_type, self.slot / 4, self.slot % 4)
    }
}

/// The module's `override`s, in the file's order.
pub(super) fn declared(module: &Module, source: &Source, role: Role) -> Result<Vec<Parameter>> {
    let mut overrides: Vec<_> = module.overrides.iter().map(|(h, o)| (module.overrides.get_span(h), o)).collect();
    // One that is worked out from others follows them, and has no value of its own.
    let is_plain = |init: naga::Handle<Expression>| matches!(module.global_expressions[init], Expression::Literal(_));
    overrides.retain(|(_, declaration)| declaration.init.is_none_or(is_plain));
    overrides.sort_by_key(|(span, _)| span.to_range().map(|range| range.start));

    let mut parameters: Vec<Parameter> = Vec::new();
    for (span, declaration) in overrides {
        let name = declaration.name.clone().unwrap_or_default();
        let refuse = |cause: &str| source.error(span, format!("parameter `{name}` {cause}"));
        let (default, wgsl_type) = match declaration.init.map(|init| &module.global_expressions[init]) {
            Some(&Expression::Literal(Literal::F32(number))) => (number, "f32"),
            Some(&Expression::Literal(Literal::I32(whole))) => (whole as f32, "i32"),
            Some(&Expression::Literal(Literal::U32(whole))) => (whole as f32, "u32"),
            Some(&Expression::Literal(Literal::Bool(on))) => (on.into(), "bool"),
            _ => return Err(refuse("needs a plain default, as in `override sway = 0.4; // 0..1 Help.`")),
        };

        let line = source.text[span.to_range().unwrap_or_default().start..].lines().next();
        let comment = line.and_then(|line| line.split_once("//")).map_or("", |(_, comment)| comment.trim());
        let exact = default.to_value().as_float().unwrap_or_default();
        let usual = ((2.0 * exact).min(0.0), (2.0 * exact).max(1.0), comment);
        let (low, high, help) = range_in(comment).unwrap_or(usual);
        let kind = match wgsl_type {
            "bool" => Kind::Switch,
            _ if !(low..=high).contains(&exact) => {
                return Err(refuse(&format!("has the default {default}, outside its range {low}..{high}")));
            }
            "f32" => Kind::Number(low..=high),
            _ => Kind::Whole(low.ceil() as i64..=high.floor() as i64),
        };

        let key = free_key(normal_key(&name), role, &[]);
        if parameters.iter().any(|other| other.key == key) {
            return Err(refuse(&format!("has the same key, `{key}`, as another")));
        }
        if parameters.len() == MAX_PARAMETERS {
            return Err(refuse(&format!("is one too many: the limit is {MAX_PARAMETERS}")));
        }
        parameters.push(Parameter {
            key,
            kind,
            default,
            help: help.into(),
            role,
            slot: parameters.len(),
            name,
            wgsl_type,
        });
    }
    Ok(parameters)
}

/// `key`, after as many of the role's prefixes as it takes to be no setting's and none of these parameters'.
pub(super) fn free_key(mut key: String, role: Role, others: &[Parameter]) -> String {
    let settings = || SETTINGS.iter().map(Setting::key).chain(["version".into()]);
    while settings().chain(others.iter().map(|other| other.key.clone())).any(|taken| taken == key) {
        key = format!("{}-{key}", role.key());
    }
    key
}

/// Splits `LOW..HIGH help`.
fn range_in(comment: &str) -> Option<(f64, f64, &str)> {
    let (low, rest) = comment.trim_start_matches(['[', '(']).split_once("..")?;
    let rest = rest.trim_start_matches(['.', '=']).trim_start();
    let (high, help) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
    let number = |text: &str| text.trim().parse::<f64>().ok().filter(|number| number.abs() <= 1e9);
    Some((number(low)?, number(high.trim_end_matches([':', ',', ';', ']', ')']))?, help.trim()))
}
