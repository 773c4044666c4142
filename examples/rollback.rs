//! Steps the game alone to look ahead, and goes back to put a late input in its place.

use traceur::{Director, Inputs, Press, Request};

fn main() {
    let mut game = playground::Playground::new(|_| {});
    let player = game.spawn("player", [0.0; 3]);
    game.spawn("wrath", [0.0, 0.0, 4.0]);
    game.play(0.5);

    // A clone is a snapshot. Stepping it changes nothing in the scene.
    let earlier = Director::simulation(game.graph()).expect("the game is running").clone();
    let mut future = earlier.clone();
    for _ in 0..8 {
        future.step(&Inputs::default());
    }
    game.play(8.0 / 60.0);
    let checksum = Director::simulation(game.graph()).expect("it still is").checksum();
    println!("{checksum:x?}");
    assert_eq!(future.checksum(), checksum);

    // A jump turns out to have been pressed 8 steps ago.
    let mut corrected = earlier;
    corrected.step(Inputs::default().ask(player, Request::Press(Press::Jump)));
    for _ in 1..8 {
        corrected.step(&Inputs::default());
    }
    Director::set_simulation(game.graph(), &corrected).expect("nobody is lost");
    assert!(game.status(player).position.y > 0.4);
}
