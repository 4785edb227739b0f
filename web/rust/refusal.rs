//! The library's errors as JavaScript's.

use js_sys::Reflect;
use lieska::Error;
use wasm_bindgen::JsValue;

/// It is thrown as an `Error` with the fields of `Refusal` in `src/refusal.ts`.
pub struct Refusal(Error);

pub type Result<T> = std::result::Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        let field = |name: &str, value: JsValue| drop(Reflect::set(&thrown, &name.into(), &value));
        match error {
            Error::NotSupplied(path) => field("missing", path.display().to_string().into()),
            Error::Shader { file, span, .. } => {
                field("file", file.into());
                field("bytes", vec![span.start as u32, span.end as u32].into());
            }
            _ => {}
        }
        thrown.into()
    }
}
