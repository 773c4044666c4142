//! The engine's own mix of a scene. With `TRACEUR_MIXES` set to a folder, each is written there as raw 32-bit stereo.

use fyrox::{
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        sound::{
            self, SAMPLE_RATE, SoundEngine,
            listener::{Listener, ListenerBuilder},
        },
    },
};
use serde_json::json;
use traceur::{Event, Sounds};
use traceur_authoring::scenario::Playthrough;
use traceur_tests::{FENCE, Level, character};

struct Mix {
    samples: Vec<(f32, f32)>,
    events: Vec<(f64, Event)>,
}

impl Mix {
    fn of(name: &str, simulation: &mut Playthrough, mut meddle: impl FnMut(&mut Playthrough)) -> Self {
        let own = &mut simulation.graph_mut().sound_context;
        // SAFETY: the scene's context is a struct of this one field, and the engine has no other way to it.
        let native = unsafe {
            &*std::ptr::from_mut::<sound::context::SoundContext>(own).cast::<fyrox_sound::context::SoundContext>()
        };
        assert_eq!(size_of_val(native), size_of::<sound::context::SoundContext>());
        let (mixer, mut mix) = (SoundEngine::without_device(), Self { samples: Vec::new(), events: Vec::new() });
        mixer.state().add_context(native.clone());
        while !simulation.is_over() {
            meddle(simulation);
            simulation.tick();
            mix.events.extend(simulation.events.iter().map(|heard| (simulation.time, heard.event.clone())));
            while (mix.samples.len() as f64) < simulation.time * f64::from(SAMPLE_RATE) {
                let mut block = vec![(0.0, 0.0); fyrox_sound::engine::State::render_buffer_len()];
                mixer.state().render(&mut block);
                mix.samples.extend(block);
            }
        }
        if let Some(folder) = std::env::var_os("TRACEUR_MIXES") {
            let bytes = mix.samples.iter().flat_map(|&(left, right)| [left, right]).flat_map(f32::to_le_bytes);
            std::fs::write(std::path::Path::new(&folder).join(format!("{name}.raw")), Vec::from_iter(bytes)).unwrap();
        }
        mix
    }

    /// The highest level of each ear between two times.
    fn peaks(&self, from: f64, to: f64) -> [f32; 2] {
        let [from, to] = [from, to].map(|time| ((time * f64::from(SAMPLE_RATE)) as usize).min(self.samples.len()));
        self.samples[from..to]
            .iter()
            .fold([0.0; 2], |peaks, (left, right)| [left.abs().max(peaks[0]), right.abs().max(peaks[1])])
    }
}

fn yard() -> Level {
    Level::yard(30.0).player("health", 100_000).set("seconds", 3)
}

#[test]
fn each_kind_sounds_at_its_event_and_only_from_its_own_list() {
    type Case = (&'static str, Level, fn(&Event) -> bool);
    let wrath = || yard().set("seconds", 4).enemy("wrath", [0.0, 0.0, 21.5]).at(0.5, "teleport", json!([0, 0, 20]));
    let running = || yard().at(0.5, "move", json!([0, 1]));
    let hanging = Level::athletic().across("wall", [0.0, 3.0], [0.8, 9.0]).jumps_and_holds();
    let cases: [Case; 10] = [
        ("footsteps", running(), |event| matches!(event, Event::Footstep(_))),
        (
            "hand_plants",
            yard().wall(0.6, FENCE).at(0.5, "press", "vault"),
            |event| matches!(event, Event::SpanBegan(name) if name.ends_with("Hand")),
        ),
        ("landings", yard().at(0.5, "press", "jump"), |event| matches!(event, Event::Landed(_))),
        ("slides", running().at(1.5, "crouch", true), |event| matches!(event, Event::ActionStarted("slide", _))),
        ("swings", yard().at(0.5, "press", "attack"), |event| *event == Event::SpanBegan("Hit".to_owned())),
        ("hits", wrath(), |event| matches!(event, Event::Struck(_))),
        ("shots", yard().at(0.5, "press", "fire"), |event| *event == Event::Fired),
        ("summons", wrath(), |event| matches!(event, Event::ActionStarted("summon", _))),
        ("rungs", Level::athletic().tower(5.0).walks(0.2, [0.0, 0.5]), |event| *event == Event::Handhold),
        ("shimmies", hanging.walks(1.8, [1.0, 0.0]).set("seconds", 3.5), |event| *event == Event::Handhold),
    ];
    for (kind, (name, level, is_cause)) in cases.into_iter().enumerate() {
        let mut simulation = level.start_with(|scene| {
            for own in scene.graph.linear_iter_mut().filter_map(|node| node.try_get_script_mut::<Sounds>()) {
                let Sounds {
                    footsteps,
                    hand_plants,
                    landings,
                    slides,
                    swings,
                    hits,
                    shots,
                    summons,
                    rungs,
                    shimmies,
                    ..
                } = own;
                let lists = [footsteps, hand_plants, landings, slides, swings, hits, shots, summons, rungs, shimmies];
                assert!(lists[kind].len() >= 3);
                lists
                    .into_iter()
                    .enumerate()
                    .filter(|(index, _)| *index != kind)
                    .for_each(|(_, list)| **list = vec![None]);
            }
        });
        let mix = Mix::of(name, &mut simulation, |_| {});
        let time = mix.events.iter().find(|(_, event)| is_cause(event)).expect(name).0;
        let peaks = mix.peaks(time, time + if name == "summons" { 0.7 } else { 0.16 });
        assert!(
            mix.peaks(0.0, time - 1.0 / 60.0) == [0.0; 2] && peaks.iter().all(|peak| (0.04..1.0).contains(peak)),
            "{name}: {peaks:?}"
        );
    }
}

#[test]
fn a_sound_comes_from_where_it_was_made_and_fades_with_distance() {
    // The player faces +Z, and so has +X to its left.
    let places = [[4.0, 0.0, 0.0], [-4.0, 0.0, 0.0], [-16.0, 0.0, 0.0], [16.0, 0.0, 0.0]];
    let level = yard().player("view", "first").enemy("wrath", places[0]).its("follow_player", false).set("seconds", 8);
    let mut next = 0;
    let mix = Mix::of("places", &mut level.start(), |simulation| {
        if simulation.time >= 0.1 + 2.0 * next as f64 {
            character(simulation, "enemy").teleport(traceur::math::Vec3::from(places[next]) + traceur::math::UP * 3.0);
            next += 1;
        }
    });
    let [left, right, far_right, far_left] = [0.0, 2.0, 4.0, 6.0].map(|start| mix.peaks(start, start + 2.0));
    assert!(left[0] > 4.0 * left[1] && right[1] > 4.0 * right[0], "{left:?} and {right:?}");
    assert!(
        (3.0..5.0).contains(&(right[1] / far_right[1])) && far_left[0] > 4.0 * far_left[1],
        "{far_right:?} and {far_left:?}"
    );
}

#[test]
fn a_brawl_of_forty_does_not_clip_and_no_variant_is_played_twice_in_a_row() {
    let place = |index: u8| (traceur::math::forward(2.4 * f32::from(index)) * (2.0 + 0.15 * f32::from(index))).into();
    let level =
        (0..40).fold(yard(), |level, index| level.enemy("wrath", place(index)).its("name", format!("wrath {index}")));
    let level = (0..20)
        .fold(level, |level, shot| level.at(0.4 * f64::from(shot), "press", if shot < 10 { "fire" } else { "attack" }));
    for seed in 0..6 {
        let peaks =
            Mix::of("brawl", &mut level.clone().set("seed", seed).set("seconds", 8).start(), |_| {}).peaks(0.0, 8.0);
        assert!(peaks.iter().all(|peak| (0.3..1.0).contains(peak)), "{peaks:?} with seed {seed}");
    }

    let mut played = Vec::new();
    let mix = Mix::of("run", &mut yard().at(0.0, "move", json!([0, 1])).set("seconds", 5).start(), |simulation| {
        let voices = simulation.graph().linear_iter().filter_map(|node| node.cast::<sound::Sound>());
        played.extend(
            voices
                .filter(|voice| voice.playback_time() == 0.0 && voice.status() == sound::Status::Playing)
                .map(|voice| voice.buffer())
                .take(1),
        );
    });
    played.dedup();
    assert!(
        played.len()
            >= mix
                .events
                .iter()
                .filter(|(time, event)| *time < 4.9 && matches!(event, Event::Footstep(_)))
                .count()
                .max(10)
    );
}

#[test]
fn a_scenes_own_listener_is_the_one_that_hears() {
    let level = yard().at(0.5, "press", "fire");
    let mut simulation = level.start_with(|scene| {
        let listener = ListenerBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
        scene.graph[listener].set_position_xyz(-12.0, 1.0, 0.0);
    });
    let [left, right] = Mix::of("listener", &mut simulation, |_| {}).peaks(0.0, 3.0);
    assert!(
        left > 0.1
            && right < 0.02
            && simulation.graph().linear_iter().filter(|node| node.cast::<Listener>().is_some()).count() == 1
    );
}
