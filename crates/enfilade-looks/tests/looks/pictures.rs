use enfilade_looks::{Picture, Quad, Sprite, Vertex, atlas, plating};

fn texel_count(picture: &Picture) -> usize {
    (0..picture.levels).map(|level| ((picture.width >> level) * (picture.height >> level)) as usize).sum()
}

#[test]
fn every_sprite_is_painted_unlike_the_others_with_a_clear_rim() {
    let atlas = atlas();
    assert_eq!(atlas.texels.len(), 4 * texel_count(&atlas));
    let size = glam::Vec2::new(atlas.width as f32, atlas.height as f32);
    let texel = |sprite: Sprite, x: f32, y: f32| {
        let at = (sprite.uv(x, y) * size).as_uvec2();
        atlas.texels.as_chunks::<4>().0[(at.y * atlas.width + at.x) as usize]
    };
    let steps = || (-49..=49).map(|step| step as f32 / 49.1);
    let mut seen = std::collections::BTreeSet::new();
    for sprite in (Sprite::GLOW.0..=Sprite::STRAND.0).map(Sprite).chain([Sprite::SOLID]) {
        let cell: Vec<_> =
            steps().flat_map(|x| steps().map(move |y| (x, y))).map(|(x, y)| texel(sprite, x, y)).collect();
        assert!(cell.iter().any(|texel| *texel != [0; 4]) && seen.insert(cell), "{sprite:?}");
        let rim = steps().flat_map(|along| [(along, 0.99), (along, -0.99), (0.99, along), (-0.99, along)]);
        assert!(rim.into_iter().all(|(x, y)| texel(sprite, x, y) == [0; 4]), "{sprite:?}");
    }
    assert_eq!(texel(Sprite::SOLID, 0.0, 0.0), [255; 4]);
    assert!(texel(Sprite::TRACER, 0.0, 0.6)[0] > texel(Sprite::TRACER, 0.0, -0.6)[0], "its head must be at the top");
}

#[test]
fn the_platings_last_level_is_its_light_average() {
    let plating = plating();
    assert_eq!((plating.texels.len(), plating.width >> (plating.levels - 1)), (4 * texel_count(&plating), 1));
    let last = plating.texels.last_chunk::<4>().unwrap();
    assert!(last[0] > 200 && last[3] == 255, "{last:?}");
}

#[test]
fn instances_have_the_layout_that_shaders_are_told() {
    use std::mem::offset_of;
    let offsets =
        [offset_of!(Quad, along), offset_of!(Quad, colour), offset_of!(Quad, across), offset_of!(Quad, sprite)];
    assert_eq!((size_of::<Quad>(), offsets, size_of::<Vertex>()), (40, [16, 32, 36, 39], 36));
}
