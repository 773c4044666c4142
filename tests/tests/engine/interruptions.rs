use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur::{Event, Mode, Outcome, math::Vec3};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::vault_outcome;
use traceur_tests::{Level, Run, distance_to};

fn vault() -> Level {
    Level::flat().wall(1.2, [1.0, 0.5]).at(0.0, "press", "vault").set("seconds", 2.5)
}

/// The start of every tick in which the vault has control.
fn ticks() -> Vec<f64> {
    let run = vault().run();
    let (end, _) = run.events.iter().find(|(_, event)| vault_outcome(event).is_some()).unwrap();
    let ticks: Vec<_> = run.states.iter().map(|state| state.time).take_while(|time| time < end).collect();
    assert!(ticks.len() > 30);
    ticks
}

fn assert_everything_ended(run: &Run, time: f64) {
    run.assert_spans_closed();
    assert_eq!(run.outcomes().len(), 1, "cut at {time}");
}

fn assert_stands_free(level: &Level, run: &Run, time: f64) {
    assert_everything_ended(run, time);
    assert_eq!(run.last().mode, Mode::Walking, "cut at {time}");
    let added = level.0["inputs"].as_array().unwrap().iter().filter_map(|input| input.get("add"));
    for block in level.0["boxes"].as_array().unwrap().iter().chain(added) {
        assert!(distance_to(block, run.last().position + Vec3::y() * 0.9) > 0.29, "in {block} when cut at {time}");
    }
}

fn assert_never_jumps(run: &Run, time: f64) {
    let fastest =
        run.states.windows(2).map(|pair| (pair[1].position - pair[0].position).norm() * 60.0).fold(0.0, f32::max);
    assert!(fastest < 10.0, "{fastest} m/s when cut at {time}");
}

#[test]
fn death_on_any_tick_drops_the_body_in_a_free_place() {
    for time in ticks() {
        let level = vault().at(time, "damage", json!({"actor": "player", "amount": 100}));
        let run = level.run();
        assert_stands_free(&level, &run, time);
        assert_never_jumps(&run, time);
        assert_eq!((run.outcomes(), run.count(|event| *event == Event::Died)), (vec![Outcome::Interrupted], 1));
    }
}

#[test]
fn a_teleport_on_any_tick_stays_put() {
    for time in ticks() {
        let run = vault().at(time, "teleport", json!([9, 0, -9])).run();
        assert_everything_ended(&run, time);
        assert!((run.last().position - Vec3::new(9.0, 0.0, -9.0)).norm() < 0.01, "cut at {time}");
    }
}

#[test]
fn a_crate_dropped_on_the_landing_on_any_tick_is_not_entered() {
    for time in ticks() {
        let level = vault().at(time, "add", json!({"name": "crate", "center": [0, 0.5, 2.6], "size": [1, 1, 1]}));
        let run = level.run();
        assert_stands_free(&level, &run, time);
        assert_never_jumps(&run, time);
    }
}

#[test]
fn the_obstacle_can_be_removed_on_any_tick() {
    for time in ticks() {
        assert_stands_free(&Level::flat(), &vault().at(time, "remove", "wall1").run(), time);
    }
}

#[test]
fn a_long_tick_anywhere_skips_no_span() {
    let spans = |run: &Run| run.count(|event| matches!(event, Event::SpanBegan(_)));
    let expected = spans(&vault().run());
    for time in ticks() {
        let run = vault().at(time, "hitch", 1.0).run();
        assert_everything_ended(&run, time);
        assert_eq!((spans(&run), run.outcomes()), (expected, vec![Outcome::Completed]));
    }
}

#[test]
fn the_character_can_be_disabled_or_removed_on_any_tick() {
    for time in ticks() {
        let pause = |simulation: &mut Playthrough| {
            let (player, paused) = (simulation.player(), (time - 1e-6..time + 0.2).contains(&simulation.time));
            simulation.graph_mut()[player].set_enabled(!paused);
        };
        assert_stands_free(&vault(), &Run::of(&mut vault().start(), pause), time);
        let remove = |simulation: &mut Playthrough| {
            let player = simulation.player();
            if (simulation.time - time).abs() < 1e-6 {
                simulation.graph_mut().remove_node(player);
            }
        };
        assert_everything_ended(&Run::of(&mut vault().start(), remove), time);
    }
}
