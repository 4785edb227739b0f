//! The one GPU device of a page.

use std::cell::RefCell;

use lieska::{Gpu, Program, wgpu};
use wasm_bindgen::prelude::*;

use crate::refusal::Result;

#[wasm_bindgen]
pub struct Device {
    pub(crate) instance: wgpu::Instance,
    pub(crate) gpu: Gpu,
    /// A new fire shares what pipelines it can with this.
    pub(crate) newest: RefCell<Option<Program>>,
}

#[wasm_bindgen]
impl Device {
    pub async fn request() -> Result<Device> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        Ok(Self { gpu: Gpu::request(&instance, None, None).await?, instance, newest: RefCell::default() })
    }

    #[wasm_bindgen(getter, js_name = isLost)]
    pub fn is_lost(&self) -> bool {
        self.gpu.health().is_err()
    }

    pub fn destroy(self) {
        self.gpu.device.destroy();
    }
}
