//! `examples/sweep.sbatch`, in the environment that Slurm gives each task.

use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::sweep::{SHOT, SWEEP};
use crate::{Folder, assert_has};

/// Runs some of an array's tasks, all at once.
fn submit(folder: &Folder, job: u32, array: &[usize], running: &[usize]) -> Vec<Output> {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/sweep.sbatch");
    let built = Path::new(env!("CARGO_BIN_EXE_enfilade")).parent().unwrap();
    let path = format!("{}:{}", built.display(), std::env::var("PATH").unwrap());
    let start = |&task: &usize| {
        let told = [("ID", task), ("COUNT", array.len()), ("MIN", array[0]), ("MAX", array[array.len() - 1])];
        let mut bash = Command::new("bash");
        bash.arg(script).args(SWEEP.split(' ').skip(1)).current_dir(&folder.0).env("PATH", &path);
        bash.envs(told.map(|(name, value)| (format!("SLURM_ARRAY_TASK_{name}"), value.to_string())));
        bash.env("SLURM_ARRAY_JOB_ID", job.to_string()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let tasks: Vec<_> = running.iter().map(start).collect();
    tasks.into_iter().map(|task| task.wait_with_output().unwrap()).collect()
}

#[track_caller]
fn assert_done(tasks: Vec<Output>) {
    tasks.iter().for_each(|task| assert!(task.status.success(), "{}", String::from_utf8_lossy(&task.stderr)));
}

/// A merge refuses a shard that is missing or doubled.
#[track_caller]
fn assert_whole(folder: &Folder, array: &[usize]) {
    let files: Vec<_> = array.iter().map(|task| format!("shard-{task}.csv")).collect();
    assert_eq!(folder.print(&format!("merge {} --out -", files.join(" "))), folder.print(&format!("{SWEEP} --out -")));
}

#[test]
fn any_array_fights_each_shard_once() {
    for array in [&[0, 1, 2, 3][..], &[1, 2, 3], &[5, 10, 15, 20], &[1, 4, 9], &[0, 1, 2, 900], &[7]] {
        let folder = Folder::with(SHOT);
        assert_done(submit(&folder, 1, array, array));
        assert_whole(&folder, array);
        assert_done(submit(&folder, 2, array, array));
        assert_whole(&folder, array);
    }
}

#[test]
fn tasks_that_failed_can_be_requeued_or_submitted_alone() {
    let (folder, array) = (Folder::with(SHOT), [1, 2, 4, 9, 30]);
    assert_done(submit(&folder, 1, &array, &[1, 2, 30]));
    let cut = |task: usize, lines: usize| {
        let name = format!("shard-{task}.csv");
        std::fs::write(folder.path(&name), folder.read(&name).split_inclusive('\n').take(lines).collect::<String>())
    };
    cut(1, 3).and(cut(2, 1)).unwrap();
    assert_done(submit(&folder, 1, &array, &[2]));
    assert_done(submit(&folder, 2, &[9], &[9]));
    assert_done(submit(&folder, 3, &[1, 4], &[1, 4]));
    assert_whole(&folder, &array);

    let spare = submit(&folder, 4, &[0, 1, 2], &[0]).remove(0);
    assert_eq!((spare.status.code(), folder.path("shard-0.csv").exists()), (Some(1), false));
    assert_has(&String::from_utf8_lossy(&spare.stderr), &["has 5 shards, and other tasks have them all"]);
}

#[test]
fn tasks_that_died_before_their_first_row_keep_their_shards_in_separate_jobs() {
    let (folder, array) = (Folder::with(SHOT), [0, 1, 2, 3]);
    assert_done(submit(&folder, 1, &array, &array));
    let [second, third] = ["shard-1.csv", "shard-2.csv"];
    let rows = folder.read(third);
    [second, third].into_iter().for_each(|name| std::fs::remove_file(folder.path(name)).unwrap());
    // With the second shard still in no file, a search from the start would take it.
    assert_done(submit(&folder, 2, &[2], &[2]));
    assert_eq!(folder.read(third), rows);
    assert_done(submit(&folder, 3, &[1], &[1]));
    assert_whole(&folder, &array);
}
