//! Damaged files of each kind. Each is refused with its name, or read; none may panic or hang.

use proptest::{prelude::*, sample::Index};
use serde_json::{Value, json};
use std::fs;
use traceur::{
    Snapshot,
    internal::{Sketch, sketch_attempt},
};
use traceur_authoring::rewind::last_attempts;
use traceur_authoring::scenario::{Looks, Playthrough, Scenario};
use traceur_tests::{
    FENCE, Level, everything, project_root,
    rigs::{Dummy, UNREAL},
    seeded,
};

/// Overwrites some bytes, and perhaps cuts the end off.
fn damaged(whole: Vec<u8>) -> impl Strategy<Value = Vec<u8>> {
    (prop::collection::vec(any::<(Index, u8)>(), 0..4), prop::option::weighted(0.3, any::<Index>())).prop_map(
        move |(changes, cut)| {
            let mut bytes = whole.clone();
            changes.into_iter().for_each(|(place, byte)| bytes[place.index(whole.len())] = byte);
            bytes.truncate(cut.map_or(whole.len(), |cut| cut.index(whole.len())));
            bytes
        },
    )
}

/// Puts an odd value in the place of one of a document's own.
fn with_odd_value(whole: Value) -> impl Strategy<Value = Vec<u8>> {
    fn leaves<'a>(value: &'a mut Value, found: &mut Vec<&'a mut Value>) {
        match value {
            Value::Array(items) => items.iter_mut().for_each(|item| leaves(item, found)),
            Value::Object(fields) => fields.values_mut().for_each(|field| leaves(field, found)),
            leaf => found.push(leaf),
        }
    }
    let odd = json!([0, 1, 2, -1, 1e-30, 1e30, 1e300, 40_000, 4_000_000_000u32, "", "é\n", null, [], {}, true]);
    (any::<Index>(), prop::sample::select(odd.as_array().unwrap().clone())).prop_map(move |(place, odd)| {
        let (mut document, mut found) = (whole.clone(), Vec::new());
        leaves(&mut document, &mut found);
        **place.get_mut(&mut found) = odd;
        document.to_string().into_bytes()
    })
}

fn either_way(whole: Value) -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![damaged(whole.to_string().into_bytes()), with_odd_value(whole)]
}

/// Runs a few ticks, or returns the refusal.
fn try_scenario(scenario: Result<Scenario, impl ToString>) -> Result<(), String> {
    let mut scenario = scenario.map_err(|error| error.to_string())?;
    scenario.default_project = project_root();
    let mut simulation = Playthrough::start(scenario, Looks::Unseen).map_err(|error| error.to_string())?;
    (0..12).for_each(|_| simulation.tick());
    Ok(())
}

#[test]
fn a_damaged_scenario_is_refused_by_name_or_runs() {
    let level = Level::yard(3.0)
        .wall(0.8, FENCE)
        .with("velocity", json!([0, 0, 1]))
        .enemy("wrath", [0.0, 0.0, -2.0])
        .set("hz", 20);
    let level = level
        .at(0.0, "press", "vault")
        .at(0.1, "look", json!([9, 9]))
        .at(0.1, "teleport", json!([1, 0, 0]))
        .at(0.2, "hitch", 0.1);
    assert_refused_by_name_or_runs(&level);
}

#[test]
fn a_damaged_scenario_of_version_2_is_refused_by_name_or_runs() {
    assert_refused_by_name_or_runs(&everything::version_2());
}

#[test]
fn a_damaged_snapshot_is_refused() {
    let mut simulation = everything::version_2().start();
    (0..12).for_each(|_| simulation.tick());
    let whole = Snapshot::take(simulation.graph()).unwrap().to_bytes().unwrap();
    proptest!(seeded(300), |(bytes in damaged(whole.clone()))| prop_assert_eq!(Snapshot::from_bytes(&bytes).is_ok(), bytes == whole));
}

fn assert_refused_by_name_or_runs(level: &Level) {
    let (folder, refused) = (tempfile::tempdir().unwrap(), std::cell::Cell::new(0));
    let file = folder.path().join("broken.json");
    proptest!(seeded(300), |(bytes in either_way(level.0.clone()))| {
        fs::write(&file, bytes).unwrap();
        if let Err(message) = try_scenario(Scenario::read(&file)) {
            refused.set(refused.get() + 1);
            prop_assert!(message.contains("broken.json: "), "{message}");
        }
    });
    assert!((100..290).contains(&refused.get()), "{} were refused", refused.get());
}

#[test]
fn a_damaged_recording_is_refused_or_drawn() {
    let attempt = json!({"time": 1, "character": "Player", "record": Level::flat().wall(0.8, FENCE).probe().record});
    let (folder, drawn) = (tempfile::tempdir().unwrap(), std::cell::Cell::new(0));
    let file = folder.path().join(".traceur/attempts.jsonl");
    fs::create_dir(file.parent().unwrap()).unwrap();
    proptest!(seeded(300), |(line in either_way(attempt))| {
        fs::write(&file, [&b"{\"traceur_attempts\": 1, \"scene\": \"a.rgs\"}\n"[..], &line].concat()).unwrap();
        let (attempts, damage) = last_attempts(folder.path(), Some("a.rgs".as_ref())).unwrap();
        prop_assert!(attempts.len() == 1 || damage.is_some() || line.is_empty());
        for attempt in attempts {
            drawn.set(drawn.get() + 1);
            sketch_attempt(&mut Sketch::default(), &attempt.record, |_| true);
        }
    });
    assert!((30..270).contains(&drawn.get()));
}

#[test]
fn a_damaged_model_is_refused_by_name_or_worn() {
    let (folder, cases) = (tempfile::tempdir().unwrap(), std::cell::Cell::new(0));
    Dummy::of(UNREAL).write(&folder.path().join("dummy.gltf"));
    let document: Value = serde_json::from_slice(&fs::read(folder.path().join("dummy.gltf")).unwrap()).unwrap();
    let sword = fs::read(project_root().join("data/models/sword.glb")).unwrap();
    let files = prop_oneof![
        either_way(document).prop_map(|bytes| ("gltf", bytes)),
        damaged(sword).prop_map(|bytes| ("glb", bytes))
    ];
    proptest!(seeded(150), |((extension, bytes) in files)| {
        cases.set(cases.get() + 1);
        let file = folder.path().join(format!("broken{}.{extension}", cases.get()));
        fs::write(&file, bytes).unwrap();
        let level = match extension {
            "gltf" => Level::yard(3.0).player("model", file.to_str()),
            _ => Level::yard(3.0).push("models", json!({"path": file, "position": [0, 1, 0]})),
        };
        let result = try_scenario(Ok::<_, String>(level.scenario()));
        prop_assert!(result.as_ref().err().is_none_or(|message| message.contains("broken")), "{result:?}");
    });
}

#[test]
fn a_model_whose_nodes_form_a_loop_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("loop.gltf");
    fs::write(&file, json!({"asset": {"version": "2.0"}, "nodes": [{"children": [1]}, {"children": [0]}]}).to_string())
        .unwrap();
    let error = try_scenario(Ok::<_, String>(Level::yard(3.0).player("model", file.to_str()).scenario())).unwrap_err();
    assert!(error.contains("do not form a tree"), "{error}");
}
