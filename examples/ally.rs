//! An ally is an enemy on the player's team. This one follows the player, and fights whoever it meets.

use traceur::{Event, Order, math::Vec3};

fn main() {
    let mut game = playground::Playground::new(|_| {});
    let (player, ally) = (game.spawn("player", [0.0, 0.0, -12.0]), game.spawn("wrath", [2.0, 0.0, -13.0]));
    *game.character(ally).team = "player".to_owned();
    *game.character(ally).health = 1000;
    game.character(ally).order(Order::Follow(player));
    game.character(player).intent.movement = Vec3::z() * 0.5;
    game.play(4.0);
    game.character(player).intent.movement = Vec3::zeros();

    let foe = game.spawn("wanderer", [3.0, 0.0, 4.0]);
    let events = game.play(40.0);
    let victims: Vec<_> = events
        .iter()
        .filter_map(|(_, event)| if let Event::Hit { target, .. } = event { Some(*target) } else { None })
        .collect();
    assert!(victims.iter().all(|&victim| victim == foe) && events.contains(&(foe, Event::Died)), "{victims:?}");
    assert!((game.status(ally).position - game.status(player).position).norm() < 2.5, "it comes back");
    println!("The ally won in {} hits, and came back", victims.len());
}
