//! The one GPU device of a page.

use std::cell::RefCell;

use lieska::{Error, Gpu, Program, wgpu};
use wasm_bindgen::prelude::*;
use web_sys::OffscreenCanvas;

use crate::refusal::Result;

#[wasm_bindgen]
pub struct Device {
    pub(crate) instance: wgpu::Instance,
    pub(crate) gpu: Gpu,
    /// The one that the browser shows with no copy.
    pub(crate) format: wgpu::TextureFormat,
    /// A new fire shares what pipelines it can with this.
    pub(crate) newest: RefCell<Option<Program>>,
}

#[wasm_bindgen]
impl Device {
    pub async fn request() -> Result<Device> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let gpu = Gpu::request(&instance, None, None).await?;
        let canvas = OffscreenCanvas::new(1, 1).ok().map(wgpu::SurfaceTarget::OffscreenCanvas);
        let surface = canvas.and_then(|canvas| instance.create_surface(canvas).ok());
        let format = surface.and_then(|surface| surface.get_capabilities(&gpu.adapter).formats.first().copied());
        let format = format.ok_or(Error::Gpu("the GPU cannot draw on a canvas".into()))?;
        Ok(Self { gpu, instance, format, newest: RefCell::default() })
    }

    #[wasm_bindgen(getter, js_name = isLost)]
    pub fn is_lost(&self) -> bool {
        self.gpu.health().is_err()
    }

    pub fn destroy(self) {
        self.gpu.device.destroy();
    }
}
