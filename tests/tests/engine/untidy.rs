//! The moves on walls that lean, and have plinths, pipes, eaves, slots and seams.

use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use traceur::{Mode, math::Vec3};
use traceur_tests::{
    Level, Run,
    moves::{assert_stays_clear, every_move},
    node,
    rough::Roughness,
    traffic::{objectives, traffic},
};

/// At the ends and the middle of each range, and at some sizes between.
fn assert_every_move_is_done(roughness: Roughness) {
    let (mut random, folder) = (StdRng::seed_from_u64(roughness as u64), tempfile::tempdir().unwrap());
    let round = [[0.0, 1.0], [1.0, 1.0], [0.5, 0.5], [1.0, 0.0]];
    let between = std::iter::repeat_with(|| random.r#gen::<[f32; 2]>()).take(5);
    for (index, [more, size]) in round.into_iter().chain(between).enumerate() {
        for mut showing in every_move(&Level::athletic(), more) {
            let file = folder.path().join(format!("{} {index}.glb", showing.name));
            showing.level = roughness.apply(&showing.level, size, &file);
            if showing.name == "hang and drop" {
                // It may come down on a plinth, and steps back off that.
                (showing.level, showing.end[1]) = (showing.level.walks(2.2, [0.0, -0.3]).walks(2.6, [0.0, 0.0]), -1.0);
            }
            let run = showing.level.run();
            showing.assert_done(&run);
            assert_stays_clear(&showing.level, &run);
        }
    }
}

#[test]
fn every_move_is_done_at_a_wall_that_leans() {
    assert_every_move_is_done(Roughness::Lean);
}

#[test]
fn every_move_is_done_over_a_plinth() {
    assert_every_move_is_done(Roughness::Plinth);
}

#[test]
fn every_move_is_done_past_a_pipe() {
    assert_every_move_is_done(Roughness::Pipe);
}

#[test]
fn every_move_is_done_at_an_overhang() {
    assert_every_move_is_done(Roughness::Overhang);
}

#[test]
fn every_move_is_done_past_a_slot() {
    assert_every_move_is_done(Roughness::Slot);
}

#[test]
fn every_move_is_done_over_seams() {
    assert_every_move_is_done(Roughness::Seams);
}

#[test]
fn every_move_is_done_on_triangles() {
    assert_every_move_is_done(Roughness::Triangles);
}

#[test]
fn every_move_is_done_ten_kilometres_from_the_origin() {
    let offset = Vec3::new(7071.0, 0.0, -7071.0);
    let shift = |point: &mut Value| *point = json!(serde_json::from_value::<Vec3>(point.clone()).unwrap() + offset);
    for showing in [0.1, 0.5, 0.9].into_iter().flat_map(|more| every_move(&Level::athletic(), more)) {
        let mut far = showing.level.clone();
        far.0["boxes"].as_array_mut().unwrap().iter_mut().for_each(|block| shift(&mut block["center"]));
        shift(&mut far.0["player"]["position"]);
        let (near, far) = (showing.level.run(), far.run());
        assert_eq!(near.actions(), far.actions(), "{}", showing.name);
        let miss = far.last().position - offset - near.last().position;
        assert!(miss.norm() < 0.15, "{} ends {miss:?} away", showing.name);
    }
}

fn jumps_at_the_wall(level: Level, time: f64) -> Run {
    level.walks(0.1, [0.0, 0.5]).at(time, "press", "jump").run()
}

#[track_caller]
fn assert_stands_at(run: &Run, height: f32, context: &str) {
    assert_eq!(run.last().mode, Mode::Walking, "{context}: {:?}", run.sentences());
    assert!((run.last().position.y - height).abs() < 0.03, "{context}: {:?}", run.last().position);
}

#[test]
fn an_eave_of_any_overhang_is_caught_by_one_who_jumps_from_against_its_wall() {
    for overhang in (0..=30u8).map(|step| 0.02 * f32::from(step)) {
        let level = Level::athletic().across("wall", [0.0, 2.7], [1.0 + overhang, 9.0]);
        let run = jumps_at_the_wall(level.across("eave", [2.7, 2.85], [1.0, 20.0]), 1.2);
        assert_stands_at(&run, 2.85, &format!("{overhang} m"));
    }
}

#[test]
fn a_wall_may_stand_out_below_its_ledge_up_to_the_stated_limit() {
    for (out, is_caught) in [(0.05, true), (0.2, true), (0.34, true), (0.42, false)] {
        let level = Level::athletic().across("wall", [0.0, 3.0], [1.0 + out, 20.0]);
        let run = jumps_at_the_wall(level.across("plinth", [0.0, 1.7], [1.0, 1.0 + out]), 0.9);
        assert_eq!(run.actions().contains(&"hang"), is_caught, "{out} m");
    }
}

#[test]
fn a_hold_is_caught_unasked_only_if_it_leads_up_or_a_metre_along() {
    for (length, is_caught) in [(0.3, false), (0.9, false), (1.4, true), (6.0, true)] {
        let level = Level::athletic().across("wall", [0.0, 6.0], [1.0, 2.0]);
        let level = level.slab("brick", [-0.15, 2.6, 0.9], [length - 0.15, 2.7, 1.0]);
        assert_eq!(jumps_at_the_wall(level, 0.9).actions().contains(&"hang"), is_caught, "{length} m");
    }
}

#[test]
fn a_jump_passes_a_moulding_for_the_top_that_it_can_reach() {
    for moulding in [2.2, 2.4, 2.6, 2.8] {
        let level = Level::athletic().across("wall", [0.0, 3.0], [1.0, 20.0]);
        let run = jumps_at_the_wall(level.across("moulding", [moulding - 0.1, moulding], [0.92, 1.0]), 0.9);
        assert_stands_at(&run, 3.0, &format!("at {moulding} m"));
    }
}

#[test]
fn a_ledge_is_caught_where_a_pipe_runs_past_it() {
    for x in [-0.12, -0.05, 0.0] {
        let level = Level::athletic().across("wall", [0.0, 2.9], [1.0, 20.0]);
        let level = level.slab("pipe", [x, 0.0, 0.9], [x + 0.1, 5.0, 1.0]).set("seconds", 6);
        let run = jumps_at_the_wall(level.walks(1.6, [1.0, 0.0]).walks(2.8, [0.0, 0.5]), 0.5);
        assert_stands_at(&run, 2.9, &format!("at {x} m"));
    }
}

#[test]
fn an_opening_is_climbed_into_if_a_crouch_fits_it() {
    for (sill, room) in
        [1.0, 1.5, 2.1, 2.8].into_iter().flat_map(|sill| [1.15, 1.21, 1.4, 1.6, 1.79].map(|room| (sill, room)))
    {
        let level = Level::athletic().across("wall", [0.0, sill], [1.0, 20.0]);
        let level =
            level.across("roof", [sill + room, 9.0], [1.0, 20.0]).walks(0.1, [0.0, 0.5]).at(0.8, "press", "jump");
        let run = level.run();
        assert_eq!(run.last().position.z > 2.0, room > 1.2, "{room} m at {sill} m: {:?}", run.sentences());
        assert_stays_clear(&level, &run);
    }
}

/// A floor 4 m up with a hatch, through which a ladder runs up a wall to some way above that floor.
fn hatch(proud: f32) -> Level {
    let deck = |level: Level, [x, z]: [[f32; 2]; 2]| level.slab("deck", [x[0], 3.75, z[0]], [x[1], 4.0, z[1]]);
    let parts = [[[0.5, 8.0], [-8.0, 2.0]], [[-8.0, -0.5], [-8.0, 2.0]], [[-0.5, 0.5], [-8.0, 1.0]]];
    let level = parts.into_iter().fold(Level::yard(8.0), deck).slab("wall", [-8.0, 0.0, 2.0], [8.0, 12.0, 3.0]);
    level.slab("ladder", [-0.3, 0.0, 1.9], [0.3, 4.0 + proud, 2.0]).with("kind", "ladder").set("seconds", 6)
}

/// A roof 5 m up, with a ladder to the top of its parapet.
fn parapet(height: f32, depth: f32) -> Level {
    let level = Level::yard(10.0).across("house", [0.0, 5.0], [2.0, 10.0]).set("seconds", 6);
    let level = level.across("parapet", [5.0, 5.0 + height], [2.0, 2.0 + depth]);
    level.slab("ladder", [-0.3, 0.0, 1.9], [0.3, 5.0 + height, 2.0]).with("kind", "ladder")
}

/// A ladder up a sheer wall, past a balcony on its left.
fn fire_escape() -> Level {
    let level = Level::yard(8.0).slab("wall", [-8.0, 0.0, 2.0], [8.0, 12.0, 3.0]).set("seconds", 6);
    let level = level.slab("balcony", [0.5, 3.8, 0.0], [6.0, 4.0, 2.0]);
    level.slab("ladder", [-0.3, 0.0, 1.9], [0.3, 9.0, 2.0]).with("kind", "ladder")
}

#[track_caller]
fn assert_climbs_to(level: Level, height: f32) {
    let run = level.run();
    assert_eq!(
        run.actions().iter().filter(|action| **action == "ladder").count(),
        1,
        "{:?} in {}",
        run.actions(),
        level.0
    );
    assert_stands_at(&run, height, &level.0.to_string());
    let falling = run.states.windows(2).filter(|pair| pair[1].mode == Mode::Falling);
    let fallen: f32 = falling.map(|pair| (pair[0].position.y - pair[1].position.y).max(0.0)).sum();
    assert!(fallen < 0.8, "it falls {fallen} m in {}", level.0);
    assert_stays_clear(&level, &run);
}

#[test]
fn the_player_climbs_out_of_a_hatch_and_into_it_from_any_side() {
    for proud in [0.0, 0.5, 1.1] {
        assert_climbs_to(hatch(proud).walks(0.2, [0.0, 0.5]), 4.0);
        for (start, way) in [([0.0, 0.0], [0.0, 0.4]), ([1.5, 1.5], [-0.4, 0.0]), ([-1.5, 1.5], [0.4, 0.0])] {
            let level = hatch(proud).player("position", json!([start[0], 4, start[1]]));
            assert_climbs_to(level.walks(0.2, way).walks(3.6, [0.0, 0.0]), 0.0);
        }
    }
}

#[test]
fn the_player_climbs_over_a_parapet_both_ways_and_down_from_on_it() {
    for (height, depth) in [(0.7, 0.25), (1.0, 0.4), (0.5, 0.15), (0.8, 0.5), (1.1, 0.6), (0.6, 0.8), (1.28, 0.3)] {
        assert_climbs_to(parapet(height, depth).walks(0.2, [0.0, 0.3]), 5.0);
        for start in [[0.0, 5.0, 3.5], [0.0, 5.0 + height, 2.0 + depth / 2.0]] {
            let level = parapet(height, depth).player("position", json!(start)).player("yaw", 180);
            assert_climbs_to(level.walks(0.4, [0.0, -0.3]), 0.0);
        }
    }
}

#[test]
fn one_who_lets_go_near_the_foot_of_a_ladder_does_not_sink_into_the_ground_to_cross_a_bar_behind() {
    for (top, time) in [0.8, 1.0, 1.2, 1.5].into_iter().flat_map(|top| [0.9, 1.0, 1.1, 1.2].map(|time| (top, time))) {
        let level = Level::yard(8.0).tower(4.0).across("bar", [top - 0.4, top], [0.7, 0.85]);
        let run = level.player("position", json!([0, 0, 1.3])).walks(0.6, [0.0, 0.5]).at(time, "press", "jump").run();
        assert!(run.actions().contains(&"ladder"));
        let lowest = run.states.iter().map(|state| state.position.y).fold(0.0, f32::min);
        assert!(lowest > -0.2, "it sinks to {lowest} m at a bar {top} m high, after a press at {time} s");
    }
}

#[test]
fn the_player_gets_off_a_ladder_to_the_side_from_below_a_balcony_or_beside_it() {
    for time in [2.0, 2.3, 2.6, 2.9] {
        assert_climbs_to(
            fire_escape().walks(0.2, [0.0, 0.5]).walks(time, [0.5, 0.0]).walks(time + 1.2, [0.0, 0.0]),
            4.0,
        );
    }
}

#[test]
fn an_enemy_takes_each_kind_of_ladder_both_ways() {
    let levels = [
        (hatch(0.0), [3.0, 4.0, -3.0]),
        (hatch(1.1), [-3.0, 4.0, -3.0]),
        (parapet(0.7, 0.25), [3.0, 5.0, 6.0]),
        (parapet(1.0, 0.4), [3.0, 5.0, 6.0]),
        (parapet(0.9, 0.6), [3.0, 5.0, 6.0]),
        (parapet(0.6, 0.8), [3.0, 5.0, 6.0]),
        (fire_escape(), [4.0, 4.0, 1.0]),
    ];
    for (level, above) in levels {
        for [from, to] in [[[2.0, 0.0, -3.0], above], [above, [2.0, 0.0, -3.0]]] {
            let level = objectives(level.clone().set("seconds", 12), [[from, to]]).its("moves", json!(["ladder"]));
            let end = traffic(&level).last[0].position;
            assert!((end - Vec3::from(to)).norm() < 0.6, "it ends at {end:?} in {}", level.0);
        }
    }
}

#[test]
fn every_size_of_body_walks_up_ordinary_stairs() {
    for (rise, tread) in [(0.2, 0.25), (0.17, 0.29)] {
        let stair = |level: Level, index: u8| {
            let step = f32::from(index);
            level.slab("stair", [-1.5, 0.0, tread * step], [1.5, rise * (step + 1.0), tread * (step + 1.0)])
        };
        let top = [0.0, 12.0 * rise, 5.5];
        let level = (0..12).fold(Level::yard(8.0), stair).slab("deck", [-3.0, 0.0, 12.0 * tread], [3.0, top[1], 8.0]);
        for scale in (7..=20u8).map(|tenths| f32::from(tenths) / 10.0) {
            let level = objectives(level.clone().set("seconds", 6), [[[0.0, 0.0, -3.0], top]]);
            let end = traffic(&level.its("moves", json!([])).its("scale", scale)).last[0].position;
            assert!((end - Vec3::from(top)).norm() < 0.6, "at scale {scale}, on steps of {rise} m, it ends at {end:?}");
        }
    }
}

#[test]
fn a_crate_slides_over_tiles_and_triangles_as_over_one_box() {
    let folder = tempfile::tempdir().unwrap();
    let pushed = |floor: Level, speed: f32| {
        let level = floor.slab("crate", [-0.5, 0.01, 1.0], [0.5, 0.61, 2.0]).with("kind", "dynamic");
        let (mut simulation, mut path) = (level.walks(0.3, [0.0, speed]).set("seconds", 5).start(), Vec::new());
        Run::of(&mut simulation, |own| path.push(own.graph()[node(own, "crate")].global_position()));
        (path.iter().map(|place| place.y).fold(0.0, f32::max), path[path.len() - 1])
    };
    for (side, speed) in [(0.5, 0.3), (0.8, 0.5), (1.0, 0.6), (1.37, 0.4)] {
        let tile = |level: Level, index: u8| {
            let (x, z) = (f32::from(index % 4) * side - 1.9 * side, f32::from(index / 4) * side - 1.0);
            level.slab("tile", [x, -0.2, z], [x + side, 0.0, z + side])
        };
        let (tiles, (_, plain)) = ((0..160).fold(Level::empty(), tile), pushed(Level::flat(), speed));
        for floor in [tiles.as_triangles(&folder.path().join(format!("{side}.glb"))), tiles] {
            let (highest, end) = pushed(floor, speed);
            assert!(highest < 0.32, "on squares of {side} m its middle rises to {highest} m");
            assert!((end - plain).norm() < 0.3, "on squares of {side} m it ends at {end:?}, not {plain:?}");
        }
    }
}
