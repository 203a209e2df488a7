//! Checks for a display and a GPU before Bevy starts, since it panics without them.

/// Fails, in one line, if no window can open.
pub fn require_display() -> Result<(), String> {
    #[cfg(target_os = "linux")]
    x11rb::connect(None).map_err(
        |_| "no display: set DISPLAY to an X11 or XWayland server, or take a picture with --screenshot FILE.png",
    )?;
    Ok(())
}

/// Fails, in one line, if nothing can draw.
pub fn require_gpu() -> Result<(), String> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    bevy::tasks::block_on(instance.request_adapter(&Default::default())).map(drop).map_err(|_| {
        "no GPU: install a Vulkan, Metal or DirectX 12 driver (on Linux, mesa-vulkan-drivers works without a card)"
            .to_owned()
    })
}
