//! Puts the canvas on screen: its shapes as one mesh, and its text through a pool of entities.

use bevy::camera::CameraOutputMode;
use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::mesh::Indices;
use bevy::prelude::*;
use bevy::render::render_resource::BlendState;
use bevy::render::view::Tonemapping;
use bevy::sprite::Anchor;
use bevy::sprite_render::AlphaMode2d;
use bevy::text::{FontHinting, LetterSpacing, LineHeight, TextBounds};

use super::{Canvas, Label, Type};
use crate::stage::{Screen, Stage};

/// Keeps the battle's gizmos out of this camera.
const LAYER: RenderLayers = RenderLayers::layer(1);

/// Draws the [`Canvas`] over everything else.
pub struct CanvasPlugin;

impl Plugin for CanvasPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Canvas>()
            .add_systems(Startup, set_up)
            .add_systems(Update, begin.in_set(Stage::Input))
            .add_systems(Update, (present_shapes, present_labels).in_set(Stage::Present));
    }
}

/// The camera that sees the canvas.
#[derive(Component)]
struct CanvasCamera;

#[derive(Resource)]
struct Surface {
    mesh: Handle<Mesh>,
    /// Regular and bold.
    fonts: [Handle<Font>; 2],
    labels: Vec<Entity>,
}

/// What a pooled entity's text was last laid out for. Laying it out is the costly part, so it is done on change only.
#[derive(Component, PartialEq)]
struct Set {
    text: String,
    style: Type,
    scale: f32,
}

fn set_up(
    mut commands: Commands,
    screen: Res<Screen>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
    mut fonts: ResMut<Assets<Font>>,
) {
    let output_mode = CameraOutputMode::Write {
        blend_state: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        clear_color: ClearColorConfig::None,
    };
    let camera = Camera { order: 1, clear_color: Color::NONE.into(), output_mode, ..default() };
    commands.spawn((CanvasCamera, Camera2d, camera, screen.0.clone(), Msaa::Off, Tonemapping::None, LAYER));
    let mesh = meshes.add(mesh_of(&Canvas::default(), 1.0));
    let material = materials.add(ColorMaterial { alpha_mode: AlphaMode2d::Blend, ..default() });
    commands.spawn((Mesh2d(mesh.clone()), MeshMaterial2d(material), NoFrustumCulling, LAYER));
    let files: [&[u8]; 2] =
        [include_bytes!("../../fonts/Play-Regular.ttf"), include_bytes!("../../fonts/Play-Bold.ttf")];
    let fonts = files.map(|file| fonts.add(Font::from_bytes(file.to_vec())));
    commands.insert_resource(Surface { mesh, fonts, labels: Vec::new() });
}

fn begin(mut canvas: ResMut<Canvas>, camera: Single<&Camera, With<CanvasCamera>>) {
    canvas.begin(camera.physical_target_size().unwrap_or_default().as_vec2());
}

/// A point of the canvas in the camera's frame, on a screen with `density` pixels to one of the camera's units.
fn placed(canvas: &Canvas, pixel: Vec2, density: f32) -> Vec2 {
    (pixel - canvas.centre() * canvas.scale) * vec2(1.0, -1.0) / density
}

fn mesh_of(canvas: &Canvas, density: f32) -> Mesh {
    // One unseen triangle more, since the renderer takes no empty mesh.
    let corners = canvas.corners.iter().chain([&Vec2::ZERO]);
    let positions: Vec<_> = corners.map(|&at| placed(canvas, at * canvas.scale, density).extend(0.0)).collect();
    Mesh::new(default(), default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, [&canvas.colours[..], &[[0.0; 4]]].concat())
        .with_inserted_indices(Indices::U32([&canvas.triangles[..], &[0; 3]].concat()))
}

fn present_shapes(
    canvas: Res<Canvas>,
    surface: Res<Surface>,
    camera: Single<&Camera, With<CanvasCamera>>,
    mut meshes: ResMut<Assets<Mesh>>,
) -> Result {
    Ok(meshes.insert(&surface.mesh, mesh_of(&canvas, camera.target_scaling_factor().unwrap_or(1.0)))?)
}

fn present_labels(
    mut commands: Commands,
    canvas: Res<Canvas>,
    mut surface: ResMut<Surface>,
    camera: Single<&Camera, With<CanvasCamera>>,
    set_before: Query<&Set>,
) {
    let density = camera.target_scaling_factor().unwrap_or(1.0);
    let scale = canvas.scale / density;
    // Each label has a second entity as its shadow, since `Text2dShadow` is sometimes drawn on top.
    while surface.labels.len() < canvas.labels.len() * 2 {
        surface.labels.push(commands.spawn((Text2d::default(), FontHinting::Enabled, LAYER)).id());
    }
    for (index, &id) in surface.labels.iter().enumerate() {
        let mut entity = commands.entity(id);
        let Some(Label { at, style, colour, text }) = canvas.labels.get(index / 2) else {
            entity.insert(Visibility::Hidden);
            continue;
        };
        let shadow = (Vec2::ONE, 1.0, Color::BLACK.with_alpha(colour.alpha() * 0.85));
        let (offset, depth, colour) = if index % 2 == 0 { shadow } else { (Vec2::ZERO, 2.0, *colour) };
        let at = placed(&canvas, ((at + offset) * canvas.scale).round(), density).extend(depth);
        entity.insert((Visibility::Visible, Transform::from_translation(at), TextColor(colour)));
        let set = Set { text: text.clone(), style: *style, scale };
        if set_before.get(id).ok() != Some(&set) {
            entity.insert((
                Text2d::new(text),
                TextFont::from(&surface.fonts[usize::from(style.bold)]).with_font_size(style.size * scale),
                LetterSpacing::Px(style.spacing * scale),
                // An even number of pixels, so that centred text sits on whole ones.
                LineHeight::Px((style.size * canvas.scale * 0.65).ceil() * 2.0 / density),
                TextBounds { width: style.wrap.map(|width| width * scale), height: None },
                Anchor(style.anchor),
                set,
            ));
        }
    }
}
