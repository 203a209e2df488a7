//! The input changes the unpacked blocks of a sound recording. They are then sealed again with the right hashes, as a
//! forger would, and the file is played and replayed.
#![no_main]

use std::sync::LazyLock;

use enfilade_lab::recording::{Player, Recorder, Recording, Replay};
use xxhash_rust::xxh3::xxh3_64;

const SCENARIO: &str = "format = 1
    weapons.gun = { speed = 400, lifetime = 1, fire_rate = 9, damage = 20 }
    weapons.beam = { kind = 'beam', range = 900, fire_rate = 3, damage = 9 }
    weapons.dart = { kind = 'missile', speed = 200, lifetime = 9, fire_rate = 9, damage = 9 }
    ships.a.guns = [{ weapon = 'gun' }]
    ships.a.racks = [{ weapon = 'dart' }]
    ships.a.turrets = [{ weapon = 'beam', at = [0, 6, 0] }]
    spawn = [{ name = 'r', ship = 'a', team = 'r' }, { ship = 'a', team = 'b', at = [0, 0, -90], facing = [0, 0, 1] }]
    script = [{ ship = 'r', fire = 2, launch = true }]";
const TICKS: usize = 60;
/// The signature and the format.
const START: usize = 16;
/// A block's kind and two ticks, which can be changed; then two sizes and two hashes, which follow from the rest.
const OPEN_LABEL: usize = 24;
const LABEL: usize = 56;

/// The start of the file, and each block as its open label and its unpacked bytes.
static SOUND: LazyLock<(Vec<u8>, Vec<Vec<u8>>)> = LazyLock::new(|| {
    let bundle = enfilade_fuzz::bundle("", SCENARIO, &[]);
    let mut world = bundle.clone().load().unwrap().start().world;
    let mut recorder = Recorder::new(Vec::new(), bundle, &world).unwrap();
    for _ in 0..TICKS {
        world.tick();
        recorder.after_tick(&world).unwrap();
    }
    let file = recorder.finish(&world).unwrap();
    let (mut rest, mut blocks) = (&file[START..], Vec::new());
    while let Some((label, after)) = rest.split_first_chunk::<LABEL>() {
        let [packed, unpacked] = [3, 4].map(|word| u64::from_le_bytes(label.as_chunks().0[word]) as usize);
        blocks.push([&label[..OPEN_LABEL], &lz4_flex::block::decompress(&after[..packed], unpacked).unwrap()].concat());
        rest = &after[packed..];
    }
    assert!(Recording::from_bytes(seal(&file[..START], &blocks)).is_ok(), "the format has changed");
    (file[..START].to_vec(), blocks)
});

fn seal(start: &[u8], blocks: &[Vec<u8>]) -> Vec<u8> {
    let mut file = start.to_vec();
    for (open, bytes) in blocks.iter().map(|block| block.split_at(OPEN_LABEL)) {
        let packed = lz4_flex::block::compress(bytes);
        let figures = [packed.len() as u64, bytes.len() as u64, xxh3_64(&packed)].map(u64::to_le_bytes);
        let label = [open, figures.as_flattened()].concat();
        file.extend([&label, &xxh3_64(&label).to_le_bytes()[..], &packed].concat());
    }
    file
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (start, mut blocks) = SOUND.clone();
    let _ = Recording::from_bytes([&start, bytes].concat());
    let Some((&which, edits)) = bytes.split_first() else { return };
    let which = usize::from(which) % blocks.len();
    enfilade_fuzz::patch(&mut blocks[which], edits);
    let Ok(recording) = Recording::from_bytes(seal(&start, &blocks)) else { return };

    let (mut player, mut frame, mut events) = (Player::new(&recording), enfilade::Frame::default(), Vec::new());
    for time in [0.05, 0.33, 0.5, 0.95, recording.duration()] {
        player.advance(time, &mut events);
        player.write_frame(&mut frame);
    }
    player.seek(0.2);
    let mut replay = Replay::new(&recording);
    let _ = (0..=TICKS).all(|_| replay.tick().is_ok_and(|goes_on| goes_on));
});
