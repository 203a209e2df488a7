//! Knows when a picture would be complete.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use bevy::prelude::*;
use bevy::render::render_resource::PipelineCache;
use bevy::render::view::ExtractedView;
use bevy::render::{Render, RenderApp, RenderSystems};

use super::Watching;

/// Whether the picture is whole. Wait for it before a screenshot, or behind a loading screen.
#[derive(Resource, Clone, Default)]
pub struct Readiness {
    /// Frames rendered since anything was last missing. The render world counts them.
    calm: Arc<AtomicU32>,
}

impl Readiness {
    /// A new mesh takes up to this many frames to ask for its pipelines.
    const CALM_FRAMES: u32 = 4;

    /// The sky, the glTF files and every pipeline in use have been ready for the camera's last few frames.
    pub fn is_ready(&self) -> bool {
        self.calm.load(Relaxed) >= Self::CALM_FRAMES
    }

    pub(crate) fn hold(&self) {
        self.calm.store(0, Relaxed);
    }
}

pub(crate) fn plugin(app: &mut App) {
    let readiness = app.world().resource::<Readiness>().clone();
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app.insert_resource(readiness).add_systems(Render, count.in_set(RenderSystems::Cleanup));
    }
}

fn count(readiness: Res<Readiness>, cache: Res<PipelineCache>, views: Query<&ExtractedView, With<Watching>>) {
    if views.is_empty() || cache.waiting_pipelines().next().is_some() {
        readiness.hold();
    } else if !readiness.is_ready() {
        readiness.calm.fetch_add(1, Relaxed);
    }
}
