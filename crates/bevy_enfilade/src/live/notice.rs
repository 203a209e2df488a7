//! Shows a mistake on screen until it is mended.

use bevy::prelude::*;

use super::LiveEdit;

/// The most lines shown. The log has them all.
const LINES: usize = 12;

/// The panel that shows a [`LiveEdit`]'s mistake. It is there only while there is one.
#[derive(Component, Debug, PartialEq)]
pub struct MistakePanel(String);

pub(super) fn show(mut commands: Commands, live: Option<Res<LiveEdit>>, panels: Query<(Entity, &MistakePanel)>) {
    let (mistake, shown) = (live.as_deref().and_then(LiveEdit::mistake), panels.iter().next());
    if mistake == shown.map(|(_, panel)| &*panel.0) {
        return;
    }
    shown.into_iter().for_each(|(entity, _)| commands.entity(entity).despawn());
    let Some(mistake) = mistake else { return };
    let lines = mistake.lines().take(LINES).chain(mistake.lines().nth(LINES).map(|_| "..."));
    let (red, font) = (Color::srgb(1.0, 0.4, 0.33), TextFont::default().with_font_size(15.0));
    commands.spawn((
        MistakePanel(mistake.to_owned()),
        Node {
            position_type: PositionType::Absolute,
            flex_direction: FlexDirection::Column,
            left: percent(10),
            right: percent(10),
            top: percent(20),
            padding: px(14).all(),
            border: px(3).left(),
            row_gap: px(8),
            ..default()
        },
        BackgroundColor(Color::srgba(0.07, 0.02, 0.03, 0.94)),
        BorderColor::all(red),
        GlobalZIndex(i32::MAX),
        children![
            (Text::new("Not reloaded: the last good content stays until this is mended"), font.clone(), TextColor(red)),
            (Text::new(lines.collect::<Vec<_>>().join("\n")), font, TextLayout::linebreak(LineBreak::WordOrCharacter)),
        ],
    ));
}
