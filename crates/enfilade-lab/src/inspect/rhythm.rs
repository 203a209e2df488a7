//! How often each of a ship's mounts fires with the trigger held: at first, and in the long run.

use enfilade::{Command, EventKind, Hold, Weapon, WeaponId};

use super::stand::{Trial, cycle};
use crate::Error;

/// Seconds that are watched at a time, at least, and once the charge has run down.
const WINDOW: f64 = 5.0;
const DRAINED_WINDOW: f64 = 120.0;
/// Seconds that a turret may take to bear, or a bomber to come over its target.
const FIRST_FIRING: f64 = 30.0;
/// Cycles of the slowest weapon in a window, and how many times more if its waits are random.
const CYCLES: f64 = 3.5;
const JITTERED: f64 = 4.0;
/// Seconds and firings after which whatever has not run out is taken to last.
const LONGEST: f64 = 1800.0;
const MOST_FIRINGS: usize = 1_000_000;

pub(super) struct Rhythm {
    pub mounts: Vec<MountRhythm>,
    /// When the charge first failed to cover a volley, and when the rounds ran out.
    pub drained: Option<f64>,
    pub emptied: Option<f64>,
}

pub(super) struct MountRhythm {
    pub weapon: WeaponId,
    /// Firings a second until charge or heat first holds it back.
    pub burst_rate: f64,
    /// Firings a second in the long run, for as long as there are rounds.
    pub sustained_rate: f64,
    pub overheated: Option<f64>,
    /// Seconds from then until it fired again.
    pub cooled_in: Option<f64>,
}

#[derive(Clone, Default)]
struct Log {
    firings: Vec<f64>,
    /// The firings that came after it had stopped to cool or to reload.
    restarts: Vec<usize>,
}

impl Log {
    /// The rate over the whole bursts among some firings, unless there is no whole one.
    fn rate(firings: &[f64], burst: usize) -> Option<f64> {
        let last = firings.len().checked_sub(1)? / burst * burst;
        (last > 0).then(|| last as f64 / (firings[last] - firings[0]))
    }

    fn rhythm(&self, weapon: &Weapon, drained: Option<f64>, end: f64) -> MountRhythm {
        let (firings, burst) = (&self.firings, weapon.def.burst as usize);
        let steady_from = drained.unwrap_or(0.0);
        let charged = drained.map_or(firings.len(), |time| firings.partition_point(|fired| *fired < time));
        let restarts: Vec<_> = self.restarts.iter().filter(|&&at| firings.get(at) >= Some(&steady_from)).collect();
        let steady = &firings[if drained.is_some() { charged } else { 0 }..];
        let sustained_rate = match restarts[..] {
            [&first, .., &last] => (last - first) as f64 / (firings[last] - firings[first]),
            _ => {
                // A mount that has fallen silent for good has no rate, whatever it had before.
                let counted = steady.len() as f64 / (end - steady_from);
                Self::rate(steady, burst).filter(|rate| drained.is_none() || *rate < 2.0 * counted).unwrap_or(counted)
            }
        };
        let first_stop = self.restarts.first().copied();
        let fresh = &firings[..first_stop.map_or(charged, |stop| stop.min(charged))];
        let stop = first_stop.filter(|_| weapon.def.heat > 0.0);
        MountRhythm {
            weapon: weapon.id,
            burst_rate: Self::rate(fresh, burst).or(Self::rate(fresh, 1)).unwrap_or(0.0).max(sustained_rate),
            sustained_rate,
            overheated: stop.map(|stop| firings[stop - 1]),
            cooled_in: stop.and_then(|stop| Some(firings.get(stop)? - firings[stop - 1])),
        }
    }
}

impl Rhythm {
    /// Fires until the rates have settled.
    pub fn measure(mut trial: Trial) -> Result<Self, Error> {
        let (catalog, ship) = (trial.world.catalog().clone(), trial.shooter);
        let weapons: Vec<_> = trial.world.mounts(ship)?.map(|mount| &catalog[mount.weapon]).collect();
        let watch = |weapon: &&Weapon| {
            let is_jittered = weapon.def.reload_jitter + weapon.def.burst_jitter > 0.0;
            cycle(weapon) * CYCLES * if is_jittered { JITTERED } else { 1.0 }
        };
        let has_launcher = trial.world.turrets(ship)?.any(|turret| turret.launcher.is_some());
        let window = weapons.iter().map(watch).fold(if has_launcher { DRAINED_WINDOW } else { WINDOW }, f64::max);
        let (mut logs, mut firings) = (vec![Log::default(); weapons.len()], 0);
        let (mut drained, mut emptied, mut until) = (None, None, window + FIRST_FIRING);
        let mut lowest = (f64::INFINITY, u32::MAX);

        trial.open_fire()?;
        while trial.time() < until.min(LONGEST) && firings < MOST_FIRINGS {
            trial.keep_firing()?;
            let (now, earlier_firings) = (trial.time(), firings);
            for event in trial.world.events() {
                if let EventKind::Fired { by, .. } = event.kind
                    && let Some(mount) = by.mount
                {
                    logs[usize::from(mount)].firings.push(event.time - trial.start);
                    firings += 1;
                }
            }
            if earlier_firings == 0 && firings > 0 {
                until = now + window;
            }
            // A limpet may take its firer with it.
            let Ok(status) = trial.world.ship(ship) else { break };
            for (log, mount) in logs.iter_mut().zip(trial.world.mounts(ship)?) {
                let next = log.firings.len();
                let is_stopped = mount.overheated || mount.hold == Some(Hold::Reloading);
                if is_stopped && next > 0 && log.restarts.last() != Some(&next) {
                    log.restarts.push(next);
                }
                if mount.hold == Some(Hold::NoCharge) && drained.is_none() {
                    (drained, until) = (Some(now), now + window.max(DRAINED_WINDOW));
                }
                if mount.hold == Some(Hold::NoRounds) && mount.stock.is_none() {
                    emptied = emptied.or(Some(now));
                }
            }
            if status.rounds == Some(0) || emptied.is_some() && status.rounds.is_some() {
                emptied = emptied.or(Some(now));
                trial.world.command(ship, Command::Rounds(None))?;
            }
            // While a store is still running down, there is more to see.
            let stores = (status.charge.filter(|_| drained.is_none()), status.rounds);
            let low = (stores.0.unwrap_or(f64::INFINITY).min(lowest.0), stores.1.unwrap_or(u32::MAX).min(lowest.1));
            if firings > earlier_firings && (low.0 < lowest.0 - 1e-6 || low.1 < lowest.1) {
                (lowest, until) = (low, until.max(now + window));
            }
        }
        let mounts = logs.iter().zip(weapons).map(|(log, weapon)| log.rhythm(weapon, drained, trial.time()));
        Ok(Self { mounts: mounts.collect(), drained, emptied })
    }
}
