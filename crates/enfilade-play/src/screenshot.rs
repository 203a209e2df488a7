//! One picture of a battle, drawn without a display.

use std::io::Cursor;
use std::path::Path;
use std::sync::mpsc;

use bevy::camera::RenderTarget;
use bevy::gilrs::GilrsPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_enfilade::prelude::*;
use enfilade_lab::{FileKind, seal};
use image::ImageFormat;

use crate::args::Args;
use crate::input::Bindings;
use crate::reel::Reel;
use crate::sortie::Sortie;
use crate::{app, files, machine, sky};

/// Seconds before the picture in which effects and cameras run. Before that, only the simulation does.
const LEAD_IN: u64 = 5;
/// Frames a second of the lead-in. None of them is drawn.
const LEAD_IN_RATE: u64 = 30;
/// Frames to wait for the renderer before giving up.
const PATIENCE: usize = 3000;

/// Writes the picture, and prints its moment and, unless it is of a recording, the battle's hash then.
pub fn take(args: &Args, sortie: Sortie, file: &Path) -> Result<(), String> {
    let format =
        ImageFormat::from_path(file).ok().filter(|format| [ImageFormat::Png, ImageFormat::Jpeg].contains(format));
    let format = format.ok_or_else(|| format!("{}: a picture's name must end in .png or .jpg", file.display()))?;
    let output = files::create(FileKind::picture(), file, &sortie.scenario.content.files)?;
    machine::require_gpu()?;

    let mut app = App::new();
    let engine = app::engine()
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<bevy::app::TerminalCtrlCHandlerPlugin>()
        .disable::<bevy::audio::AudioPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<PipelinedRenderingPlugin>()
        .disable::<WinitPlugin>();
    app.add_plugins((engine, EnfiladePlugins.build().disable::<SoundPlugin>())).init_resource::<Bindings>();
    let film = Image::new_target_texture(args.size.x, args.size.y, TextureFormat::Rgba8UnormSrgb, None);
    let film = app.world_mut().resource_mut::<Assets<Image>>().add(film);
    app::show(&mut app, args, sortie, RenderTarget::Image(film.clone().into()))?;
    app.add_systems(Startup, |mut playback: Playback| playback.set_paused(true));
    app.add_systems(PostStartup, switch_cameras::<false>);
    app.finish();
    app.cleanup();

    run_to(&mut app, args.at)?;
    let picture = develop(&mut app, film)?;
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).map_err(|error| error.to_string())?;
    output.finish_with(&seal::picture(bytes.into_inner())).map_err(|error| files::unwritten(file, &error))?;
    let moment = match app.world().get_resource::<Battle>() {
        Some(battle) => format!("time {:.3} hash {:016x}", battle.time(), battle.hash()),
        None => format!("time {:.3}", app.world().resource::<Reel>().time()),
    };
    files::print(std::io::stdout(), &moment);
    Ok(())
}

fn switch_cameras<const ON: bool>(mut cameras: Query<&mut Camera>) {
    cameras.iter_mut().for_each(|mut camera| camera.is_active = ON);
}

fn run_to(app: &mut App, seconds: f64) -> Result<(), String> {
    let sortie = app.world().resource::<Sortie>();
    let rate =
        u64::from(sortie.film.as_ref().map_or(sortie.scenario.rules.tick_rate, |film| film.recording.tick_rate()));
    let seconds = sortie.film.as_ref().map_or(seconds, |film| seconds.min(film.recording.duration()));
    let last = (seconds * rate as f64).round() as u64;
    let (first, stride) = (last.saturating_sub(LEAD_IN * rate), rate.div_ceil(LEAD_IN_RATE));
    match app.world_mut().get_resource_mut::<Reel>() {
        Some(mut reel) => reel.seek(first as f64 / rate as f64),
        None => (0..first).for_each(|_| {
            app.world_mut().resource_mut::<Battle>().tick();
            sky::follow_arrivals(app.world_mut());
        }),
    }
    app.update();
    for tick in (first..last).step_by(stride as usize) {
        let step = |In(ticks), mut playback: Playback, reel: Option<ResMut<Reel>>| match reel {
            Some(mut reel) => reel.step(ticks),
            None => playback.step(ticks),
        };
        app.world_mut()
            .run_system_cached_with(step, stride.min(last - tick) as u32)
            .map_err(|error| error.to_string())?;
        app.update();
    }
    Ok(())
}

/// Draws frames until everything that they need has loaded, and reads one back.
fn develop(app: &mut App, film: Handle<Image>) -> Result<image::RgbImage, String> {
    app.world_mut().run_system_cached(switch_cameras::<true>).map_err(|error| error.to_string())?;
    let mut drawn = 0;
    wait_for(app, |app| {
        drawn += 1;
        // Readiness tells of earlier frames, and the canvas learns its size from the first.
        (drawn > 2 && app.world().resource::<Readiness>().is_ready()).then_some(())
    })?;
    let (sender, receiver) = mpsc::channel();
    app.world_mut().spawn(Screenshot::image(film)).observe(move |captured: On<ScreenshotCaptured>| {
        sender.send(captured.image.clone()).ok();
    });
    app.update();
    // Reading it back takes more frames, which need not be drawn.
    app.world_mut().run_system_cached(switch_cameras::<false>).map_err(|error| error.to_string())?;
    let picture = wait_for(app, |_| receiver.try_recv().ok())?;
    Ok(picture.try_into_dynamic().map_err(|error| error.to_string())?.to_rgb8())
}

fn wait_for<T>(app: &mut App, mut done: impl FnMut(&App) -> Option<T>) -> Result<T, String> {
    let next_frame = |_| {
        app.update();
        done(app)
    };
    (0..PATIENCE).find_map(next_frame).ok_or_else(|| "the renderer never finished the picture".to_owned())
}
