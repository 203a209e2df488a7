//! Times the plugin's own stages within a frame.

use std::time::{Duration, Instant};

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_enfilade::prelude::*;

/// The last frame's [`EnfiladeSystems::Frame`], and its `Place` to `Sound`.
#[derive(Resource, Default)]
pub struct Stages {
    began: Option<Instant>,
    pub took: [Duration; 2],
}

pub fn plugin(app: &mut App) {
    use EnfiladeSystems::{Frame, Place, Sound};
    app.init_resource::<Stages>();
    let stages = [(RunFixedMainLoop.intern(), Frame, Frame), (PostUpdate.intern(), Place, Sound)];
    for (index, (schedule, first, last)) in stages.into_iter().enumerate() {
        let begin = |mut stages: ResMut<Stages>| stages.began = Some(Instant::now());
        let end = move |mut stages: ResMut<Stages>| {
            stages.took[index] = stages.began.take().map_or(Duration::ZERO, |began| began.elapsed());
        };
        app.add_systems(schedule, (begin.before(first), end.after(last)));
    }
}
