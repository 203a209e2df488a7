//! Ticks the battle on Bevy's fixed clock, and passes on its events.

use std::time::Duration;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::transform::TransformSystems;

use crate::battle::Battle;

/// Runs one tick of the [`Battle`] in each run of `FixedPostUpdate`, and sends its events as [`BattleEvent`]s.
///
/// While there is a battle, it holds `Time<Fixed>` at that battle's tick rate. It makes `FixedPostUpdate` single-threaded,
/// as waking another thread costs more than a small battle's tick; a large battle has threads of its own.
pub struct SimulationPlugin;

/// Where the plugins' systems run, in order. Order your own against these.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EnfiladeSystems {
    /// In `FixedPostUpdate`: enlists entities, and hands the engine their controls and poses.
    Prepare,
    /// In `FixedPostUpdate`: runs one tick.
    Tick,
    /// In `FixedPostUpdate`: sends that tick's events.
    Publish,
    /// In `RunFixedMainLoop`, after the ticks and before `Update`: writes the frame, and makes and moves entities.
    Frame,
    /// In `PostUpdate`: moves the origin, turns world poses into transforms and lets departed ships' entities go.
    Place,
    /// In `PostUpdate`: works out the looks and shakes the camera. Transforms are propagated after it.
    Draw,
    /// In `PostUpdate`: starts and moves sounds.
    Sound,
}

/// Something that happened in the battle. It dereferences to the engine's [`Event`](enfilade::Event).
#[derive(Message, Clone, Copy, Debug, Deref, PartialEq)]
pub struct BattleEvent(pub enfilade::Event);

impl Plugin for SimulationPlugin {
    fn build(&self, app: &mut App) {
        use EnfiladeSystems::*;
        let fighting = resource_exists::<Battle>;
        app.add_message::<BattleEvent>()
            .init_resource::<Steps>()
            .init_resource::<Leeway>()
            .configure_sets(FixedPostUpdate, (Prepare, Tick, Publish).chain().distributive_run_if(fighting))
            .configure_sets(RunFixedMainLoop, Frame.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop))
            .configure_sets(PostUpdate, (Place, Draw, Sound).chain().before(TransformSystems::Propagate))
            .add_systems(RunFixedMainLoop, wind_clock.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop))
            .add_systems(FixedPostUpdate, (tick.in_set(Tick), publish.in_set(Publish)))
            .edit_schedule(FixedPostUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    }
}

fn wind_clock(battle: Option<Res<Battle>>, mut steps: ResMut<Steps>, mut time: ResMut<Time<Fixed>>) {
    if let Some(battle) = battle {
        time.set_timestep(Duration::from_secs(1) / battle.rules().tick_rate);
    }
    let asked = time.timestep() * std::mem::take(&mut steps.0);
    time.accumulate_overstep(asked);
}

fn tick(mut battle: ResMut<Battle>) {
    battle.tick();
}

pub(crate) fn publish(mut battle: ResMut<Battle>, mut messages: MessageWriter<BattleEvent>) {
    let (world, rollbacks) = battle.parts();
    messages.write_batch(rollbacks.news(world.events()).map(BattleEvent));
}

/// Pause, slow motion and single step. None of them changes what happens in the battle.
///
/// These act on Bevy's virtual clock, so your own fixed systems keep in step. Move cameras and menus by `Time<Real>`.
#[derive(SystemParam)]
pub struct Playback<'w> {
    clock: ResMut<'w, Time<Virtual>>,
    steps: ResMut<'w, Steps>,
    leeway: ResMut<'w, Leeway>,
}

/// Ticks asked for. They are counted, not timed, since the next frame may bring a battle with another tick rate.
#[derive(Resource, Default)]
struct Steps(u32);

/// The clock's `max_delta`.
#[derive(Resource, Default)]
struct Leeway {
    /// As the host last set it.
    usual: Duration,
    /// As the last speed widened it.
    widened: Duration,
}

impl Playback<'_> {
    /// The most that [`set_speed`](Self::set_speed) allows.
    pub const TOP_SPEED: f64 = 1000.0;

    /// Whether time stands still.
    pub fn is_paused(&self) -> bool {
        self.clock.is_paused()
    }

    /// Stops time, or lets it run again.
    pub fn set_paused(&mut self, paused: bool) {
        if paused { self.clock.pause() } else { self.clock.unpause() }
    }

    /// Seconds of battle for each real one.
    pub fn speed(&self) -> f64 {
        self.clock.relative_speed_f64()
    }

    /// Sets the seconds of battle for each real one, from 0 to [`TOP_SPEED`](Self::TOP_SPEED).
    ///
    /// Above 1 it widens the clock's `max_delta` to match, since Bevy applies that limit after the speed.
    pub fn set_speed(&mut self, speed: f64) {
        let speed = if speed > 0.0 { speed.min(Self::TOP_SPEED) } else { 0.0 };
        let Leeway { usual, widened } = &mut *self.leeway;
        if self.clock.max_delta() != *widened {
            *usual = self.clock.max_delta();
        }
        *widened = Duration::try_from_secs_f64(usual.as_secs_f64() * speed.max(1.0)).unwrap_or(Duration::MAX);
        self.clock.set_max_delta(*widened);
        self.clock.set_relative_speed_f64(speed);
    }

    /// Runs this many further ticks in the next frame, paused or not.
    pub fn step(&mut self, ticks: u32) {
        self.steps.0 = self.steps.0.saturating_add(ticks);
    }
}
