//! Runs the gamepads' motors as the looks say.

use std::time::Duration;

use bevy::input::gamepad::{GamepadRumbleIntensity, GamepadRumbleRequest};
use bevy::prelude::*;
use bevy_enfilade::prelude::*;

use crate::sortie::Seat;

/// How long the motors run if no later frame says otherwise.
const HOLD: Duration = Duration::from_millis(100);

pub fn play(
    (feedback, seat, time): (Res<Feedback>, Res<Seat>, Res<Time<Virtual>>),
    pads: Query<Entity, With<Gamepad>>,
    mut requests: MessageWriter<GamepadRumbleRequest>,
) {
    let intensity = GamepadRumbleIntensity { strong_motor: feedback.strong_rumble, weak_motor: feedback.weak_rumble };
    if seat.flying && !time.is_paused() && intensity.strong_motor + intensity.weak_motor > 0.01 {
        for gamepad in &pads {
            // Requests add up, so the last frame's must stop.
            requests.write(GamepadRumbleRequest::Stop { gamepad });
            requests.write(GamepadRumbleRequest::Add { duration: HOLD, intensity, gamepad });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_motors_run_only_while_the_user_flies_and_time_passes() {
        for (flying, paused, expected) in [(true, false, Some((0.75, 0.25))), (false, false, None), (true, true, None)]
        {
            let (mut app, mut feedback, mut time) = (App::new(), Feedback::default(), Time::<Virtual>::default());
            (feedback.0.strong_rumble, feedback.0.weak_rumble) = (0.75, 0.25);
            if paused {
                time.pause();
            }
            app.add_message::<GamepadRumbleRequest>().add_systems(Update, play).world_mut().spawn(Gamepad::default());
            app.insert_resource(feedback).insert_resource(time).insert_resource(Seat { flying, ..default() }).update();
            let motors = match app.world_mut().resource_mut::<Messages<GamepadRumbleRequest>>().drain().last() {
                Some(GamepadRumbleRequest::Add { intensity, .. }) => {
                    Some((intensity.strong_motor, intensity.weak_motor))
                }
                _ => None,
            };
            assert_eq!(motors, expected);
        }
    }
}
