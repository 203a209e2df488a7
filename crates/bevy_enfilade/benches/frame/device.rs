//! Measures the time that a frame spends handing its commands over, in which a software device also draws them.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::renderer::{PendingCommandBuffers, RenderGraph, RenderGraphSystems, RenderQueue};
use bevy::render::{Render, RenderApp, RenderSystems};

#[derive(Resource, Default)]
struct Handover {
    began: Option<Instant>,
    took: Duration,
}

pub fn plugin(app: &mut App) {
    app.sub_app_mut(RenderApp)
        .init_resource::<Handover>()
        .add_systems(RenderGraph, submit.after(RenderGraphSystems::Render).before(RenderGraphSystems::Submit))
        .add_systems(Render, resume.after(RenderSystems::Render).before(RenderSystems::Cleanup));
}

/// How long the last frame's took.
pub fn handover(app: &App) -> Duration {
    app.sub_app(RenderApp).world().resource::<Handover>().took
}

fn submit(mut pending: ResMut<PendingCommandBuffers>, queue: Res<RenderQueue>, mut handover: ResMut<Handover>) {
    // Finishing their encoding is the CPU's work.
    let commands: Vec<_> = pending.finish().collect();
    handover.began = Some(Instant::now());
    queue.submit(commands);
}

fn resume(mut handover: ResMut<Handover>) {
    handover.took = handover.began.take().map_or(Duration::ZERO, |began| began.elapsed());
}
