//! Battles under GGRS: its sync test, and the example between two processes.

#[path = "../examples/two_players/game.rs"]
mod game;

use std::io::{BufRead, BufReader, Write};
use std::net::UdpSocket;
use std::process::{Command as Process, Stdio};

use enfilade::{Command, Event, EventKind, Input, Order, ShipId, World};
use enfilade_content::{Options, Scenario};
use enfilade_ggrs::ggrs::{GgrsError, SessionBuilder, SyncTestSession};
use enfilade_ggrs::{Config, Match};

/// Each frame goes back 8, runs them again, and compares their hashes with the first run's.
fn sync_test() -> SyncTestSession<Config> {
    let builder = SessionBuilder::new().with_num_players(1).unwrap();
    builder.with_max_prediction_window(9).with_check_distance(8).start_synctest_session().unwrap()
}

fn flown_by_hand(name: &str) -> (World, ShipId) {
    let mut battle = Scenario::load(name, &Options::default()).unwrap().start();
    let player = battle.ship("player").unwrap();
    battle.world.command(player, Command::ReplaceOrders(Order::Manual)).unwrap();
    (battle.world, player)
}

/// Returns the events, which must be those of a run with no rollback.
fn pass_sync_test(name: &str, seconds: u64) -> Vec<Event> {
    let (mut straight, player) = flown_by_hand(name);
    let (mut game, mut session, mut log) = (Match::new(straight.clone(), [player]), sync_test(), Vec::new());
    let mut ticks_run = 0;
    for tick in 0..seconds * 60 {
        session.add_local_input(0, game::hands(0, tick)).unwrap();
        straight.apply_input(player, game::hands(0, tick));
        assert_eq!(game.run_with(session.advance_frame().unwrap(), |_| ticks_run += 1), straight.tick());
        log.extend(straight.events());
    }
    assert_eq!(game.world().hash(), straight.hash());
    assert!(ticks_run > 8 * straight.ticks(), "only {ticks_run} ticks were run");
    log
}

#[test]
fn siege_passes_the_sync_test() {
    let log = pass_sync_test("siege", 25);
    assert!(log.iter().filter(|event| matches!(event.kind, EventKind::Hit { .. })).count() > 100);
}

#[test]
fn gates_passes_the_sync_test() {
    let log = pass_sync_test("gates", 70);
    assert!(log.iter().filter(|event| matches!(event.kind, EventKind::JumpedIn { .. })).count() > 5);
}

#[test]
fn the_sync_test_catches_a_rule_that_goes_by_more_than_the_world() {
    let (world, player) = flown_by_hand("gates");
    let (mut game, mut session, mut calls) = (Match::new(world, [player]), sync_test(), 0);
    let failure = (0..30).find_map(|_| {
        session.add_local_input(0, Input::default()).unwrap();
        let count = |world: &mut World| {
            calls += 1;
            world.command(player, Command::Rounds(Some(calls))).unwrap();
        };
        session.advance_frame().map(|requests| _ = game.run_with(requests, count)).err()
    });
    assert!(matches!(failure, Some(GgrsError::MismatchedChecksum { .. })), "{failure:?}");
}

#[test]
fn a_warm_frame_with_8_rolled_back_allocates_nothing() {
    let (world, player) = flown_by_hand("gates");
    let (mut game, mut session) = (Match::new(world, [player]), sync_test());
    let mut allocations = |_| {
        session.add_local_input(0, Input::default()).unwrap();
        let requests = session.advance_frame().unwrap();
        allocation_counter::measure(|| _ = game.run(requests)).count_total
    };
    assert!((0..60).map(&mut allocations).sum::<u64>() > 0);
    assert_eq!((0..30).map(allocations).sum::<u64>(), 0);
}

const TICKS: u64 = 120;
const PLAYER: &str = "ENFILADE_TEST_PLAYER";

/// The test starts itself twice more, once for each player. They tell it their ports, and it tells each the other's.
#[test]
fn two_processes_end_with_the_hash_of_a_game_with_no_network() {
    if let Ok(player) = std::env::var(PLAYER) {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        println!("\naddress {}", socket.local_addr().unwrap());
        let peer = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();
        let ending = game::play(player.parse().unwrap(), socket, peer, TICKS).unwrap();
        return println!("hash {}\nreruns {}", ending.hash, ending.reruns);
    }
    let mut peers = ["0", "1"].map(|player| {
        let mut process = Process::new(std::env::current_exe().unwrap());
        process.args(["two_processes", "--nocapture"]).env(PLAYER, player).stdin(Stdio::piped()).stdout(Stdio::piped());
        process.spawn().unwrap()
    });
    let mut outputs = peers.each_mut().map(|peer| BufReader::new(peer.stdout.take().unwrap()).lines());
    let mut read = |key: &str| {
        let value = |line: std::io::Result<String>| line.unwrap().strip_prefix(key).map(str::to_owned);
        outputs.each_mut().map(|lines| lines.find_map(value).expect("a player ended early"))
    };
    for (peer, address) in peers.iter_mut().zip(read("address ").iter().rev()) {
        writeln!(peer.stdin.take().unwrap(), "{address}").unwrap();
    }
    let (hashes, reruns) = (read("hash "), read("reruns "));
    assert!(peers.iter_mut().all(|peer| peer.wait().unwrap().success()));

    let (mut world, players) = game::start().unwrap();
    for tick in 0..TICKS {
        (0..2).for_each(|player| world.apply_input(players[player], game::hands(player, tick)));
        world.tick();
    }
    assert_eq!(hashes, [world.hash().to_string(), world.hash().to_string()]);
    assert_ne!(reruns, ["0", "0"], "nobody rolled back");
}
