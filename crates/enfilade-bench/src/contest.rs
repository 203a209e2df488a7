//! Runs one scene through the engine and then through each peer.

use std::time::Duration;

use crate::Result;
use crate::agreement::first_dispute;
use crate::battle::Battle;
use crate::peers::{CONTENDERS, Contender};
use crate::recording::Recording;
use crate::report::Report;
use crate::scenes::Scene;
use crate::timing::{median_ns, timed};

/// Agreement on fewer hits than this shows too little.
pub const FEWEST_HITS: usize = 100;

pub fn engine_alone(scene: &Scene, ticks: u32) -> Result<Report> {
    let mut battle = Battle::new(scene)?;
    let (costs, hits): (Vec<_>, Vec<_>) = (0..ticks).map(|_| battle.tick()).collect::<Result<_>>()?;
    Ok(Report::new(scene.name, scene.ships.len(), scene.casts(), &costs, hits.iter().sum()))
}

pub fn against_peers(scene: &Scene) -> Result<Report> {
    let mut report = engine_alone(scene, scene.ticks)?;
    let moving = Battle::new(scene)?.record()?;
    let still = Battle::new(&scene.held_still())?.record()?;
    let hits = still.moments.iter().flat_map(|moment| &moment.struck).flatten().count();
    let mut agreed = hits >= FEWEST_HITS;
    for methods in CONTENDERS.chunk_by(|a, b| a.peer == b.peer) {
        let times = methods.iter().map(|contender| (median_ns(tick_times(contender, &moving)), contender));
        let Some((nanoseconds, fastest)) = times.min_by_key(|&(nanoseconds, _)| nanoseconds) else { continue };
        report.peers.insert(fastest.peer, nanoseconds);
        report.peer_methods.insert(fastest.peer, fastest.method);
        if let Some(dispute) = dispute(fastest, &still) {
            eprintln!("{}: {dispute}", scene.name);
            agreed = false;
        }
    }
    (report.hits_agree, report.hits_compared) = (Some(agreed), Some(hits));
    Ok(report)
}

pub fn tick_times(contender: &Contender, Recording { bodies, moments }: &Recording) -> Vec<Duration> {
    let mut peer = (contender.start)(bodies, &moments[0].places);
    let mut found = vec![None; moments.iter().map(|moment| moment.segments.len()).max().unwrap_or(0)];
    moments.iter().map(|moment| timed(|| peer.tick(&moment.places, &moment.segments, &mut found))).collect()
}

pub fn dispute(contender: &Contender, Recording { bodies, moments }: &Recording) -> Option<String> {
    let mut peer = (contender.start)(bodies, &moments[0].places);
    moments.iter().find_map(|moment| {
        let mut found = vec![None; moment.segments.len()];
        peer.tick(&moment.places, &moment.segments, &mut found);
        found.iter_mut().flatten().for_each(|body| *body = bodies.ship_of(*body));
        let index = first_dispute(bodies, moment, &found, peer.sight())?;
        let (segment, ours, theirs) = (moment.segments[index], moment.struck[index], found[index]);
        Some(format!("{segment:?} strikes ship {ours:?} in the engine, and {theirs:?} in {}", contender.peer))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenes::SceneName;

    #[test]
    fn every_method_of_every_peer_agrees_with_the_engine_until_one_hit_is_lost() {
        for (name, ticks) in [(SceneName::Skirmish, 20), (SceneName::Siege, 1), (SceneName::Beams, 1)] {
            let scene = Scene { ticks, ..name.scene().unwrap().held_still() };
            let mut still = Battle::new(&scene).unwrap().record().unwrap();
            for contender in CONTENDERS {
                assert_eq!(dispute(contender, &still), None, "{name:?}, {}", contender.method);
            }
            *still.moments[0].struck.iter_mut().find(|ship| ship.is_some()).unwrap() = None;
            assert!(CONTENDERS.iter().all(|contender| dispute(contender, &still).is_some()), "{name:?}");
        }
    }
}
