//! Connects to the display, and says what is missing if that fails.

use anyhow::{Result, anyhow};
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Icon, Window, WindowAttributes};

const ICON: &[u8] = include_bytes!("../../assets/teem.png");

/// The window's size in points, if the screen has room.
const DEFAULT_SIZE: [f64; 2] = [1280.0, 800.0];

/// The window takes at most this share of the screen, leaving room for its frame and the desktop's
/// bars.
const MAX_SHARE: f64 = 0.9;

pub(super) fn event_loop<T>() -> Result<EventLoop<T>> {
    let advice = "`teem run` and `teem render` work without one";
    #[cfg(target_os = "linux")]
    {
        let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        anyhow::ensure!(
            is_wayland || is_set("DISPLAY"),
            "no display: neither DISPLAY nor WAYLAND_DISPLAY is set. {advice}"
        );
        check_libraries(is_wayland)?;
    }
    EventLoop::with_user_event().build().map_err(|error| {
        // winit puts its own source position before the cause.
        let error = error.to_string();
        let cause = error.split_once(": ").map_or(&*error, |(_, cause)| cause);
        anyhow!("cannot open the display: {cause}. {advice}")
    })
}

/// Checks for the libraries that winit loads at run time, because it panics if some are missing.
#[cfg(target_os = "linux")]
fn check_libraries(is_wayland: bool) -> Result<()> {
    let keyboard = ("libxkbcommon.so.0", "libxkbcommon0");
    let x11 = [
        ("libX11.so.6", "libx11-6"),
        ("libX11-xcb.so.1", "libx11-xcb1"),
        ("libXcursor.so.1", "libxcursor1"),
        ("libXi.so.6", "libxi6"),
        ("libxkbcommon-x11.so.0", "libxkbcommon-x11-0"),
    ];
    let wayland = [("libwayland-client.so.0", "libwayland-client0")];
    for (library, package) in
        [&[keyboard][..], if is_wayland { &wayland[..] } else { &x11[..] }].concat()
    {
        // SAFETY: these are the system libraries that winit is about to load itself.
        let loaded = unsafe { libloading::Library::new(library) };
        // The libraries stay loaded, because not all of them can be unloaded safely.
        std::mem::forget(loaded.map_err(|_| {
            anyhow!("the window needs {library} (Debian and Ubuntu: apt install {package})")
        })?);
    }
    Ok(())
}

pub(super) fn is_wayland(event_loop: &ActiveEventLoop) -> bool {
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
    event_loop.display_handle().is_ok_and(|it| matches!(it.as_raw(), RawDisplayHandle::Wayland(_)))
}

/// The window starts hidden, since a screen reader must be connected before it is first shown.
pub(super) fn window_attributes(event_loop: &ActiveEventLoop) -> WindowAttributes {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let screen = monitor.map(|monitor| monitor.size().to_logical::<f64>(monitor.scale_factor()));
    let screen = screen.filter(|size| size.width > 0.0).map_or([f64::MAX; 2], Into::into);
    let [width, height] =
        [0, 1].map(|axis| DEFAULT_SIZE[axis].min(MAX_SHARE * screen[axis]).floor());
    let attributes = Window::default_attributes()
        .with_title("Teem")
        .with_visible(false)
        .with_inner_size(LogicalSize::new(width, height))
        .with_window_icon(icon().inspect_err(|error| log::warn!("no window icon: {error}")).ok());
    // The name ties the window to its desktop entry, on X11 as well.
    #[cfg(target_os = "linux")]
    let attributes =
        winit::platform::wayland::WindowAttributesExtWayland::with_name(attributes, "teem", "teem");
    attributes
}

fn icon() -> Result<Icon> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(ICON)).read_info()?;
    let mut rgba = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let frame = reader.next_frame(&mut rgba)?;
    Ok(Icon::from_rgba(rgba, frame.width, frame.height)?)
}
