//! Where the fire's window opens, and as what.

use anyhow::{Context, Result, bail};
use lieska::Size;
use winit::dpi::{LogicalSize, PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::{Fullscreen, Window, WindowLevel};

use crate::cli::WindowOptions;
use crate::report::say;

/// A window takes the size of a photograph or a clip only up to this.
const LARGEST_UNASKED: Size = Size::new(1280, 720);

/// A size that someone chose is in pixels, and any other grows with the screen's scale.
pub fn open(event_loop: &ActiveEventLoop, options: WindowOptions, size: Size, is_chosen: bool) -> Result<Window> {
    let is_wayland = matches!(event_loop.display_handle()?.as_raw(), RawDisplayHandle::Wayland(_));
    let monitor =
        options.monitor.or(options.overlay.then_some(0)).map(|number| monitor(event_loop, number)).transpose()?;
    let shrink =
        (LARGEST_UNASKED.width as f32 / size.width as f32).min(LARGEST_UNASKED.height as f32 / size.height as f32);
    let size: winit::dpi::Size = match &monitor {
        _ if is_chosen => PhysicalSize::new(size.width, size.height).into(),
        Some(monitor) if options.overlay => monitor.size().into(),
        _ => LogicalSize::new(size.width as f32 * shrink.min(1.0), size.height as f32 * shrink.min(1.0)).into(),
    };
    let mut attributes = Window::default_attributes().with_title("Lieska").with_inner_size(size);
    if let Some(monitor) = &monitor {
        let (corner, room, own) = (monitor.position(), monitor.size(), size.to_physical::<u32>(monitor.scale_factor()));
        let margin = |room: u32, own: u32| (room.saturating_sub(own) / 2) as i32;
        let place = (corner.x + margin(room.width, own.width), corner.y + margin(room.height, own.height));
        attributes = attributes.with_position(PhysicalPosition::<i32>::from(place));
    }
    if is_wayland && options.monitor.is_some() && !options.fullscreen {
        say("warning: on Wayland, --monitor works only with --fullscreen");
    }
    if options.overlay {
        if is_wayland {
            say("warning: Wayland lets no program put itself on top; use your desktop's \"Always on top\"");
        } else if !has_compositor() {
            bail!("--overlay needs a compositor, and this X display has none; start one, such as picom");
        }
        attributes = attributes.with_transparent(true).with_decorations(false).with_active(false);
    }
    #[cfg(windows)]
    let attributes =
        winit::platform::windows::WindowAttributesExtWindows::with_no_redirection_bitmap(attributes, options.overlay);
    let window = event_loop.create_window(attributes).context("cannot open a window")?;
    window.set_cursor_visible(!options.is_stage());
    if options.fullscreen {
        window.set_fullscreen(Some(Fullscreen::Borderless(monitor)));
    }
    if options.overlay {
        window.set_window_level(WindowLevel::AlwaysOnTop);
        window.set_cursor_hittest(false).context("--overlay cannot let clicks through here")?;
    }
    Ok(window)
}

fn monitor(event_loop: &ActiveEventLoop, number: usize) -> Result<MonitorHandle> {
    let all: Vec<MonitorHandle> = event_loop.available_monitors().collect();
    let primary = event_loop.primary_monitor().filter(|primary| number == 0 && all.contains(primary));
    primary.or(all.get(number.saturating_sub(1)).cloned()).with_context(|| {
        let line = |(number, monitor): (u32, &MonitorHandle)| {
            let (name, PhysicalSize { width, height }) = (monitor.name().unwrap_or_default(), monitor.size());
            format!("\n  {number}  {name}, {width}x{height}")
        };
        format!("there is no monitor {number}; these are all:{}", (1..).zip(&all).map(line).collect::<String>())
    })
}

/// Without one, X would show a black sheet that no click can reach.
#[cfg(all(unix, not(target_os = "macos")))]
fn has_compositor() -> bool {
    use x11rb::protocol::xproto::ConnectionExt;
    let owner = || -> Result<u32> {
        let (display, screen) = x11rb::connect(None)?;
        let selection = display.intern_atom(false, format!("_NET_WM_CM_S{screen}").as_bytes())?.reply()?.atom;
        Ok(display.get_selection_owner(selection)?.reply()?.owner)
    };
    owner().is_ok_and(|owner| owner != x11rb::NONE)
}

#[cfg(any(windows, target_os = "macos"))]
fn has_compositor() -> bool {
    true
}
