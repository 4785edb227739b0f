//! What to write in WGSL, for the habits that people bring from GLSL and Shadertoy, and for slips.

use naga::keywords::wgsl::BUILTIN_IDENTIFIERS;

use super::tokens::{Token, arguments, extent, tokens};
use crate::error::nearest;

/// GLSL's types, with WGSL's.
const TYPES: [(&str, &str); 19] = [
    ("float", "f32"),
    ("int", "i32"),
    ("uint", "u32"),
    ("bool", "bool"),
    ("void", ""),
    ("vec2", "vec2f"),
    ("vec3", "vec3f"),
    ("vec4", "vec4f"),
    ("ivec2", "vec2i"),
    ("ivec3", "vec3i"),
    ("ivec4", "vec4i"),
    ("uvec2", "vec2u"),
    ("uvec3", "vec3u"),
    ("uvec4", "vec4u"),
    ("mat2", "mat2x2f"),
    ("mat3", "mat3x3f"),
    ("mat4", "mat4x4f"),
    ("float2", "vec2f"),
    ("float3", "vec3f"),
];

const NAMES: [(&[&str], &str); 10] = [
    (&["iTime", "iGlobalTime", "time", "u_time", "uTime"], "the time in seconds is the argument `t`"),
    (&["iResolution", "resolution", "u_resolution"], "`p` is in picture heights already, and `aspect()` is the width"),
    (&["iMouse", "mouse", "u_mouse"], "write `pointer()`"),
    (&["fragCoord", "gl_FragCoord", "uv"], "the place is the argument `p`, in picture heights from the centre"),
    (&["fragColor", "gl_FragColor"], "give the result with `return`"),
    (&["mod", "fmod"], "for `mod(x, y)`, write `x - y * floor(x / y)`, or `x % y` if x is never negative"),
    (&["lerp"], "write `mix`"),
    (&["M_PI"], "write `PI`"),
    (&["texture", "texture2D", "iChannel0", "iChannel1"], "there are no textures; `noise(p)` gives smooth noise"),
    (&["dFdx", "dFdy"], "there are no derivatives; take the difference between two nearby places"),
];

/// For a mistake at this offset of `text`, of which the compiler said `cause`.
pub fn hint(text: &str, offset: usize, cause: &str) -> Option<String> {
    let all = tokens(text);
    let here = all.partition_point(|&(at, _)| at < offset).min(all.len().checked_sub(1)?);
    let (line_start, word) = (text[..offset].rfind('\n').map_or(0, |end| end + 1), all[here].1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let starts = |&(at, word): &Token| at < line_start || [";", "{", "}"].contains(&word);
    let start = all[..here].iter().rposition(starts).map_or(0, |last| last + 1);
    let end = all[here..].iter().position(|(_, word)| [";", "{"].contains(word)).map_or(all.len(), |end| here + end);
    let statement = &all[start..end];

    directive(line)
        .or_else(|| declaration(text, statement))
        .or_else(|| cause.contains("no definition").then(|| name(word, &all)).flatten())
        .or_else(|| call(text, &all[here.saturating_sub(2)..end.max(here)], cause))
        .or_else(|| grammar(statement, word, cause))
}

fn wgsl_type(glsl: &str) -> Option<&'static str> {
    TYPES.iter().find(|(known, _)| *known == glsl).map(|&(_, wgsl)| wgsl)
}

fn directive(line: &str) -> Option<String> {
    let words: Vec<&str> = line.split("//").next()?.split_whitespace().collect();
    Some(match words[..] {
        ["#define", name, ref value @ ..] if !name.contains('(') => {
            format!("write `const {name} = {};`", if value.is_empty() { "true".into() } else { value.join(" ") })
        }
        ["#define", ..] => {
            "there are no macros; write a function, as in `fn square(x: f32) -> f32 { return x * x; }`".into()
        }
        ["#include" | "#import", ..] => {
            "there is no #include; paste that code here. Helpers such as `noise` are built in".into()
        }
        ["precision", ..] => "delete this line".into(),
        [first, ..] if first.starts_with('#') => "there is no preprocessor; delete this line".into(),
        _ => return None,
    })
}

/// GLSL puts a type before its name.
fn declaration(text: &str, statement: &[Token]) -> Option<String> {
    let is_name = |word: &str| word.starts_with(|c: char| c.is_alphabetic() || c == '_');
    let is_type = |word: &str| wgsl_type(word).is_some() || TYPES.iter().any(|&(_, wgsl)| wgsl == word);
    let at = statement.windows(2).position(|pair| is_type(pair[0].1) && is_name(pair[1].1))?;
    let typed = |ty: &str, name: &str| format!("{name}: {}", wgsl_type(ty).unwrap_or(ty));
    let (ty, name, rest) = (statement[at].1, statement[at + 1].1, &statement[at + 2..]);
    let value = text[extent(rest)].lines().next().unwrap_or_default();
    Some(match (statement[0].1, rest.first()) {
        _ if name == "mainImage" => {
            "there is no mainImage; `lieska show flow up` prints a function to start from".into()
        }
        ("fn", _) => format!("write `{}`", typed(ty, name)),
        ("uniform", _) => format!("write `override {name} = 1.0;`, which gets a slider"),
        (_, Some((_, "("))) => {
            let argument = |words: &[Token]| words.last_chunk().map(|[(_, ty), (_, name)]| typed(ty, name));
            let listed: Vec<String> = arguments(rest).into_iter().filter_map(argument).collect();
            let result = if ty == "void" { String::new() } else { format!(" -> {}", wgsl_type(ty).unwrap_or(ty)) };
            format!("write `fn {name}({}){result}`", listed.join(", "))
        }
        ("const", _) => format!("write `const {name} {value};`"),
        (_, Some((_, "="))) if value[1..].trim().parse::<i64>().is_ok() && ty != "int" => {
            format!("write `var {} {value};`", typed(ty, name))
        }
        (_, Some((_, "="))) => format!("write `var {name} {value};`, or `let` if it never changes"),
        _ => format!("write `var {};`", typed(ty, name)),
    })
}

fn name(unknown: &str, all: &[Token]) -> Option<String> {
    let is_declared = |pair: &&[Token]| {
        ["fn", "let", "var", "const", "override", "struct", "alias"].contains(&pair[0].1) || pair[1].1 == ":"
    };
    let declared = all.windows(2).filter(is_declared).map(|pair| if pair[1].1 == ":" { pair[0].1 } else { pair[1].1 });
    let known = declared.chain(BUILTIN_IDENTIFIERS.iter().copied());
    let habit = NAMES.iter().find(|(names, _)| names.contains(&unknown)).map(|(_, hint)| hint.to_string());
    let meant = || nearest(unknown, known.filter(|name| *name != unknown && !name.starts_with("lieska_")));
    habit
        .or(wgsl_type(unknown).map(|ty| format!("write `{ty}`")))
        .or_else(|| Some(format!("did you mean `{}`?", meant()?)))
}

fn call(text: &str, words: &[Token], cause: &str) -> Option<String> {
    let at = words.iter().position(|&(_, word)| word == "atan").filter(|_| cause.contains("`atan`"));
    if let Some(at) = at {
        let [y, x] = arguments(&words[at + 1..])[..] else { return None };
        return Some(format!("write `atan2({}, {})`", &text[extent(y)], &text[extent(x)]));
    }
    let spreads =
        ["clamp", "max", "min", "step", "smoothstep", "pow"].iter().any(|name| cause.contains(&format!("`{name}`")));
    let size = (2..=4).find(|size| cause.contains(&format!("vec{size}f"))).filter(|_| spreads)?;
    Some(format!("its arguments are all vectors or all numbers, so write a number as in `vec{size}f(0.0)`"))
}

fn grammar(statement: &[Token], word: &str, cause: &str) -> Option<String> {
    let first = statement.first()?.1;
    let has = |wanted: &str| statement.iter().any(|&(_, word)| word == wanted);
    let mentions = |types: &[&str]| types.iter().any(|ty| cause.contains(ty));
    Some(match (first, word) {
        (_, "+" | "-") if cause.contains("found \"++\"") || cause.contains("found \"--\"") => {
            "write `i++` or `i--`, as a statement of its own".into()
        }
        (_, "st" | "s" | "stp") if cause.contains("accessor") => "a vector's parts are `xyzw` or `rgba`".into(),
        ("const", _) if cause.contains("const context") || cause.contains("before the shader runs") => {
            "write `let` in place of `const`".into()
        }
        (_, "?") => "for `condition ? a : b`, write `select(b, a, condition)`".into(),
        ("fn", _) if cause.contains("expected `{`") => "the result's type follows `->`".into(),
        ("if" | "else" | "for" | "while", _) if cause.contains("expected `{`") => {
            "put `{` and `}` round the body".into()
        }
        _ if cause.contains("swizzle") => {
            "assign the whole vector, as in `v = vec3f(a, v.z);`, or one part at a time".into()
        }
        _ if cause.contains("cannot assign") => {
            format!("only a `var` can change; declare it so, or copy it with `var own_{first} = {first};`")
        }
        _ if has("^") && mentions(&["f32", "float"]) => "for a power, write `pow(x, y)`".into(),
        _ if mentions(&["i32", "u32", "vec2i", "vec2u"])
            && (cause.starts_with("wrong type") || mentions(&["f32", "vec2f", "vec3f"])) =>
        {
            "whole numbers do not convert by themselves; convert one as in `f32(i)`, and write `1.0` for `1`".into()
        }
        _ => return None,
    })
}
