//! `traceur explore` finds what is planted, proves it, and is silent on a sound level.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::{fs, path::Path, sync::Arc};
use traceur::{Action, Cue, Move, MoveMut, MoveRef, Player, Progress, Start, Traceur, World, math::UP};
use traceur_authoring::{
    explore::{Kind, Options, Report, explore},
    project::borrow_scripts,
    scenario::{Judge, Looks, Playthrough, Scenario},
};
use traceur_tests::{
    Level,
    pieces::{Site, corridor, furnish_gauntlet, gauntlet},
    planted::Flaw,
    project_root, traceur,
};

fn explored(scenario: &Scenario, ticks: u64, out: &Path) -> Report {
    let options = Options { ticks: Some(ticks), seed: 0, out: out.to_owned(), stem: "level".to_owned() };
    let report = explore(scenario, &options, &|_| true).unwrap();
    assert_eq!(report.unproven, 0);
    report
}

fn of_scene(level: &Level, ticks: u64, prepare: impl FnOnce(&mut Site)) -> Report {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("level.rgs");
    level.save(&file, |scene| prepare(&mut Site(scene)));
    let mut scenario = Scenario::of_scene(&file).unwrap();
    scenario.default_project = project_root();
    explored(&scenario, ticks, folder.path())
}

fn kinds(report: &Report) -> Vec<Kind> {
    report.findings.iter().map(|finding| finding.kind).collect()
}

#[test]
fn each_kind_of_planted_fault_is_found_once_and_its_scenario_holds() {
    let folder = tempfile::tempdir().unwrap();
    for flaw in [Flaw::Pit, Flaw::Slit, Flaw::StepsToAGoal, Flaw::DuctPastACheckpoint] {
        let yard = flaw.yard(40, true, &folder.path().join("yard.rgs"));
        let report = explored(&yard.scenario, 80_000, folder.path());
        assert_eq!(kinds(&report), [yard.kind], "{flaw:?}: {}", report.summary());
        let mut scenario = Scenario::read(&report.findings[0].scenario).unwrap();
        scenario.default_project = project_root();
        let (mut simulation, mut judge, mut was_there) =
            (Playthrough::start(scenario, Looks::Unseen).unwrap(), Judge::default(), false);
        while !simulation.is_over() {
            simulation.tick();
            judge.watch(&simulation);
            let feet = traceur_tests::status(&mut simulation, "player").position;
            was_there |= yard.proof[0].add_scalar(-0.4) <= feet && feet <= yard.proof[1].add_scalar(0.4);
        }
        assert!(was_there && simulation.time < 30.0 && judge.failures(&mut simulation).is_empty(), "{flaw:?}");
    }
}

#[test]
fn it_works_triggers_waves_doors_and_a_lift_and_a_hazard_is_no_fault() {
    let report = of_scene(&gauntlet(), 60_000, |site| {
        furnish_gauntlet(site);
        site.scale("checkpoint", [1.0, 3.0, 1.0]).scale("finish", [1.0, 3.0, 1.0]);
    });
    assert_eq!((kinds(&report), report.has_finished), (vec![], Some(true)), "{:?}", report.findings);
}

#[test]
fn a_door_that_shuts_for_good_makes_a_trap_and_a_deadly_hole_is_no_fall() {
    let shut = of_scene(&corridor(14.0), 60_000, |site| {
        site.put("door", "door", [0.0, 0.0, 6.0])
            .set("door", |door: &mut traceur::Shuttle| *door.starts_open = true)
            .put("trigger", "trigger", [0.0, 0.0, 12.0])
            .wire("trigger", "On Enter", "door", traceur::SignalKind::Off)
            .set("door", |door: &mut traceur::Shuttle| *door.seconds = 0.1);
    });
    assert!(kinds(&shut) == [Kind::Trap] && shut.findings[0].position.z > 6.0, "{}", shut.summary());
    let slab = Level::yard(3.0);
    assert_eq!(kinds(&of_scene(&slab, 8000, |_| {})), [Kind::FellOut], "all round it is one place");
    let deadly =
        of_scene(&slab, 8000, |site| _ = site.put("hazard", "lava", [0.0, -6.0, 0.0]).scale("lava", [20.0, 1.0, 20.0]));
    assert_eq!(kinds(&deadly), []);
}

#[test]
fn two_branches_with_a_checkpoint_each_are_no_shortcut() {
    let level = corridor(16.0).slab("divide", [-0.2, 0.0, 3.0], [0.2, 12.0, 11.0]);
    let report = of_scene(&level, 40_000, |site| {
        for (name, x) in [("left way", 0.9), ("right way", -0.9)] {
            site.put("checkpoint", name, [x, 0.0, 7.0]).scale(name, [0.35, 3.0, 1.0]);
        }
        site.put("finish", "finish", [0.0, 0.0, 14.0]);
    });
    assert_eq!((kinds(&report), report.has_finished), (vec![], Some(true)), "{:?}", report.findings);
}

/// A faulty move of a game's own, which holds the body in the floor.
#[derive(Clone, Debug, Default, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a77")]
struct Burrow {}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Burrowing {}

impl ScriptTrait for Burrow {}

impl Move for Burrow {
    const NAME: &'static str = "burrow";
    type Assets = ();
    type State = ();
    type Action = Burrowing;

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, _: &World) -> Start<Burrowing> {
        if cue.asks_for::<Self>() && me.pawn.body.is_standing() { Start::Begin(Burrowing {}) } else { Start::Pass }
    }
}

impl Action<Burrow> for Burrowing {
    fn begin(&mut self, me: MoveMut<Burrow>, _: &World) {
        me.pawn.body.position -= UP * 0.6;
    }

    fn step(&mut self, _: MoveMut<Burrow>, _: &World, _: f32) -> Progress {
        Progress::Going
    }
}

#[test]
fn it_tries_a_games_own_move_and_finds_where_that_buries_the_body() {
    let scripts = Arc::new(fyrox::engine::SerializationContext::new());
    Traceur::register_move::<Burrow>(&scripts, "Burrow");
    std::thread::spawn(|| {
        borrow_scripts(scripts);
        let report = of_scene(&corridor(2.0), 8000, |site| _ = site.add("player", Burrow {}));
        assert!(
            kinds(&report) == [Kind::Buried] && report.findings[0].message.contains("inside floor"),
            "{:?}",
            report.findings
        );
    })
    .join()
    .unwrap();
}

#[test]
fn a_player_in_first_person_turns_to_what_it_climbs() {
    let level = corridor(8.0).slab("ledge", [-1.5, 0.0, -2.0], [1.5, 2.4, -0.6]).player("position", json!([0, 0, 4]));
    let report = of_scene(&level, 20_000, |site| _ = site.set("player", |own: &mut Player| *own.first_person = true));
    assert!(report.places.iter().any(|(place, _)| place.y > 2.3) && report.reached == 18.0, "{}", report.summary());
}

#[test]
fn the_command_gives_the_same_report_for_a_seed_and_refuses_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, level: &Level| fs::write(folder.path().join(name), level.0.to_string()).unwrap();
    write("open \"slab\".json", &Level::yard(4.0).enemy("wrath", [2.0, 0.0, 2.0]));
    let run = |more: &[&str]| {
        traceur(folder.path(), &[&["explore", "open \"slab\".json", "--ticks", "6000", "--json"], more].concat())
    };
    let (first, again, other) = (run(&["--map", "map.png"]), run(&[]), run(&["--seed", "1", "--out", "other"]));
    assert!(
        first.0 == 1 && first == again && first.1 != other.1 && folder.path().join("map.png").is_file(),
        "{first:?}"
    );
    let report: Value = serde_json::from_str(&first.1).unwrap();
    assert_eq!(traceur(folder.path(), &["run", report["findings"][0]["scenario"].as_str().unwrap(), "--stats"]).0, 0);
    write("nobody.json", &Level::yard(4.0).set("player", Value::Null));
    write("nothing.json", &Level::empty());
    write("high.json", &Level::yard(4.0).player("position", json!([0, 5000, 0])));
    for (arguments, cause) in [
        (&["nobody.json"][..], "no player"),
        (&["nothing.json"], "no collider"),
        (&["high.json"], "never gets to stand"),
        (&["missing.json"], "missing.json"),
        (&["nobody.json", "--ticks", "0"], "--ticks"),
        (&["nobody.json", "--map", "map.txt"], "PNG"),
        (&["nobody.json", "--out", "nothing.json"], "cannot be written"),
    ] {
        let (status, _, error) = traceur(folder.path(), &[&["explore"], arguments].concat());
        assert!(status == 2 && error.contains(cause), "{arguments:?}: {error}");
    }
}

#[test]
fn a_lift_that_only_goes_down_makes_a_trap_and_two_pits_beyond_one_drop_are_two() {
    let shaft = corridor(5.0).slab("top", [-1.5, 0.0, -2.0], [1.5, 6.0, 2.0]).player("position", json!([0, 6, 0]));
    let report = of_scene(&shaft, 100_000, |site| {
        site.put("lift", "lift", [0.0, 5.8, 3.5])
            .set("lift", |own: &mut traceur::Shuttle| {
                (*own.moves, *own.travel) = (traceur::Moving::OnSignal, -UP * 5.8)
            })
            .put("trigger", "trigger", [0.0, 6.0, 4.0])
            .wire("trigger", "On Enter", "lift", traceur::SignalKind::On);
    });
    assert!(kinds(&report) == [Kind::Trap] && report.findings[0].position.y < 1.0, "{}", report.summary());
    let floors = [(-2.0, 0.0, 9.0), (0.0, 3.0, 5.0), (4.5, 11.0, 5.0), (12.5, 14.0, 5.0)];
    let pits = floors
        .into_iter()
        .fold(corridor(14.0), |level, (from, to, top)| level.slab("floor", [-1.5, 0.0, from], [1.5, top, to]));
    let roofed = pits.slab("roof", [-2.0, 12.0, -2.5], [2.0, 12.5, 14.5]).player("position", json!([0, 9, -1]));
    let report = of_scene(&roofed, 150_000, |_| {});
    assert!(
        kinds(&report) == [Kind::Trap; 2] && report.findings.iter().all(|own| own.position.y < 1.0),
        "{:?}",
        report.findings
    );
}
