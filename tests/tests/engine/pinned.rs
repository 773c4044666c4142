//! Traces that a change of structure must leave as they are. After a change of behaviour, run this with
//! `TRACEUR_WRITE_REFERENCE=1`.
//!
//! A `.digests` file has a line for each tick: a digest of all of it, a letter for each field, and a letter for each actor.

use serde_json::Value;
use sha2::{Digest, Sha256};
use std::{collections::BTreeSet, fs, path::PathBuf};
use traceur_tests::{project_root, traceur};

const LETTERS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+-";
const FIELDS: [&str; 15] = [
    "position",
    "velocity",
    "yaw",
    "mode",
    "collision",
    "health",
    "action",
    "height",
    "state",
    "driver",
    "destination",
    "weapon_offset",
    "joints",
    "events",
    "bodies",
];

/// A `tick` line, with the events before it as its field `events`.
fn ticks_of(trace: &str) -> Vec<Value> {
    let (mut ticks, mut events) = (Vec::new(), Vec::new());
    for mut line in trace.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        if line["type"] == "tick" {
            line["events"] = std::mem::take(&mut events).into();
            ticks.push(line);
        } else {
            events.push(line);
        }
    }
    ticks
}

fn letters(text: String, count: usize) -> String {
    Sha256::digest(text)[..count].iter().map(|&byte| char::from(LETTERS[usize::from(byte % 64)])).collect()
}

fn actors(tick: &Value) -> &[Value] {
    tick["actors"].as_array().unwrap()
}

fn digests_of(tick: &Value) -> String {
    let field = |name: &str| actors(tick).iter().chain([tick]).map(|owner| owner[name].to_string()).collect();
    let fields: String = FIELDS.into_iter().map(|name| letters(field(name), 1)).collect();
    let actors: String = actors(tick).iter().map(|actor| letters(actor.to_string(), 1)).collect();
    format!("{} {fields} {actors}\n", letters(tick.to_string(), 4))
}

/// Where a trace first diverges from its digests, if it does.
fn divergence(ticks: &[Value], pinned: &str) -> Option<String> {
    for (index, (tick, pinned)) in ticks.iter().zip(pinned.split_inclusive('\n')).enumerate() {
        let found = digests_of(tick);
        if found == pinned {
            continue;
        }
        let differs = |column: usize, place: usize| {
            let [found, pinned] = [&*found, pinned].map(|line| line.split(' ').nth(column)?.chars().nth(place));
            found != pinned
        };
        let fields = Vec::from_iter((0..FIELDS.len()).filter(|&place| differs(1, place)).map(|place| FIELDS[place]));
        let names = actors(tick).iter().enumerate().filter(|(place, _)| differs(2, *place));
        let names = Vec::from_iter(names.filter_map(|(_, actor)| actor["name"].as_str()));
        return Some(format!("at tick {} ({} s), in {fields:?} of {names:?}", index + 1, tick["t"]));
    }
    let count = pinned.lines().count();
    (count != ticks.len()).then(|| format!("in length: {} ticks, and not {count}", ticks.len()))
}

fn folder() -> PathBuf {
    project_root().join("tests/pinned")
}

fn ticks_of_scenario(name: &str) -> Vec<Value> {
    let (status, trace, error) = traceur(&folder(), &["run", name, "--joints"]);
    assert_eq!((status, error.as_str()), (0, ""), "{name}");
    ticks_of(&trace)
}

#[test]
fn the_pinned_scenarios_give_the_same_traces_and_show_every_move_and_piece() {
    let names = fs::read_dir(folder()).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let (mut divergences, mut shown) = (Vec::new(), BTreeSet::new());
    for name in names.filter(|name| name.ends_with(".json")) {
        let (ticks, file) = (ticks_of_scenario(&name), folder().join(&name).with_extension("digests"));
        if std::env::var_os("TRACEUR_WRITE_REFERENCE").is_some() {
            fs::write(&file, ticks.iter().map(digests_of).collect::<String>()).unwrap();
        }
        let pinned = fs::read_to_string(file).unwrap();
        divergences.extend(divergence(&ticks, &pinned).map(|place| format!("{name} diverges {place}")));
        for event in ticks.iter().flat_map(|tick| tick["events"].as_array().unwrap()) {
            let word = if event["event"] == "action_started" { &event["action"] } else { &event["event"] };
            shown.insert(word.as_str().unwrap().to_owned());
        }
    }
    assert!(divergences.is_empty(), "{}", divergences.join("\n"));
    let moves = ["vault", "mantle", "climb_over", "vault_down", "hang", "ladder", "slide", "roll", "jump", "attack"];
    let others = ["stagger", "fired", "heard", "signal", "checkpoint_reached", "returned", "finished"];
    let unshown = Vec::from_iter(moves.into_iter().chain(others).filter(|word| !shown.contains(*word)));
    assert_eq!(unshown, [""; 0]);
}

#[test]
fn a_divergence_is_named_by_its_tick_its_field_and_its_actor() {
    let mut ticks = ticks_of_scenario("shooting.json");
    let pinned: String = ticks.iter().map(digests_of).collect();
    assert_eq!(divergence(&ticks, &pinned), None);
    ticks[29]["actors"][0]["yaw"] = 13.5.into();
    assert_eq!(divergence(&ticks, &pinned).unwrap(), r#"at tick 30 (0.5 s), in ["yaw"] of ["player"]"#);
}

/// It stands for another platform's C library: each function of it that rounds is off by a thousandth.
#[cfg(target_os = "linux")]
#[test]
fn a_trace_does_not_depend_on_the_c_library() {
    use std::process::Command;

    let mut source = String::from("#define _GNU_SOURCE\n#include <dlfcn.h>\n");
    let of_one = "sin cos tan asin acos atan sinh cosh tanh exp exp2 expm1 log log2 log10 log1p cbrt".split(' ');
    let functions = of_one.map(|name| (name, "T x", "x"));
    let functions = functions.chain(["atan2", "pow", "hypot"].map(|name| (name, "T x, T y", "x, y")));
    for (suffix, number) in [("f", "float"), ("", "double")] {
        source += &format!("#undef T\n#define T {number}\n");
        for (name, parameters, arguments) in functions.clone() {
            let real = format!("((T (*)({parameters})) dlsym(RTLD_NEXT, \"{name}{suffix}\"))");
            source += &format!("T {name}{suffix}({parameters}) {{ return 0.999 * {real}({arguments}); }}\n");
        }
        source += &format!("void sincos{suffix}(T x, T *s, T *c) {{ *s = sin{suffix}(x); *c = cos{suffix}(x); }}\n");
    }
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("other.c"), source).unwrap();
    let arguments = ["-shared", "-fPIC", "-fno-builtin", "-o", "other.so", "other.c", "-ldl"];
    assert!(Command::new("cc").current_dir(&scratch).args(arguments).status().unwrap().success());
    let output_of = |program: PathBuf, arguments: &[&str]| {
        let mut command = Command::new(program);
        command.current_dir(folder()).env("LD_PRELOAD", scratch.path().join("other.so")).args(arguments);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    assert_eq!(output_of("awk".into(), &["BEGIN { print cos(0) }"]), "0.999\n", "the library takes effect");
    for name in ["every_move", "pieces", "links", "shooting", "first_person", "crowd"] {
        let trace = output_of(traceur_tests::program("traceur"), &["run", &format!("{name}.json"), "--joints"]);
        let pinned = fs::read_to_string(folder().join(name).with_extension("digests")).unwrap();
        assert_eq!(divergence(&ticks_of(&trace), &pinned), None, "{name}");
    }
}
