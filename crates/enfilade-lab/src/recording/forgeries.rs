//! Files whose hashes are right, but whose bytes no version wrote.

use super::blocks::{self, BlockWriter};

const FILE: &[u8] = include_bytes!("../../tests/format-1/battle.enfr");

/// Writes the file again, with each block's unpacked bytes changed.
fn forged(mut change: impl FnMut(u64, &mut Vec<u8>)) -> Vec<u8> {
    let mut writer = BlockWriter::new(Vec::new()).unwrap();
    for block in blocks::list(FILE).unwrap().0 {
        let mut bytes = block.unpack(FILE).unwrap();
        change(block.label.kind, &mut bytes);
        writer.write(block.label.kind, block.label.ticks, &bytes).unwrap();
        writer.write(99, [0; 2], b"a kind of block from a later version").unwrap();
    }
    writer.out
}

mod tests {
    use enfilade::Frame;
    use xxhash_rust::xxh3::xxh3_64;

    use super::{FILE, forged};
    use crate::Chronicle;
    use crate::recording::blocks::kind;
    use crate::recording::{Player, Recording, RecordingError, Replay, limits};

    #[test]
    fn blocks_of_unknown_kinds_are_passed_over() {
        assert_eq!(Recording::from_bytes(forged(|_, _| {})).unwrap().ticks(), 480);
    }

    #[test]
    fn changed_samples_give_errors_or_other_pictures_but_no_panic() {
        let rounds = std::env::var("FORGERIES").map_or(60, |rounds| rounds.parse().unwrap());
        let (mut seed, mut refused) = (0_u64, 0);
        let mut random = || {
            seed += 1;
            xxh3_64(&seed.to_le_bytes()) as usize
        };
        for round in 0..rounds {
            let file = forged(|kind, bytes| {
                for _ in 0..if kind == kind::HEADING { usize::from(round % 10 == 9) } else { random() % 3 } {
                    let at = random() % bytes.len();
                    match random() % 4 {
                        0 => drop(bytes.splice(at..=at, [0xff; 9].into_iter().chain([1]))),
                        _ => bytes[at] ^= 1 << (random() % 8),
                    }
                }
            });
            let Ok(recording) = Recording::from_bytes(file) else { continue };
            let (mut player, mut frame) = (Player::new(&recording), Frame::default());
            for time in (0..60).map(|step| f64::from(step) * 0.137).chain([5.55, 2.0]) {
                player.seek(time);
                player.write_frame(&mut frame);
            }
            refused += usize::from(Chronicle::page_of(&recording).is_err());
            Replay::new(&recording).tick().ok();
        }
        assert!((1..rounds).contains(&refused), "{refused} of {rounds} were refused");
    }

    #[test]
    fn a_block_that_claims_to_be_past_the_limit_is_refused_unread() {
        let label = [kind::HEADING, 0, 0, 1 << 22, limits::BLOCK_SIZE + 1, 0].map(u64::to_le_bytes).concat();
        let file = [&FILE[..16], &label, &xxh3_64(&label).to_le_bytes()].concat();
        assert!(matches!(Recording::from_bytes(file), Err(RecordingError::TooLarge)));
    }
}
