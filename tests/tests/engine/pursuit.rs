//! Wherever the player's moves lead, a Wrath's do.

use serde_json::json;
use traceur::{Enemy, Event, LinkKinds, internal::math::Vec3};
use traceur_tests::{Level, Run, bake, moves::assert_stays_clear, play, status};

fn yard() -> Level {
    Level::empty().newest().slab("floor", [-6.0, -1.0, -9.0], [6.0, 0.0, 12.0]).set("player", json!(null))
}

fn gap(width: f32, rise: f32) -> Level {
    let banks =
        Level::empty().newest().across("near", [-30.0, 0.0], [-9.0, 0.0]).across("far", [-30.0, rise], [width, 14.0]);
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

fn errand(level: Level, start: [f32; 3], end: [f32; 3]) -> Level {
    level.enemy("wrath", start).at(0.2, "order", json!({"actor": "enemy", "go_to": end})).set("seconds", 18)
}

/// Each with the height that it starts at, the one that it ends at, and the action that it needs.
fn ways() -> Vec<(Level, [f32; 2], &'static str)> {
    let roof = |height| yard().across("roof", [0.0, height], [-9.0, 0.3]);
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
        (yard().tower(6.0), [0.0, 6.0], "ladder"),
        (down_a_ladder, [25.0, 0.0], "ladder"),
    ]
}

#[test]
fn a_wrath_takes_every_way() {
    for (level, [from, to], action) in ways() {
        let level = errand(level, [2.0, from, -5.0], [0.0, to, 10.0]).set("seconds", 20);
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
fn one_without_the_move_or_its_switch_stays_behind() {
    for (level, [from, to], _) in ways() {
        let level = errand(level, [2.0, from, -5.0], [0.0, to, 10.0]).set("seconds", 6);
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
        yard().across("beam", [0.85, 6.0], [0.0, 1.0]),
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
        errand(level, [2.0, 0.0, -5.0], [0.0, height, 10.0]).run_enemy().assert_reaches([0.0, height, 10.0], 0.3);
    }
}
