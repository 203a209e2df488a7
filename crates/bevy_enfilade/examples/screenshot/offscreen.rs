//! An app that draws into an image, with no window, and is stepped by hand.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use bevy::app::PluginGroupBuilder;
use bevy::camera::RenderTarget;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_enfilade::prelude::*;

pub struct Offscreen {
    pub app: App,
    pub camera: Entity,
    target: Handle<Image>,
}

/// Bevy's plugins, less the window.
pub fn windowless() -> PluginGroupBuilder {
    DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>()
        .disable::<PipelinedRenderingPlugin>()
}

impl Offscreen {
    /// Time stands still in it, but for [`advance`](Self::advance).
    pub fn new(mut app: App, width: u32, height: u32) -> Self {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        let image = Image::new_target_texture(width, height, TextureFormat::Rgba8UnormSrgb, None);
        let target = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        let camera = (BattleCamera::default(), WorldPose::default(), RenderTarget::Image(target.clone().into()));
        Self { camera: app.world_mut().spawn(camera).id(), app, target }
    }

    /// Runs a frame for every two ticks, so that trails and smoke grow, but renders none of them.
    pub fn advance(&mut self, ticks: u32) {
        self.set_rendering(false);
        for done in (0..ticks).step_by(2) {
            let step = move |mut playback: Playback| playback.step((ticks - done).min(2));
            self.app.world_mut().run_system_once(step).expect("the plugins are added");
            self.app.update();
        }
        self.set_rendering(true);
    }

    fn set_rendering(&mut self, on: bool) {
        self.app.world_mut().get_mut::<Camera>(self.camera).expect("it is a camera").is_active = on;
    }

    /// Renders until nothing is missing from the picture.
    pub fn settle(&mut self) {
        self.update_until(|world| world.resource::<Readiness>().is_ready().then_some(()));
    }

    pub fn photograph(&mut self) -> Image {
        self.settle();
        let (send, receive) = mpsc::channel();
        let keep = move |captured: On<ScreenshotCaptured>| drop(send.send(captured.image.clone()));
        self.app.world_mut().spawn(Screenshot::image(self.target.clone())).observe(keep);
        self.update_until(|_| receive.try_recv().ok())
    }

    fn update_until<T>(&mut self, done: impl Fn(&World) -> Option<T>) -> T {
        let start = Instant::now();
        loop {
            self.app.update();
            if let Some(result) = done(self.app.world()) {
                return result;
            }
            assert!(start.elapsed() < Duration::from_secs(600), "the picture never became ready");
        }
    }
}
