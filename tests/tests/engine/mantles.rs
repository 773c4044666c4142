use serde_json::json;
use traceur::{ActionDetails, Event, Mode, Outcome, Stance, VaultKind, Vaulter, math::Vec3};
use traceur_tests::{Level, Run, distance_to, probe_from};

fn platform(gap: f32, height: f32) -> Level {
    Level::flat().wall(gap, [height, 5.0]).player("mantle", true)
}

fn verdict(level: Level) -> String {
    level.player("mantle", true).probe().record.sentence()
}

#[test]
fn every_top_in_range_is_mantled_from_any_distance_angle_and_speed() {
    for height in [0.5, 0.8, 1.3, 1.31, 1.7, 2.25] {
        let simulation = platform(2.0, height).start();
        for (gap, yaw, speed) in [0.31, 0.6, 0.95]
            .into_iter()
            .flat_map(|gap| [(gap, 0f32, 0.0), (gap, -30.0, 5.0), (gap, 49.0, 0.0)])
            .chain([(1.5, 0.0, 5.0)])
        {
            let record =
                probe_from(&simulation, Stance { feet: Vec3::z() * (2.0 - gap), yaw: yaw.to_radians(), speed }).record;
            assert!(
                record.verdict.is_ok() && record.kind == VaultKind::Mantle,
                "{height} from {gap} at {yaw}: {}",
                record.sentence()
            );
        }
    }
}

#[test]
fn a_mantle_rests_its_hands_on_the_top_keeps_out_of_the_wall_and_ends_standing_there() {
    for (gap, height) in [(0.35, 0.9), (1.2, 1.25), (0.35, 1.4), (1.2, 2.2)] {
        let level = platform(gap, height).at(0.2, "press", "jump");
        let (run, wall) = (level.run(), &level.0["boxes"][1]);
        assert!(
            run.outcomes() == [Outcome::Completed]
                && run.last().mode == Mode::Walking
                && (run.last().position.y - height).abs() < 0.01
        );
        assert!(
            run.states.iter().flat_map(|state| state.joints.values()).all(|&joint| distance_to(wall, joint) > -0.01),
            "at {height}"
        );
        let is_resting = |palm: Vec3| palm.y > height && distance_to(wall, palm) < 0.03;
        assert!(run.states.iter().filter(|state| is_resting(state.joints["left_hand"])).count() >= 5, "at {height}");
    }
}

#[test]
fn a_refused_mantle_gives_its_own_reason_and_a_thin_wall_keeps_the_vaults() {
    assert_eq!(verdict(platform(0.8, 2.28)), "wall1 is 2.28 m high; the limit is 2.25 m");
    assert_eq!(
        verdict(platform(0.8, 1.6).slab("roof", [-4.0, 2.75, 0.8], [4.0, 4.0, 6.0])),
        "roof leaves no room to stand at the landing"
    );
    assert_eq!(verdict(Level::flat().wall(0.8, [1.42, 0.3])), "wall1 is 1.42 m high; the limit is 1.30 m");
    assert!(verdict(platform(0.8, 1.6).wall(1.8, [5.0, 1.0])).contains("can be mantled"));
}

#[test]
fn the_move_is_chosen_by_height_depth_and_speed_and_a_gap_in_the_table_is_named() {
    for (size, gap, speed, clip) in [
        ([0.6, 0.3], 1.2, 5.0, "hurdle"),
        ([1.0, 0.3], 0.5, 0.0, "standing_vault"),
        ([1.0, 0.3], 0.8, 5.0, "speed_vault"),
        ([1.0, 1.1], 1.2, 5.0, "dive_vault"),
        ([1.0, 3.0], 1.2, 5.0, "low_mantle"),
        ([2.0, 3.0], 1.2, 5.0, "high_mantle"),
    ] {
        let simulation = Level::flat().wall(gap, size).player("mantle", true).start();
        assert_eq!(
            probe_from(&simulation, Stance { feet: Vec3::zeros(), yaw: 0.0, speed }).record.verdict.unwrap().1,
            clip
        );
    }
    let mut simulation = platform(0.8, 2.0)
        .at(0.1, "press", "vault")
        .start_changing::<Vaulter>("player", |vaulter| vaulter.moves.retain(|row| *row.clip != "high_mantle"));
    assert_eq!(Run::of(&mut simulation, |_| {}).refusals(), ["no_move"]);
}

#[test]
fn a_mantle_can_be_cut_short_on_any_tick() {
    for tick in 1..40 {
        let level = platform(0.8, 2.1).set("hz", 30).at(0.0, "press", "vault");
        let run = level.clone().at(f64::from(tick) / 30.0, "damage", json!({"actor": "player", "amount": 100})).run();
        run.assert_spans_closed();
        assert!(
            run.last().mode == Mode::Walking
                && distance_to(&level.0["boxes"][1], run.last().position + Vec3::y()) > 0.29
        );
    }
}

#[test]
fn an_enemy_mantles_after_its_target() {
    let level =
        Level::yard(6.0).slab("ledge", [-6.0, 0.0, 1.0], [6.0, 2.0, 6.0]).walker([0.0, 0.0, -2.0], [0.0, 2.0, 4.0]);
    let run = level.set("seconds", 10).run();
    run.assert_reaches([0.0, 2.0, 4.0], 0.3);
    assert_eq!(
        run.count(|event| matches!(
            event,
            Event::ActionStarted(_, ActionDetails::Vault { kind: VaultKind::Mantle, .. })
        )),
        1
    );
}
