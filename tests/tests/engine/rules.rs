//! The numbers of each move, what it says when it refuses, and how moves follow each other.

use fyrox::graph::SceneGraph;
use serde_json::json;
use traceur::{Crouch, Event, Hang, Ladder, Mode, Move, Questions, math::Vec3};
use traceur_authoring::{
    coverage::{Coverage, Verdict},
    scenario::{Looks, Playthrough, Scenario},
};
use traceur_tests::{Level, Run, State, config, demo_project, distance_to, moves::assert_stays_clear};

fn during<'a>(run: &'a Run, action: &str) -> Vec<&'a State> {
    run.states.iter().filter(|state| state.action == Some(action)).collect()
}

fn speed(run: &Run, [from, to]: [f64; 2]) -> f32 {
    (run.at(to).position - run.at(from).position).norm() / (to - from) as f32
}

fn ledge(height: f32) -> Level {
    Level::athletic().across("wall", [0.0, height], [0.8, 9.0])
}

#[test]
fn the_vault_key_gives_one_answer_which_names_the_node_the_measure_and_the_limit() {
    let deck =
        |drop: f32| Level::athletic().across("deck", [0.0, drop], [-4.0, 1.1]).player("position", json!([0, drop, 0]));
    let cases = [
        (Level::athletic().wall(0.8, [1.8, 0.1]), None),
        (Level::athletic().wall(0.8, [2.28, 0.1]), Some(("too_high", "wall1 is 2.28 m high; the limit is 2.25 m"))),
        (deck(2.0).across("parapet", [2.0, 3.0], [0.8, 1.1]), None),
        (
            deck(3.3).across("parapet", [3.3, 4.3], [0.8, 1.1]),
            Some(("landing_height", "The landing on floor is 3.30 m below the feet; the limit is 3.00 m")),
        ),
        (
            deck(3.3).across("fence", [3.3, 5.0], [0.8, 0.9]),
            Some(("landing_height", "The landing on floor is 3.30 m below the feet; the limit is 3.00 m")),
        ),
        (
            Level::athletic().wall(0.8, [1.8, 0.1]).player("moves", json!(["vault"])),
            Some(("too_high", "wall1 is 1.80 m high; the limit is 1.30 m")),
        ),
    ];
    for (level, sentence) in cases {
        let run = level.at(0.2, "press", "vault").run();
        assert_eq!((run.sentences(), run.actions().len()), (Vec::from_iter(sentence), usize::from(sentence.is_none())));
    }
}

#[test]
fn auto_vault_never_vaults_down() {
    let level = Level::athletic().across("deck", [0.0, 2.0], [-4.0, 4.3]).across("parapet", [2.0, 3.0], [4.0, 4.3]);
    let run = level.player("position", json!([0, 2, 0])).player("auto_vault", true).walks(0.1, [0.0, 1.0]).run();
    assert_eq!((run.actions(), run.last().position.y), (vec![], 2.0));
}

#[test]
fn each_move_says_why_it_would_not_start() {
    let beam = |height| Level::athletic().across("beam", [height, 4.0], [1.0, 2.0]);
    let cases = [
        (ledge(3.5), "hang", "wall is 2.50 m above the feet; the limit is 2.20 m"),
        (ledge(2.9).with("kind", "no_vault"), "hang", "wall has a No Vault script"),
        (ledge(2.9), "catch", "wall is 1.90 m high; the limit is 1.50 m"),
        (Level::athletic().wall(0.8, [2.0, 0.2]), "catch", "wall1 is 0.20 m deep; standing on it needs 0.50 m"),
        (Level::athletic(), "catch", "There is no ledge within 0.70 m"),
        (
            ledge(1.0).player("position", json!([0, 1, 1.5])).player("yaw", 180),
            "hang",
            "floor is 1.00 m below the edge; a hang needs more than 2.20 m",
        ),
        (beam(1.05), "crouch", "beam leaves 1.05 m below it; the body needs 1.20 m"),
        (beam(0.8).player("speed", 5), "slide", "beam leaves 0.80 m below it; the body needs 0.90 m"),
        (beam(1.05), "slide", "The character is going 0.0 m/s; a slide needs 4.0 m/s"),
        (Level::athletic(), "ladder", "There is no ladder within 1.30 m"),
        (
            Level::athletic().tower(4.0).player("position", json!([-0.9, 0, 1.2])).player("yaw", 60),
            "ladder",
            "ladder is approached 60° off square; the limit is 52°",
        ),
    ];
    for (level, name, sentence) in cases {
        let mut simulation = level.start();
        simulation.tick();
        let trial = Questions::of(simulation.graph()).unwrap().try_move(simulation.player(), name).unwrap();
        assert_eq!(trial.verdict.map_err(|refused| refused.message), Err(sentence.to_owned()));
        assert!(name == "slide" || !trial.casts.is_empty(), "{sentence}");
    }
}

#[test]
fn a_trial_plays_a_move_as_the_game_does() {
    let level = ledge(2.9).walks(0.0, [0.0, 0.3]).at(0.0, "press", "jump");
    let simulation = level.start();
    let trial = Questions::of(simulation.graph()).unwrap().try_move(simulation.player(), "hang").unwrap();
    let modes: Vec<_> = trial.moments.chunk_by(|a, b| a.body.mode == b.body.mode).map(|run| run[0].body.mode).collect();
    assert_eq!(modes, [Mode::Falling, Mode::Climbing, Mode::Flying, Mode::Falling, Mode::Walking]);
    let (run, end) = (level.run(), trial.moments.last().unwrap().body.position);
    assert!((during(&run, "hang").last().unwrap().position - end).norm() < 0.1, "{end}");
}

#[test]
fn a_wall_of_several_boxes_is_climbed_as_one_is() {
    for (height, depth, action) in [(2.0, 3.0, "mantle"), (2.0, 0.2, "climb_over"), (3.0, 3.0, "hang")] {
        let (level, far) = (Level::athletic, 0.8 + depth);
        let capped = [0.05, 0.1, 0.2].map(|cap| {
            level().across("wall", [0.0, height - cap], [0.8, far]).across("cap", [height - cap, height], [0.8, far])
        });
        let halves =
            level().slab("a", [-3.0, 0.0, 0.8], [0.0, height, far]).slab("b", [0.0, 0.0, 0.8], [3.0, height, far]);
        for level in capped.into_iter().chain([halves]) {
            let level = level.walks(0.1, [0.0, 0.3]).at(0.2, "press", "jump").set("seconds", 3.5);
            let run = level.run();
            assert!(run.actions().contains(&action) && run.last().position.z > 1.2, "{}", level.0);
            assert_stays_clear(&level, &run);
        }
    }
}

#[test]
fn a_ledge_is_caught_in_an_inside_corner() {
    for (height, degrees) in [2.4, 3.0].into_iter().flat_map(|high| [0.0, 5.0, 20.0, 45.0].map(|turn| (high, turn))) {
        let (sine, cosine) = f32::to_radians(degrees).sin_cos();
        let level = ledge(height).slab("side", [0.32, 0.0, -4.0], [2.0, 6.0, 0.8]).set("seconds", 3.5);
        let level = level.at(0.1, "move", json!([sine, cosine])).at(0.3, "press", "jump");
        let run = level.run();
        let is_up = |state: &State| state.mode == Mode::Walking && (state.position.y - height).abs() < 0.01;
        assert!(run.states.iter().any(is_up), "{height} m at {degrees}°: {:?}", run.actions());
        assert_stays_clear(&level, &run);
    }
}

#[test]
fn one_who_catches_a_slab_from_under_it_swings_out_clear_of_it() {
    let mut hangs = 0;
    for (underside, late) in [2.15, 2.25, 2.35].into_iter().flat_map(|high| (0..8).map(move |late| (high, late))) {
        let level = Level::athletic().across("slab", [underside, underside + 0.3], [2.0, 4.0]).walks(0.1, [0.0, 1.0]);
        let level = level.at(0.45 + 0.02 * f64::from(late), "press", "jump").set("seconds", 1.2);
        let run = level.run();
        hangs += during(&run, "hang").len().min(1);
        for state in during(&run, "hang").into_iter().filter(|state| state.mode == Mode::Climbing) {
            let distance = distance_to(&level.0["boxes"][1], state.position + Vec3::y() * 1.5);
            assert!(distance > 0.275, "{distance} m from {underside} m at {} s", state.time);
        }
    }
    assert!(hangs > 8, "{hangs}");
}

#[test]
fn a_lowered_body_passes_under_its_own_height_and_no_less() {
    for (room, pace, passes) in [(1.2, 0.4, true), (1.18, 0.4, false), (0.9, 1.0, true), (0.88, 1.0, false)] {
        let level = Level::athletic().across("beam", [room, 4.0], [4.0, 5.0]).walks(0.1, [0.0, pace]);
        let run = level.at(0.6, "crouch", true).set("seconds", 4).run();
        assert_eq!(run.last().position.z > 5.0, passes, "{room} m");
    }
}

#[test]
fn a_ladder_may_end_half_a_metre_short_of_its_ledge() {
    for short in [0.1, 0.2, 0.3, 0.4, 0.5, 1.0] {
        let level = ledge(4.0).slab("ladder", [-0.3, 0.0, 0.7], [0.3, 4.0 - short, 0.8]).with("kind", "ladder");
        let run = level.walks(0.1, [0.0, 0.5]).set("seconds", 3.5).run();
        let refusal = (short > 0.5).then_some(("no_landing", "ladder leads to no ground within 0.50 m of its top"));
        assert_eq!((run.last().position.y > 3.99, run.sentences()), (short <= 0.5, Vec::from_iter(refusal)), "{short}");
    }
}

#[test]
fn a_jump_reaches_3_2_m_and_no_more() {
    assert_eq!(ledge(3.2).jumps_and_holds().run().last().action, Some("hang"));
    assert_eq!(ledge(3.25).jumps_and_holds().run().actions(), ["jump"]);
    assert_eq!(
        ledge(2.9).at(0.5, "press", "jump").player("position", json!([0, 0, 0.4])).run().actions(),
        ["jump"],
        "it must be held there"
    );
}

#[test]
fn a_hang_has_both_hands_on_the_edge_and_its_feet_on_the_wall_if_there_is_one() {
    for (underside, toes) in [(0.0, 0.0..0.06), (2.7, 0.5..2.0)] {
        let level = Level::athletic().across("wall", [underside, 2.9], [0.8, 9.0]).jumps_and_holds();
        let (run, wall) = (level.run(), &level.0["boxes"][1]);
        let joints = &run.last().joints;
        for [hand, toe] in [["left_hand", "left_toe"], ["right_hand", "right_toe"]] {
            assert!(distance_to(wall, joints[hand]) < 0.03 && joints[hand].y > 2.9 && joints[hand].z < 0.9);
            assert!(toes.contains(&distance_to(wall, joints[toe])), "{}", joints[toe]);
            assert!((0.8..0.96).contains(&(joints[hand].y - joints["hips"].y)));
        }
    }
}

#[test]
fn a_hang_with_no_room_above_says_so_once_and_holds_on() {
    let level = ledge(2.9).across("roof", [3.7, 4.0], [0.5, 9.0]).jumps_and_holds().walks(1.5, [0.0, 1.0]);
    let run = level.run();
    assert_eq!(
        (run.last().mode, &run.sentences()[1..]),
        (Mode::Climbing, &[("landing_blocked", "roof leaves no room to stand at the landing")][..])
    );
}

#[test]
fn a_shimmy_goes_1_m_a_second_and_round_corners_of_both_kinds() {
    let block = Level::athletic().slab("block", [-1.0, 0.0, 0.8], [1.0, 2.9, 9.0]);
    for (level, end, facing) in
        [(block, [1.33, 2.5], -1.0), (ledge(2.9).slab("wing", [1.4, 0.0, -9.0], [6.0, 2.9, 0.8]), [1.07, -1.6], 1.0)]
    {
        let level = level.jumps_and_holds().walks(1.3, [1.0, 0.0]).set("seconds", 4.5);
        let run = level.run();
        assert_stays_clear(&level, &run);
        assert!((speed(&run, [1.5, 2.0]) - 1.0).abs() < 0.02 && (speed(&run, [3.8, 4.4]) - 1.0).abs() < 0.02);
        let State { position, joints, .. } = run.last();
        assert!((position.x - end[0]).abs() < 0.02 && (position.z - end[1]).abs() < 0.3, "{position}");
        assert!((joints["left_hand"].x - position.x) * facing > 0.3);
    }
}

#[test]
fn a_shimmy_follows_a_round_tower_and_stops_where_a_cornice_ends() {
    let round = (0..12).fold(Level::athletic(), |level, index| {
        level.slab("tower", [-1.5, 0.0, 2.105], [1.5, 2.9, 2.495]).with("yaw", 15 * index)
    });
    let run = round.jumps_and_holds().walks(1.3, [1.0, 0.0]).set("seconds", 7).run();
    assert!(run.last().mode == Mode::Climbing && run.last().position.z > 3.8, "{}", run.last().position);
    let cornice =
        Level::athletic().across("wall", [0.0, 9.0], [0.95, 9.0]).slab("cornice", [-1.0, 2.7, 0.8], [1.0, 2.9, 0.95]);
    let run = cornice.jumps_and_holds().walks(1.3, [1.0, 0.0]).run();
    assert!(
        run.last().mode == Mode::Climbing && (0.75..1.05).contains(&run.last().position.x),
        "{}",
        run.last().position
    );
}

#[test]
fn a_crouch_is_1_2_m_high_goes_2_m_a_second_and_stands_only_where_there_is_room() {
    let level = Level::athletic().across("roof", [1.5, 4.0], [1.0, 5.0]).at(0.1, "crouch", true).walks(0.3, [0.0, 1.0]);
    let run = level.at(1.2, "crouch", false).at(1.5, "press", "jump").run();
    assert!((speed(&run, [1.4, 2.4]) - 2.0).abs() < 0.01);
    assert_eq!([0.2, 2.5, 3.9].map(|time| run.at(time).height), [1.2, 1.2, 1.8]);
    assert_eq!(
        run.sentences().last(),
        Some(&("no_headroom", "roof leaves 1.50 m of headroom; standing up needs 1.80 m"))
    );
}

#[test]
fn a_crouched_foot_stays_put() {
    let level =
        Level::athletic().at(0.3, "crouch", true).walks(0.8, [0.6, 0.8]).walks(1.9, [-1.0, 0.0]).walks(2.7, [0.0, 0.0]);
    let level = level.at(3.2, "crouch", false);
    traceur_tests::looks::assert_feet_hold(&level, &level.run());
}

#[test]
fn a_slide_needs_four_fifths_of_a_run_and_goes_further_downhill() {
    let slide = |level: Level, share: f32| {
        let run = level.walks(0.1, [0.0, share]).at(1.0, "crouch", true).set("seconds", 6).run();
        let states = during(&run, "slide");
        assert!(states.iter().all(|state| state.height == 0.9));
        states
            .first()
            .zip(states.last())
            .map(|(first, last)| (last.time - first.time, (last.position - first.position).norm()))
    };
    assert_eq!(slide(Level::athletic(), 0.78), None);
    let rising = Level::athletic().at(0.1, "crouch", true).walks(0.2, [0.0, 1.0]).at(1.0, "crouch", false);
    assert!(rising.run().actions().is_empty(), "letting go of crouch is no tap");
    for share in [0.8, 1.0] {
        let (seconds, metres) = slide(Level::athletic(), share).unwrap();
        assert!((0.95..1.05).contains(&seconds) && (3.5..3.8).contains(&metres), "{seconds} s and {metres} m");
    }
    let hill = Level::empty().slab("hill", [-9.0, -1.0, -60.0], [9.0, 0.0, 60.0]).with("pitch", 8);
    assert!(slide(hill.player("position", json!([0, 0.05, 0])), 1.0).unwrap().1 > 5.0);
}

#[test]
fn a_crawl_goes_1_m_a_second_where_it_is_steered() {
    let level =
        Level::athletic().across("beam", [1.0, 4.0], [5.0, 30.0]).walks(0.2, [0.0, 1.0]).at(1.1, "crouch", true);
    let level = level.at(1.5, "crouch", false).walks(2.5, [0.0, 0.0]).walks(3.0, [0.0, -1.0]).set("seconds", 8);
    let run = level.run();
    assert_stays_clear(&level, &run);
    assert!(speed(&run, [2.7, 3.0]) < 0.01 && (speed(&run, [3.5, 5.0]) - 1.0).abs() < 0.01);
    assert!(run.last().height == 1.8 && run.last().position.z < 4.0);
}

#[test]
fn a_ladder_is_climbed_at_2_m_a_second_with_hands_and_feet_on_its_rungs() {
    for spacing in [0.3, 0.25] {
        let level = Level::athletic().tower(9.0).walks(0.1, [0.0, 0.5]).walks(3.0, [0.0, 0.0]);
        let run =
            Run::of(&mut level.start_changing("ladder", |ladder: &mut Ladder| *ladder.rung_spacing = spacing), |_| {});
        assert!((speed(&run, [1.5, 2.9]) - 2.0).abs() < 0.01);
        for joint in ["left_hand", "right_hand", "left_toe", "right_toe"] {
            let is_on_a_rung = |point: Vec3| {
                (point.y / spacing - (point.y / spacing).round()).abs() * spacing < 0.03
                    && (point.z - 1.87).abs() < 0.03
            };
            let climbing = Vec::from_iter(run.states.iter().filter(|state| (1.5..2.9).contains(&state.time)));
            let held = climbing.iter().filter(|state| is_on_a_rung(state.joints[joint])).count();
            assert!(held * 5 > climbing.len() * 2, "{joint} holds for {held} ticks");
            assert!(is_on_a_rung(run.last().joints[joint]), "{joint} rests at {}", run.last().joints[joint]);
        }
    }
}

#[test]
fn the_jump_key_or_crouch_lets_go_of_a_ladder() {
    for (action, value) in [("press", json!("jump")), ("crouch", json!(true))] {
        let run = Level::athletic().tower(9.0).walks(0.1, [0.0, 0.5]).at(2.0, action, value).set("seconds", 2.6).run();
        assert_eq!((run.actions(), run.last().mode), (vec!["ladder"], Mode::Falling));
    }
}

#[test]
fn a_ladder_that_leans_or_stands_proud_or_is_in_two_lengths_is_climbed_both_ways() {
    let tower = || Level::athletic().across("tower", [0.0, 5.0], [2.0, 12.0]).set("seconds", 5.5);
    let ladder = |level: Level, [low, high]: [f32; 2], near: f32| {
        level.slab("ladder", [-0.3, low, near], [0.3, high, near + 0.08]).with("kind", "ladder")
    };
    for level in [
        ladder(tower(), [-0.1, 5.1], 1.24).with("pitch", 15),
        ladder(tower(), [0.0, 6.0], 1.9),
        ladder(ladder(tower(), [0.0, 2.5], 1.9), [2.5, 5.0], 1.9),
        ladder(tower(), [0.8, 4.8], 1.7),
    ] {
        let up = level.clone().walks(0.1, [0.0, 0.4]).run();
        let down = level.clone().player("position", json!([0, 5, 3])).player("yaw", 180).walks(0.1, [0.0, -0.4]).run();
        assert_stays_clear(&level, &up);
        for (run, height) in [(up, 5.0), (down, 0.0)] {
            assert!(
                run.actions() == ["ladder"] && (run.last().position.y - height).abs() < 0.01,
                "{} in {}",
                run.last().position,
                level.0
            );
        }
    }
}

#[test]
fn a_ladder_to_nowhere_says_so_once() {
    let level = Level::athletic().slab("ladder", [-0.3, 0.0, 1.9], [0.3, 4.0, 2.0]).with("kind", "ladder");
    let run = level.walks(0.1, [0.0, 0.5]).run();
    assert_eq!(
        (run.last().mode, run.sentences()),
        (Mode::Climbing, vec![("no_landing", "ladder leads to no ground within 0.50 m of its top")])
    );
}

#[test]
fn a_dodge_covers_3_m_in_0_6_s_and_cannot_be_hurt_in_its_span() {
    let level = Level::athletic().walks(0.5, [1.0, 0.0]).at(0.5, "press", "dodge").walks(0.6, [0.0, 0.0]);
    let run = level.run();
    let (start, end) = (
        run.time_of(|event| matches!(event, Event::ActionStarted("roll", _))),
        run.time_of(|event| matches!(event, Event::ActionEnded(..))),
    );
    assert!(start < 0.52 && (end - 1.1).abs() < 0.01 && (run.at(end).position.x - 3.0).abs() < 0.03);
    let hurt = |after: f64| {
        level.clone().at(0.5 + after, "damage", json!({"actor": "player", "amount": 5})).run().last().health
    };
    assert_eq!([0.03, 0.05, 0.43, 0.45].map(hurt), [95, 100, 100, 95]);
}

#[test]
fn only_a_runner_rolls_out_of_a_landing_and_only_out_of_a_hard_one() {
    let from = |height: f32| Level::athletic().player("position", json!([0, height, 0]));
    let rolls = |level: Level| level.run().actions() == ["roll"];
    assert_eq!(
        [from(2.7).walks(0.0, [0.0, 1.0]), from(2.3).walks(0.0, [0.0, 1.0]), from(2.7)].map(rolls),
        [true, false, false]
    );
}

#[test]
fn a_key_that_is_pressed_a_moment_early_is_kept() {
    let jumping = Level::athletic().walks(0.1, [0.0, 1.0]).at(0.6, "press", "jump");
    let lands = jumping.run().time_of(|event| matches!(event, Event::ActionEnded("jump", _)));
    let tap = jumping.clone().at(lands - 0.12, "crouch", true).at(lands - 0.08, "crouch", false);
    assert_eq!(tap.run().actions(), ["jump", "slide"]);
    assert_eq!(jumping.clone().at(lands - 0.12, "press", "dodge").run().actions(), ["jump", "roll"]);
    assert_eq!(jumping.at(lands - 0.3, "press", "dodge").run().sentences()[0].0, "busy");
    assert_eq!(ledge(2.9).jumps_and_holds().at(0.76, "press", "jump").run().last().position.y, 2.9);
}

#[test]
fn the_courses_long_line_is_run_with_no_stop() {
    let (project, text) = (demo_project(), include_str!("../../../data/scenarios/line.json"));
    let scenario =
        Scenario::parse(&text.replace("../scenes", "scenes"), &project.path().join("data/line.json")).unwrap();
    let mut simulation = Playthrough::start_with(scenario, Looks::Unseen, |_| {}).unwrap();
    let run = Run::of(&mut simulation, |_| {});
    let actions = [
        "slide",
        "vault",
        "climb_over",
        "jump",
        "hang",
        "jump",
        "mantle",
        "vault_down",
        "roll",
        "roll",
        "ladder",
        "roll",
    ];
    assert_eq!(run.actions(), actions);
    let idle =
        run.states.iter().filter(|state| state.time > 0.5 && state.action.is_none() && state.velocity.norm() < 1.0);
    assert_eq!(idle.map(|state| state.time).collect::<Vec<_>>(), [0.0; 0]);
}

#[test]
fn a_move_can_be_switched_off_or_given_other_clips() {
    let level = ledge(2.9).jumps_and_holds();
    let off = Run::of(&mut level.start_changing("player", |hang: &mut Hang| *hang.enabled = false), |_| {});
    assert_eq!(off.actions(), ["jump"]);
    let level = Level::athletic().at(0.1, "crouch", true).set("seconds", 1);
    let other =
        Run::of(&mut level.start_changing("player", |crouch: &mut Crouch| *crouch.clip = "crawl".into()), |_| {});
    assert!(other.last().joints["left_hand"].y < 0.15 && level.run().last().joints["left_hand"].y > 0.3);
    let simulation = level.start_changing("player", |crouch: &mut Crouch| *crouch.walk = "sneak".into());
    assert_eq!(
        config(&simulation).faults[0].to_string(),
        "its Animation Player has no clip \"sneak\"; add the clip or correct Crouch > Walk"
    );
}

#[test]
fn coverage_paints_where_each_move_starts() {
    let deck = Level::athletic().across("deck", [0.0, 2.0], [2.0, 9.0]).across("parapet", [2.0, 3.0], [8.7, 9.0]);
    let beam = |height| Level::athletic().across("beam", [height, 9.0], [2.0, 3.0]);
    for (level, name, height) in [
        (Level::athletic().wall(2.0, [1.8, 0.1]), "climb_over", 1.8),
        (deck, "vault_down", 3.0),
        (ledge(2.4), "catch", 2.4),
        (ledge(3.0), Hang::NAME, 3.0),
        (ledge(7.0), Hang::NAME, 7.0),
        (beam(1.4), "crouch", 1.4),
        (beam(1.0), "slide", 1.0),
        (Level::athletic().tower(6.0), "ladder", 6.0),
    ] {
        let simulation = level.start();
        let (graph, index) = (simulation.graph(), traceur::internal::SolidIndex::of(simulation.graph()));
        let mut coverage = Coverage::begin(index.in_scene(graph), graph.root());
        assert!(coverage.advance(index.in_scene(graph), &config(&simulation), || true));
        let painted = Vec::from_iter(coverage.edges.iter().filter(|edge| edge.verdict == Verdict::Move(name)));
        assert!(painted.iter().any(|edge| (edge.ends[0].y - height).abs() < 0.01), "{name}");
    }
}
