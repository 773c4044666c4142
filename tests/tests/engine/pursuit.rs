//! Wherever the player's moves lead, a Wrath's do.

use serde_json::json;
use traceur::{Enemy, Event, LinkKinds, math::Vec3};
use traceur_tests::{Level, Run, bake, moves::assert_stays_clear, play, status};

fn yard() -> Level {
    Level::empty().slab("floor", [-6.0, -1.0, -9.0], [6.0, 0.0, 12.0]).set("player", json!(null))
}

fn gap(width: f32, rise: f32) -> Level {
    let banks = Level::empty().across("near", [-30.0, 0.0], [-9.0, 0.0]).across("far", [-30.0, rise], [width, 14.0]);
    banks.set("player", json!(null))
}

/// It goes in at the middle, turns left and comes out to the side.
fn bent_duct(height: f32) -> Level {
    let walls =
        [([-6.0, 0.0], [-0.5, 6.0]), ([0.5, 0.0], [6.0, 2.5]), ([-0.5, 3.5], [3.0, 6.0]), ([4.0, 2.5], [6.0, 6.0])];
    let level = walls
        .into_iter()
        .fold(yard(), |level, (low, high)| level.slab("wall", [low[0], 0.0, low[1]], [high[0], 6.0, high[1]]));
    level.slab("roof", [-0.5, height, 0.0], [4.0, 6.0, 6.0])
}

/// A straight duct of some width, whose middle is some way to the left.
fn duct(width: f32, middle: f32) -> Level {
    let [right, left] = [middle - width / 2.0, middle + width / 2.0];
    let walls =
        yard().slab("wall", [-6.0, 0.0, 0.0], [right, 6.0, 4.0]).slab("wall", [left, 0.0, 0.0], [6.0, 6.0, 4.0]);
    walls.slab("roof", [right, 1.3, 0.0], [left, 6.0, 4.0])
}

/// A chasm of 10 m between banks of two heights. Along one side is a ledge at 3 m, with a wall just behind its edge.
fn ledge_over_a_chasm([near, far]: [f32; 2]) -> Level {
    let mut level = Level::empty().set("player", json!(null));
    for (height, [from, to]) in [(near, [-9.0, -3.0]), (far, [7.0, 12.0])] {
        level = level.slab("bank", [if height > 0.0 { 0.0 } else { -4.0 }, -30.0, from], [4.0, height, to]);
    }
    level.slab("ledge", [0.0, -30.0, -3.0], [4.0, 3.0, 7.0]).slab("wall", [0.15, 3.0, -3.0], [4.0, 9.0, 7.0])
}

/// The same, with a ledge that runs on over each low bank.
fn traverses() -> impl Iterator<Item = (Level, [Vec3; 2])> {
    [[3.0, 3.0], [0.0, 3.0], [3.0, 0.0], [0.0, 0.0]].into_iter().map(|heights| {
        let mut level = ledge_over_a_chasm(heights);
        for (_, [from, to]) in heights.into_iter().zip([[-9.0, -3.0], [7.0, 12.0]]).filter(|(height, _)| *height == 0.0)
        {
            level =
                level.slab("ledge", [0.0, 0.0, from], [4.0, 3.0, to]).slab("wall", [0.15, 3.0, from], [4.0, 9.0, to]);
        }
        let place = |height: f32, along| Vec3::new(if height > 0.0 { 2.0 } else { -2.0 }, height, along);
        (level, [place(heights[0], -6.0), place(heights[1], 10.0)])
    })
}

fn objective(level: Level, start: [f32; 3], end: [f32; 3]) -> Level {
    level.enemy("wrath", start).at(0.2, "order", json!({"actor": "enemy", "go_to": end})).set("seconds", 18)
}

/// Each with the height that it starts at, the one that it ends at, and the action that it needs.
fn ways() -> Vec<(Level, [f32; 2], &'static str)> {
    let roof = |height| yard().across("roof", [0.0, height], [-9.0, 0.3]);
    let ladder = |level: Level, [low, high]: [f32; 2], wall: f32| {
        level.slab("ladder", [-0.3, low, wall - 0.1], [0.3, high, wall]).with("kind", "ladder")
    };
    let down_a_ladder = roof(25.0).slab("ladder", [-0.3, 0.0, 0.3], [0.3, 25.0, 0.4]).with("kind", "ladder");
    vec![
        (yard().wall(0.0, [1.5, 0.1]), [0.0, 0.0], "climb_over"),
        (yard().wall(0.0, [2.25, 0.4]), [0.0, 0.0], "climb_over"),
        (roof(3.0).across("parapet", [3.0, 4.0], [0.0, 0.3]), [3.0, 0.0], "vault_down"),
        (gap(3.0, 1.6), [0.0, 1.6], "mantle"),
        (gap(4.5, 0.0), [0.0, 0.0], "jump"),
        (gap(7.0, 0.0), [0.0, 0.0], "hang"),
        (gap(2.5, 2.9), [0.0, 2.9], "hang"),
        (gap(6.0, -4.0), [0.0, -4.0], "jump"),
        (yard().wall(0.0, [3.2, 12.0]), [0.0, 3.2], "hang"),
        (yard().wall(0.0, [2.2, 12.0]).across("lip", [2.2, 3.0], [0.0, 0.25]), [0.0, 2.2], "hang"),
        (yard().across("balcony", [2.7, 2.9], [4.0, 12.0]), [0.0, 2.9], "hang"),
        (roof(9.0), [9.0, 0.0], "hang"),
        (yard().across("beam", [1.0, 6.0], [0.0, 1.0]), [0.0, 0.0], "slide"),
        (yard().across("beam", [1.0, 6.0], [-2.0, 6.0]), [0.0, 0.0], "slide"),
        (bent_duct(1.3), [0.0, 0.0], "crouch"),
        (bent_duct(1.0), [0.0, 0.0], "slide"),
        (duct(0.7, 0.0), [0.0, 0.0], "crouch"),
        (duct(0.8, 0.13), [0.0, 0.0], "crouch"),
        (duct(0.8, -1.0), [0.0, 0.0], "slide"),
        (yard().across("sill", [0.0, 0.3], [0.0, 2.0]).across("beam", [1.7, 6.0], [0.0, 2.0]), [0.0, 0.0], "crouch"),
        (yard().tower(6.0), [0.0, 6.0], "ladder"),
        (ladder(gap(1.0, 6.0), [-1.0, 6.0], 1.0), [0.0, 6.0], "ladder"),
        (ladder(gap(3.5, 6.0), [-1.0, 6.0], 3.5), [0.0, 6.0], "ladder"),
        (ladder(yard().wall(0.0, [6.0, 12.0]), [2.2, 6.0], 0.0), [0.0, 6.0], "ladder"),
        (ladder(yard().wall(0.0, [6.0, 12.0]), [0.0, 5.7], 0.0), [0.0, 6.0], "ladder"),
        (down_a_ladder, [25.0, 0.0], "ladder"),
    ]
}

#[test]
fn a_wrath_takes_every_way() {
    for (level, [from, to], action) in ways() {
        let level = objective(level, [2.0, from, -5.0], [0.0, to, 10.0]).set("seconds", 20);
        let run = level.run_enemy();
        assert!(
            run.actions().contains(&action) && run.count(|event| *event == Event::Arrived) == 1,
            "{:?} in {}",
            run.actions(),
            level.0
        );
        assert_stays_clear(&level, &run);
    }
}

#[test]
fn a_wrath_shimmies_over_a_chasm_from_a_top_or_the_ground_to_either() {
    for (level, [start, end]) in traverses() {
        let level = objective(level, start.into(), end.into()).set("seconds", 25);
        let run = level.run_enemy();
        assert_eq!((run.actions(), run.count(|event| *event == Event::Arrived)), (vec!["hang"], 1), "{}", level.0);
        assert_stays_clear(&level, &run);
    }
}

#[test]
fn a_wrath_gets_round_an_inside_corner_of_a_chasm_whatever_its_sides_measure() {
    for [first, second] in [[2.0, 3.0], [2.0, 6.0], [3.0, 5.0], [4.0, 5.0], [5.0, 5.0]] {
        let level = Level::empty().set("player", json!(null));
        let level = level
            .slab("near", [-4.0, -9.0, 0.0], [first + 2.0, 0.0, 3.0])
            .slab("far", [first, -9.0, -second - 4.0], [first + 2.0, 0.0, 0.0])
            .slab("wall", [0.0, 0.0, 0.15], [first + 2.0, 5.0, 3.0])
            .slab("wall", [first + 0.15, 0.0, -second], [first + 2.0, 5.0, 0.15]);
        let end = [first + 1.0, 0.0, -second - 2.0];
        objective(level, [-2.0, 0.0, 2.0], end).set("seconds", 20).run_enemy().assert_reaches(end, 0.3);
    }
}

#[test]
fn wraths_that_share_a_ledge_both_ways_all_get_across() {
    for (level, ends) in traverses() {
        let objectives = [(0.0, ends), (1.0, ends), (-1.0, [ends[1], ends[0]])]
            .map(|(aside, ends)| ends.map(|end| end + Vec3::x() * aside));
        let names = ["enemy", "enemy1", "enemy2"];
        let level = names.into_iter().zip(objectives).fold(level, |level, (name, [start, end])| {
            level.enemy("wrath", start.into()).at(0.2, "order", json!({"actor": name, "go_to": [end.x, end.y, end.z]}))
        });
        let mut simulation = level.set("seconds", 70).start();
        play(&mut simulation, 60.0);
        for (name, [_, end]) in names.into_iter().zip(objectives) {
            let position = status(&mut simulation, name).position;
            assert!((position - end).norm() < 1.0, "{name} is at {position}, and not at {end}");
        }
    }
}

#[test]
fn one_whose_way_is_closed_ahead_of_it_goes_back() {
    let plug = |center: [f32; 3]| json!({"name": "plug", "center": center, "size": [2, 2, 0.5]});
    let ledges = traverses().map(|(level, ends)| (level.at(5.0, "add", plug([0.0, 2.5, 5.0])), ends));
    let low = (duct(1.0, 0.0).at(1.5, "add", plug([0.0, 1.0, 3.7])), [Vec3::z() * -3.0, Vec3::z() * 8.0]);
    for (level, [start, end]) in ledges.chain([low]) {
        let level = objective(level, start.into(), end.into()).set("seconds", 30);
        let run = level.run_enemy();
        let last = run.last();
        assert!(run.states.iter().any(|state| state.position.z > 2.0), "{}", level.0);
        assert!(last.position.z < 0.0 && (last.position.y - start.y).abs() < 0.01 && last.height == 1.8, "{}", level.0);
    }
}

#[test]
fn a_player_at_the_top_of_a_ladder_is_not_safe() {
    let level = yard().tower(5.0).set("player", json!({"position": [0, 5, 2.5]})).set("seconds", 15);
    let run = level.enemy("wrath", [0.0, 0.0, -7.0]).its("sight_radius", 30).run_enemy();
    assert!(run.actions().contains(&"ladder") && run.count(|event| matches!(event, Event::Hit { .. })) > 0);
}

#[test]
fn one_who_falls_past_its_destination_has_not_arrived() {
    let level = objective(gap(1.5, 0.0), [0.0, 0.0, -2.0], [0.0, 0.0, 3.0]).set("seconds", 5);
    let take_off = level.run_enemy().states.iter().find(|state| state.action == Some("jump")).unwrap().time;
    let run = level.at(take_off + 0.5, "remove", "far").run_enemy();
    assert!(run.last().position.y < -5.0 && run.count(|event| *event == Event::Arrived) == 0);
}

#[test]
fn one_without_the_move_or_its_switch_stays_behind() {
    for (level, [from, to], _) in ways() {
        let level = objective(level, [2.0, from, -5.0], [0.0, to, 10.0]).set("seconds", 6);
        let mut barred = level.start_changing("enemy", |enemy: &mut Enemy| {
            let links: &mut LinkKinds = &mut enemy.links;
            (*links.vault, *links.mantle, *links.duck, *links.ladder) = Default::default();
        });
        for run in [
            level.clone().its("moves", json!(["vault", "mantle", "jump"])).run_enemy(),
            Run::following("enemy", &mut barred, |_| {}),
        ] {
            assert!(
                run.actions().is_empty() && (run.last().position.y - from).abs() < 0.01,
                "{:?} in {}",
                run.actions(),
                level.0
            );
        }
    }
}

#[test]
fn no_link_leads_where_the_player_cannot_go() {
    for level in [
        yard().wall(0.0, [3.3, 12.0]),
        gap(8.0, 0.0),
        duct(3.0, 0.0).slab("beam", [-1.5, 0.85, 0.0], [1.5, 1.3, 1.0]),
        yard().wall(0.0, [2.9, 0.1]),
    ] {
        let navmesh = bake(&level.clone().enemy("wrath", [0.0, 0.0, -5.0]).start()).unwrap();
        let far = navmesh.surface.locate(Vec3::new(0.0, 0.0, 10.0), 0.5, [1.0, 4.0]).unwrap().point;
        assert!(!navmesh.route(Vec3::new(0.0, 0.0, -5.0), far, &LinkKinds::default()).complete, "{}", level.0);
    }
}

#[test]
fn a_queue_takes_turns_at_a_ladder_or_a_duct_in_both_directions() {
    for (level, height) in [(yard().tower(4.0), 4.0), (bent_duct(1.3), 0.0)] {
        let ends = |index: usize| {
            let across = index as f32 - 2.0;
            let ends = [[across, 0.0, -5.0], [across, height, 10.0]];
            if index < 3 { ends } else { [ends[1], ends[0]] }
        };
        let name = |index: usize| if index == 0 { "enemy".to_owned() } else { format!("enemy{index}") };
        let level = (0..5).fold(level, |level, index| {
            level.enemy("wrath", ends(index)[0]).at(
                0.2,
                "order",
                json!({"actor": name(index), "go_to": ends(index)[1]}),
            )
        });
        let mut simulation = level.set("seconds", 60).start();
        play(&mut simulation, 50.0);
        for index in 0..5 {
            let position = status(&mut simulation, &name(index)).position;
            assert!((position - Vec3::from(ends(index)[1])).norm() < 1.0, "{index} is at {position}");
        }
    }
}

#[test]
fn links_of_these_moves_follow_a_changing_level() {
    let tower = yard().across("tower", [0.0, 6.0], [2.0, 12.0]);
    let ladder = json!({"name": "ladder", "center": [0, 3, 1.95], "size": [0.6, 6, 0.1], "kind": "ladder"});
    let plugged = yard().across("beam", [1.0, 6.0], [-2.0, 6.0]).across("plug", [0.0, 1.0], [5.0, 6.0]);
    for (level, height) in [(tower.at(3.0, "add", ladder), 6.0), (plugged.at(3.0, "remove", "plug"), 0.0)] {
        objective(level, [2.0, 0.0, -5.0], [0.0, height, 10.0]).run_enemy().assert_reaches([0.0, height, 10.0], 0.3);
    }
}
