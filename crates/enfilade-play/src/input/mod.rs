//! Turns the keyboard, the mouse and gamepads into [`Action`]s.

mod actions;
mod binding;
mod bindings;
mod hands;

pub use actions::Action;
use bevy::ecs::system::SystemParam;
use bevy::input::mouse::AccumulatedMouseMotion;
use bevy::prelude::*;
pub use binding::Binding;
pub use bindings::Bindings;
pub use hands::Hands;

use crate::stage::Stage;

/// A stick or trigger counts as pressed beyond this.
const PRESSED: f32 = 0.5;
/// A stick at rest may read this much.
const DEAD_ZONE: f32 = 0.12;

/// Fills [`Actions`] each frame.
pub fn plugin(app: &mut App) {
    app.init_resource::<Actions>().add_systems(Update, read.in_set(Stage::Input));
}

/// What the user is asking for in this frame. While a menu is open, that is nothing.
#[derive(Resource)]
pub struct Actions {
    states: [State; Action::ALL.len()],
    /// How far the mouse moved, in its own counts.
    pub mouse: Vec2,
    /// A menu has the devices. Set it before [`Stage::Input`].
    pub in_menu: bool,
}

#[derive(Clone, Copy, Default)]
struct State {
    value: f32,
    began: bool,
    /// It went down in a menu, and counts for nothing until it is let go.
    stale: bool,
}

impl Default for Actions {
    fn default() -> Self {
        Self { states: [State::default(); Action::ALL.len()], mouse: Vec2::ZERO, in_menu: false }
    }
}

impl Actions {
    /// Whether it is down.
    pub fn held(&self, action: Action) -> bool {
        self.states[action as usize].value > PRESSED
    }

    /// Whether it went down in this frame.
    pub fn pressed(&self, action: Action) -> bool {
        self.states[action as usize].began
    }

    /// Two opposed actions as one figure, from -1 to 1.
    pub fn axis(&self, negative: Action, positive: Action) -> f32 {
        self.states[positive as usize].value - self.states[negative as usize].value
    }
}

/// Every device.
#[derive(SystemParam)]
pub struct Devices<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    pads: Query<'w, 's, &'static Gamepad>,
}

impl Devices<'_, '_> {
    /// Whether a key or button went down in this frame.
    pub fn tapped(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(key) => self.keys.just_pressed(key),
            Binding::Mouse(button) => self.mouse.just_pressed(button),
            Binding::Pad(button) => self.pads.iter().any(|pad| pad.just_pressed(button)),
            Binding::Stick(..) => false,
        }
    }

    /// Whatever has just been pressed or pushed, if it has a name to be saved under.
    pub fn any_tapped(&self) -> Option<Binding> {
        let sticks = GamepadAxis::all().into_iter().flat_map(|axis| [true, false].map(|way| Binding::Stick(axis, way)));
        (self.keys.get_just_pressed().map(|&key| Binding::Key(key)))
            .chain(self.mouse.get_just_pressed().map(|&button| Binding::Mouse(button)))
            .chain(self.pads.iter().flat_map(Gamepad::get_just_pressed).map(|&button| Binding::Pad(button)))
            .chain(sticks.filter(|&stick| self.value(stick) > PRESSED))
            .find(|binding| Binding::try_from(binding.to_string()).is_ok())
    }

    fn value(&self, binding: Binding) -> f32 {
        let on_pads = |read: &dyn Fn(&Gamepad) -> f32| self.pads.iter().map(read).fold(0.0, f32::max);
        match binding {
            // A tap that is shorter than a frame still counts for that frame.
            _ if self.tapped(binding) => 1.0,
            Binding::Key(key) => self.keys.pressed(key).into(),
            Binding::Mouse(button) => self.mouse.pressed(button).into(),
            Binding::Pad(button) => on_pads(&|pad| pad.pressed(button).into()),
            Binding::Stick(axis, positive) => {
                let pushed = on_pads(&|pad| pad.get(axis).unwrap_or(0.0) * if positive { 1.0 } else { -1.0 });
                // Squared, for fine aim near the middle.
                ((pushed - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0).powi(2)
            }
        }
    }
}

fn read(devices: Devices, motion: Res<AccumulatedMouseMotion>, bindings: Res<Bindings>, mut actions: ResMut<Actions>) {
    let in_menu = actions.in_menu;
    actions.mouse = if in_menu { Vec2::ZERO } else { motion.delta };
    for (&action, state) in Action::ALL.iter().zip(&mut actions.states) {
        let bound = bindings.of(action);
        let value = bound.iter().map(|&binding| devices.value(binding)).fold(0.0, f32::max);
        let stale = (in_menu || state.stale) && value > PRESSED;
        let began = value > PRESSED && state.value <= PRESSED || bound.iter().any(|&binding| devices.tapped(binding));
        *state = if stale || in_menu { State { stale, ..default() } } else { State { value, began, stale } };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn app() -> App {
        let mut app = App::new();
        app.init_resource::<ButtonInput<KeyCode>>().init_resource::<ButtonInput<MouseButton>>();
        app.init_resource::<AccumulatedMouseMotion>().init_resource::<Bindings>();
        app.add_plugins(plugin);
        app
    }

    fn after_a_frame(app: &mut App) -> &Actions {
        app.update();
        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().clear();
        app.world().resource()
    }

    #[test]
    fn a_tap_shorter_than_a_frame_is_held_for_one_frame() {
        let mut app = app();
        let mut keys = app.world_mut().resource_mut::<ButtonInput<KeyCode>>();
        keys.press(KeyCode::Space);
        keys.release(KeyCode::Space);
        assert!(after_a_frame(&mut app).held(Action::Fire));
        assert!(!after_a_frame(&mut app).held(Action::Fire));
    }

    #[test]
    fn the_key_that_closes_a_menu_does_nothing_in_the_battle_but_the_very_next_one_does() {
        let mut app = app();
        app.world_mut().resource_mut::<Actions>().in_menu = true;
        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::Enter);
        assert!(!after_a_frame(&mut app).pressed(Action::Autopilot));
        app.world_mut().resource_mut::<Actions>().in_menu = false;
        app.world_mut().resource_mut::<ButtonInput<KeyCode>>().press(KeyCode::Space);
        let actions = after_a_frame(&mut app);
        assert!(!actions.pressed(Action::Autopilot) && actions.held(Action::Fire));
    }

    #[test]
    fn a_gamepad_steers_in_proportion_and_fires_but_not_by_drifting() {
        let (mut app, mut pad) = (app(), Gamepad::default());
        pad.analog_mut().set(GamepadAxis::LeftStickX, -(1.0 + DEAD_ZONE) / 2.0);
        pad.analog_mut().set(GamepadAxis::LeftStickY, 0.1);
        pad.digital_mut().press(GamepadButton::RightTrigger2);
        app.world_mut().spawn(pad);
        let actions = after_a_frame(&mut app);
        assert!((actions.axis(Action::TurnLeft, Action::TurnRight) + 0.25).abs() < 1e-6);
        assert_eq!(actions.axis(Action::NoseDown, Action::NoseUp), 0.0);
        assert!(actions.held(Action::Fire));
    }
}
