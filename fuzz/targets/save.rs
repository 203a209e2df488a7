//! The input changes the state in a sound save, which is then given the right checksum, as a forger would. Whatever
//! loads must run on.
#![no_main]

use std::sync::LazyLock;

use enfilade::{Frame, World};
use enfilade_content::Options;
use xxhash_rust::xxh3::xxh3_64;

struct Sound {
    world: World,
    /// The heading, up to the eight bytes of its checksum.
    heading: Vec<u8>,
    state: Vec<u8>,
    /// The bytes of the state that are not lower-case text. Most of it is the names of fields, which are soon refused.
    places: Vec<usize>,
}

/// The battle of the stored saves, under each set of rules.
static SOUND: LazyLock<[Sound; 2]> = LazyLock::new(|| {
    [false, true].map(|original| {
        let mut world = enfilade_checks::saved_scenario(&Options { original, ..Options::default() }).start().world;
        while world.time() < 6.0 {
            world.tick();
        }
        Sound::of(&world.save(), world)
    })
});

/// The same battle, as the first release saved it.
static FIRST: LazyLock<Sound> = LazyLock::new(|| {
    Sound::of(include_bytes!("../../crates/enfilade-checks/saves/0.1.0.save"), SOUND[0].world.clone())
});

impl Sound {
    fn of(save: &[u8], world: World) -> Self {
        let checksum = save.windows(8).position(|name| name == b"checksum").unwrap() + b"checksum".len() + 1;
        let (heading, state) = (save[..checksum].to_vec(), save[checksum + 8..].to_vec());
        assert!(seal(&heading, &state) == save, "the format has changed");
        let places = (0..state.len()).filter(|&place| !matches!(state[place], b'a'..=b'z' | b'_' | 0xa1..=0xbf));
        Self { places: places.collect(), world, heading, state }
    }
}

fn seal(heading: &[u8], state: &[u8]) -> Vec<u8> {
    [heading, &xxh3_64(state).to_be_bytes(), state].concat()
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&which, edits)) = bytes.split_first() else { return };
    let Sound { world, heading, state, places } = SOUND.get(usize::from(which % 3)).unwrap_or(&FIRST);
    let _ = World::load(world.catalog().clone(), &[&heading[..usize::from(which) % heading.len()], edits].concat());

    let mut values: Vec<_> = places.iter().map(|&place| state[place]).collect();
    // With many changes, one would nearly always spoil the encoding.
    enfilade_fuzz::patch(&mut values, &edits[..edits.len().min(4 * (1 + usize::from(which / 32)))]);
    let mut state = state.clone();
    places.iter().zip(values).for_each(|(&place, value)| state[place] = value);
    let Ok(mut world) = World::load(world.catalog().clone(), &seal(heading, &state)) else { return };
    for _ in 0..8 {
        world.tick();
    }
    world.write_frame(&mut Frame::default(), 0.5);
    world.outcome();
    world.leading_team();
});
