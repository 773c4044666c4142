//! A short scene, directed from code: questions, orders, a clip, a veto, slow motion and a pause.

use traceur::{Blocks, ClipPlay, Director, Event, Order, Press, Questions, math::Vec3};

fn main() {
    let mut game = playground::Playground::new(|_| {});
    // A window: it stops bodies and shots, but not sight.
    let (window, mut blocks) =
        (game.add_box(Vec3::new(0.0, 2.0, 4.0), Vec3::new(4.0, 4.0, 0.1), false), Blocks::default());
    *blocks.sight = false;
    game.graph()[window].add_script(blocks);
    let (player, guard) = (game.spawn("player", [0.0; 3]), game.spawn("wrath", [0.0, 0.0, 8.0]));
    game.character(guard).order(Order::Stop);
    game.play(0.5);

    let questions = Questions::of(game.graph()).expect("the scene is running");
    let path = questions.path(Vec3::z() * 8.0, Vec3::z() * 2.0).expect("there is a navmesh");
    let in_window = questions.nearest_reachable(Vec3::zeros(), Vec3::z() * 3.9).expect("there is a navmesh");
    assert!(questions.can_see(player, guard) && path.is_complete && path.points.len() > 1);
    println!("A vault here: {:?}", questions.probe(player).map(|record| record.verdict));

    *game.character(guard).team = "player".to_owned();
    game.character(guard).order(Order::GoTo(in_window));
    assert!(game.play(6.0).contains(&(guard, Event::Arrived)));

    game.character(player).teleport(Vec3::x() * 3.0);
    game.character(player).face(1.0);
    game.character(player).play(ClipPlay::new("thrust").warped("WindUp", Vec3::x() * 5.0, 1.5));
    assert!(game.play(3.0).contains(&(player, Event::SpanBegan("Hit".to_owned()))));

    game.character(player).veto_move("jump", "a sprained ankle");
    game.character(player).press(Press::Jump);
    println!("{:?}", game.play(0.1));

    game.character(guard).add_velocity(Vec3::y() * 8.0);
    let mut rise_in_a_moment = |change: fn(&mut Director)| {
        let (director, before) =
            (Director::find(game.graph()).expect("the scene is running"), game.status(guard).position.y);
        game.graph()[director].try_get_script_mut().into_iter().for_each(change);
        game.play(0.1);
        game.status(guard).position.y - before
    };
    let (usual, slow) = (rise_in_a_moment(|_| {}), rise_in_a_moment(|director| *director.time_scale = 0.1));
    assert!(slow > 0.0 && slow < 0.1 * usual && rise_in_a_moment(|director| *director.paused = true) == 0.0);
    rise_in_a_moment(|director| *director.paused = false);
    game.character(guard).despawn();
    game.play(0.1);
    assert!(!Questions::of(game.graph()).is_some_and(|questions| questions.can_see(player, guard)));
}
