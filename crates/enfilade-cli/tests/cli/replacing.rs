//! Which files an output may replace.

use std::fs;
use std::io::Write;

use enfilade_lab::{FileKind, OutputFile, seal, write_whole};

use crate::files::{RULES, with_rules};
use crate::sweep::{SHOT, assert_refused};
use crate::{Folder, assert_has};

/// Each command, up to its file's name, with the kind that it writes.
const WRITERS: [(&str, &str); 11] = [
    ("run range.toml --duration 1 --events", "events"),
    ("replay given.enfr --events", "events"),
    ("run range.toml --duration 1 --report", "page"),
    ("replay given.enfr --report", "page"),
    ("sweep range.toml --duration 1 --seeds 1 --report", "page"),
    ("merge given.csv --report", "page"),
    ("matchups range.toml --seeds 1 --duration 1 --report", "page"),
    ("run range.toml --duration 1 --record", "recording"),
    ("sweep range.toml --duration 1 --seeds 1 --out", "sweep"),
    ("merge given.csv --out", "sweep"),
    ("import rules.ini -o", "pack"),
];

fn stocked() -> Folder {
    let folder = with_rules();
    folder.print("run range.toml --duration 1 --record given.enfr");
    folder.print("sweep range.toml --duration 1 --seeds 1 --out given.csv");
    folder
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind() {
    let folder = stocked();
    let mut samples: Vec<_> = [
        "notes",
        "<!doctype html>\n<title>Measured by Enfilade 0.1.0</title>",
        "{\"time\":0.5,\"type\":\"hit\"}\n",
        "seed,winner\n1,red\n",
        "# Imported from rules.ini. Figures are in metres, seconds and degrees.\nformat = 1\n",
    ]
    .map(|text| ("the user's", text.as_bytes().to_vec()))
    .into();
    for (command, kind) in WRITERS {
        fs::write(folder.path("file"), "").unwrap();
        assert_eq!(folder.run(&format!("{command} file")).code, Some(0), "{command}");
        let written = fs::read(folder.path("file")).unwrap();
        samples.extend(samples.iter().all(|(known, _)| *known != kind).then_some((kind, written)));
    }
    for ((command, kind), (sort, sample)) in
        WRITERS.iter().flat_map(|it| samples.iter().map(move |sample| (it, sample)))
    {
        fs::write(folder.path("file"), sample).unwrap();
        if kind == sort {
            assert_eq!(folder.run(&format!("{command} file")).code, Some(0), "{command}");
        } else {
            assert_refused(&folder, &format!("{command} file"), "file", &["left as it was"]);
        }
    }
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 5);
}

#[test]
fn a_wrong_place_is_refused_before_the_work() {
    let folder = stocked();
    fs::create_dir(folder.path("folder")).unwrap();
    fs::write(folder.path("notes"), "mine").unwrap();
    let writable = fs::File::create(folder.path("fixed")).unwrap().metadata().unwrap().permissions();
    let mut fixed = writable.clone();
    fixed.set_readonly(true);
    fs::set_permissions(folder.path("fixed"), fixed).unwrap();
    // Each would run for hours.
    for (command, options) in [("run", ["--events", "--record"]), ("sweep --seeds 9999", ["--out", "--report"])] {
        for (file, cause) in [
            ("notes", "left as it was"),
            ("folder", "it is a folder"),
            ("new/", "it is a folder"),
            ("fixed", "it is read-only"),
            ("nowhere/file", "cannot write"),
            ("./range.toml", "being read"),
            #[cfg(windows)]
            ("12:30.html", "cannot have"),
        ] {
            for option in options {
                assert_refused(
                    &folder,
                    &format!("{command} range.toml --duration 1e7 {option} {file}"),
                    file,
                    &[cause],
                );
            }
        }
        let [one, other] = options;
        let in_capitals = cfg!(windows).then_some(["a", "A"]);
        for [a, b] in [["a", "folder/../a"], ["-", "-"]].into_iter().chain(in_capitals) {
            let both = format!("{command} range.toml --duration 1e7 {one} {a} {other} {b}");
            assert_refused(&folder, &both, "a", &["two options would both write"]);
        }
    }
    assert_refused(&folder, "merge given.csv --out given.csv", "given.csv", &["being read"]);
    fs::set_permissions(folder.path("fixed"), writable).unwrap();
}

#[test]
fn any_number_of_outputs_may_be_thrown_away() {
    let (folder, null) = (Folder::with(SHOT), if cfg!(windows) { "NUL" } else { "/dev/null" });
    folder.print(&format!("run range.toml --events {null} --report {null} --record {null}"));
    folder.print(&format!("sweep range.toml --seeds 1 --out {null} --report {null}"));
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 1);
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_and_stays() {
    let folder = Folder::with(SHOT);
    std::os::unix::fs::symlink("real.html", folder.path("link")).unwrap();
    assert_refused(&folder, "run range.toml --report link --events real.html", "real.html", &["two options"]);
    for _ in 0..2 {
        folder.print("run range.toml --report link");
        assert!(folder.path("link").is_symlink() && folder.read("real.html").contains("One shot"));
    }
    assert_refused(&folder, "run range.toml --events link", "real.html", &["left as it was"]);
}

#[test]
fn a_pack_is_replaced_only_while_it_is_as_it_was_imported() {
    let (folder, import) = (with_rules(), "import rules.ini -o mod.toml");
    folder.run(import);
    let pack = folder.read("mod.toml");
    for edited in [pack.replace("300", "301"), format!("{pack}# mine\n"), format!("# mine\n{pack}")] {
        fs::write(folder.path("mod.toml"), edited).unwrap();
        assert_refused(&folder, import, "mod.toml", &["an unedited import"]);
    }
    // The first release wrote no checksum.
    fs::write(folder.path("mod.toml"), pack.replace(&format!("{}\n", pack.lines().nth(1).unwrap()), "")).unwrap();
    assert_eq!((folder.run(import).code, folder.read("mod.toml")), (Some(0), pack.clone()));

    fs::write(folder.path("mod.toml"), format!("\u{feff}{}", pack.replace('\n', "\r\n"))).unwrap();
    fs::write(folder.path("other.ini"), RULES.replace("300", "777")).unwrap();
    assert_eq!(folder.run("import other.ini -o mod.toml").code, Some(0));
    assert_has(&folder.read("mod.toml"), &["777"]);
    assert_refused(&folder, "import other.ini -o rules.ini", "rules.ini", &["left as it was"]);
}

#[test]
fn a_file_that_appears_during_the_work_stays_and_so_does_the_work() {
    let folder = Folder::with("");
    let mut page = OutputFile::of_kind(FileKind::page(), &folder.path("a.html"), &[]).unwrap();
    page.write_all(b"the work").unwrap();
    fs::write(folder.path("a.html"), "mine").unwrap();
    assert_has(&page.finish().unwrap_err().to_string(), &["The new one is a.html.part"]);
    assert_eq!([folder.read("a.html"), folder.read("a.html.part")], ["mine", "the work"]);
}

#[test]
fn a_picture_is_replaced_only_while_it_is_as_it_was_sealed() {
    let folder = Folder::with("");
    let png = [&b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR"[..], &[1; 17], b"the rest"].concat();
    let jpeg = [&b"\xff\xd8\xff\xe0\0\x10JFIF"[..], &[1; 10], b"the rest"].concat();
    for (plain, comment) in [(png, &b"tEXtComment"[..]), (jpeg, b"\xff\xfe")] {
        let (file, sealed) = (folder.path("picture"), seal::picture(plain.clone()));
        assert!(sealed.windows(comment.len()).any(|bytes| bytes == comment) && sealed.ends_with(b"the rest"));
        for (earlier, is_own) in [(plain, false), ([&sealed[..], b"!"].concat(), false), (sealed.clone(), true)] {
            fs::write(&file, earlier).unwrap();
            assert_eq!(OutputFile::of_kind(FileKind::picture(), &file, &[]).is_ok(), is_own);
            assert_eq!(write_whole(&file, &sealed).is_ok(), is_own);
        }
    }
}
