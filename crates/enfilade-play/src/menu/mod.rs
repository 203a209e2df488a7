//! The menus, which hold the battle still while they are open.

mod controls;
mod scenarios;

use bevy::prelude::*;

use crate::args::Page;
use crate::canvas::Canvas;
use crate::input::{Action, Actions, Binding, Bindings, Devices};
use crate::notices::Notices;
use crate::sortie::{Next, Sortie};
use crate::stage::Stage;

/// Draws the menu that is open.
pub fn plugin(app: &mut App) {
    app.init_resource::<scenarios::Stock>().add_systems(Update, draw.in_set(Stage::Overlays));
}

/// Lets the user open menus and use them.
pub fn controls(app: &mut App) {
    let take_devices = |menu: Res<Menu>, mut actions: ResMut<Actions>| actions.in_menu = menu.is_open();
    app.add_systems(Update, (take_devices.before(Stage::Input), operate.in_set(Stage::Act)));
}

/// The page that is open.
#[derive(Resource, Default)]
pub enum Menu {
    /// None is.
    #[default]
    Closed,
    /// The list of scenarios.
    Scenarios(scenarios::Page),
    /// The key bindings, which are also the help.
    Controls(controls::Page),
}

impl Menu {
    /// The list of scenarios, at its top.
    pub fn scenarios() -> Self {
        Self::Scenarios(default())
    }

    /// The page that the command line names.
    pub fn at(page: Option<Page>) -> Self {
        match page {
            None => Self::Closed,
            Some(Page::Scenarios) => Self::scenarios(),
            Some(Page::Controls) => Self::Controls(default()),
        }
    }

    /// Whether a page is open.
    pub fn is_open(&self) -> bool {
        !matches!(self, Self::Closed)
    }

    /// The name of what is selected.
    fn focus(&self, stock: &scenarios::Stock) -> &'static str {
        match self {
            Self::Closed => "closed",
            Self::Scenarios(page) => page.focus(stock),
            Self::Controls(page) => page.focus(),
        }
    }
}

/// Whether the battle has the screen to itself.
pub fn is_closed(menu: Res<Menu>) -> bool {
    !menu.is_open()
}

/// What the user did to a menu in this frame. These keys cannot be rebound, so the menus can always be reached.
struct Gesture {
    step: IVec2,
    confirm: bool,
    back: bool,
    /// Where the pointer is, if it moved or clicked.
    pointer: Option<Vec2>,
    clicked: bool,
}

impl Gesture {
    fn read(devices: &Devices, pointer: Option<Vec2>, moved: bool) -> Self {
        let either = |key, button| devices.tapped(Binding::Key(key)) || devices.tapped(Binding::Pad(button));
        let way = |key, button| i32::from(either(key, button));
        let clicked = devices.tapped(Binding::Mouse(MouseButton::Left));
        Self {
            step: ivec2(
                way(KeyCode::ArrowRight, GamepadButton::DPadRight) - way(KeyCode::ArrowLeft, GamepadButton::DPadLeft),
                way(KeyCode::ArrowDown, GamepadButton::DPadDown) - way(KeyCode::ArrowUp, GamepadButton::DPadUp),
            ),
            confirm: either(KeyCode::Enter, GamepadButton::South),
            back: either(KeyCode::Escape, GamepadButton::Start),
            pointer: pointer.filter(|_| moved || clicked),
            clicked,
        }
    }

    /// Moves a selection among rows, and says whether the user chose the selected one.
    fn select(&self, selected: &mut usize, rows: &[Rect]) -> bool {
        let pointed = self.pointer.and_then(|pointer| rows.iter().position(|row| row.contains(pointer)));
        let aim = rows[*selected].center() + Vec2::X * self.step.x as f32 * rows[*selected].width();
        let beside = (0..rows.len()).min_by_key(|&row| rows[row].center().distance(aim) as u32).unwrap_or(0);
        *selected = pointed.unwrap_or((beside as i32 + self.step.y).rem_euclid(rows.len() as i32) as usize);
        self.confirm || self.clicked && pointed.is_some()
    }
}

fn operate(
    (devices, actions, window): (Devices, Res<Actions>, Single<&Window>),
    (canvas, stock, sortie): (Res<Canvas>, Res<scenarios::Stock>, Res<Sortie>),
    (mut menu, mut bindings): (ResMut<Menu>, ResMut<Bindings>),
    mut last_pointer: Local<Option<Vec2>>,
    (notices, mut commands): (Res<Notices>, Commands),
) {
    let focus = menu.focus(&stock);
    let pointer = window.physical_cursor_position().map(|pixel| canvas.point_at(pixel));
    let gesture = Gesture::read(&devices, pointer, std::mem::replace(&mut *last_pointer, pointer) != pointer);
    let next = match &mut *menu {
        Menu::Closed if gesture.back => Some(Menu::scenarios()),
        Menu::Closed if actions.pressed(Action::Help) => Some(Menu::Controls(default())),
        Menu::Closed if actions.pressed(Action::Restart) => {
            commands.insert_resource(Next::Afresh(sortie.clone()));
            None
        }
        Menu::Closed => None,
        Menu::Scenarios(page) => page.operate(&gesture, &stock, &sortie, &mut commands),
        Menu::Controls(page) => page.operate(&gesture, &devices, &canvas, &mut bindings),
    };
    if let Some(next) = next {
        *menu = next;
    }
    if menu.focus(&stock) != focus {
        notices.log(format_args!("menu: {}", menu.focus(&stock).to_lowercase()));
    }
}

fn draw(
    (menu, bindings): (Res<Menu>, Res<Bindings>),
    (stock, sortie): (Res<scenarios::Stock>, Res<Sortie>),
    mut canvas: ResMut<Canvas>,
) {
    match &*menu {
        Menu::Closed => {}
        Menu::Scenarios(page) => page.draw(&mut canvas, &stock, &sortie),
        Menu::Controls(page) => page.draw(&mut canvas, &bindings),
    }
}

/// The bar behind a selected row.
fn highlight(canvas: &mut Canvas, row: Rect, colour: Color) {
    canvas.wash(row, colour.with_alpha(0.14), colour.with_alpha(0.0));
    canvas.line(row.min, row.min.with_y(row.max.y), 3.0, colour);
}
