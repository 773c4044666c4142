//! Plants 20 faults in random yards, and counts how many the explorer finds beside random input with as many ticks.

use fyrox::core::rand::{Rng, SeedableRng, rngs::StdRng};
use rayon::prelude::*;
use traceur::{Press, Snapshot, math::forward};
use traceur_authoring::{
    explore::{Options, explore},
    scenario::{Looks, Playthrough},
};
use traceur_tests::{
    planted::{Flaw, Yard},
    played::player,
};

const TICKS: u64 = 150_000;

/// It need only be there once, prove nothing, and starts afresh each minute.
fn is_found_by_chance(yard: &Yard, seed: u64, ticks: u64) -> bool {
    let (mut simulation, mut random) =
        (Playthrough::start(yard.scenario.clone(), Looks::Unseen).unwrap(), StdRng::seed_from_u64(seed));
    let start = Snapshot::take(simulation.graph()).unwrap();
    (0..ticks).any(|tick| {
        if tick.is_multiple_of(3600) {
            start.restore(simulation.graph_mut()).unwrap();
        }
        let player = player(&mut simulation);
        if random.gen_bool(1.0 / 45.0) {
            (player.intent.movement, player.intent.crouch) =
                (forward(random.gen_range(0.0..6.3)), random.gen_bool(0.1));
        }
        if random.gen_bool(1.0 / 40.0) {
            player.press(Press::Jump);
        }
        let feet = player.status().position;
        simulation.tick();
        yard.proof[0] <= feet && feet <= yard.proof[1]
    })
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let explored = |flaw: Flaw, seed: u64, is_planted: bool| {
        let yard = flaw.yard(seed, is_planted, &folder.path().join(format!("{seed}.rgs")));
        let options = Options { ticks: Some(TICKS), seed, out: folder.path().to_owned(), stem: "yard".to_owned() };
        let report = explore(&yard.scenario, &options, &|_| true).unwrap();
        let others = report.findings.iter().filter(|finding| !is_planted || finding.kind != yard.kind);
        others.for_each(|finding| println!("Not planted, in {flaw:?} {seed}: {}", finding.message));
        (flaw, seed, report.findings.iter().filter(|finding| finding.kind == yard.kind).count(), report, yard)
    };
    let planted =
        Vec::from_iter(Flaw::ALL.into_iter().cycle().zip(0..20).map(|(flaw, seed)| explored(flaw, seed, true)));
    let chance: Vec<_> =
        planted.par_iter().map(|(_, seed, _, report, yard)| is_found_by_chance(yard, *seed, report.ticks)).collect();
    println!("| Fault | Planted | Explorer | Findings | Random input |\n|---|---|---|---|---|");
    for flaw in Flaw::ALL.map(Some).into_iter().chain([None]) {
        let own = Vec::from_iter(planted.iter().zip(&chance).filter(|(own, _)| flaw.is_none_or(|flaw| own.0 == flaw)));
        let (found, findings) = (
            own.iter().filter(|(own, _)| own.2 > 0).count(),
            own.iter().map(|(own, _)| own.3.findings.len()).sum::<usize>(),
        );
        let name = flaw.map_or("All".to_owned(), |flaw| format!("{flaw:?}"));
        println!(
            "| {name} | {} | {found} | {findings} | {} |",
            own.len(),
            own.iter().filter(|(_, found)| **found).count()
        );
    }
    let sound = Flaw::ALL.into_iter().zip(100..).map(|(flaw, seed)| explored(flaw, seed, false).3.findings.len());
    println!("\nFindings in the {} sound twins: {}", Flaw::ALL.len(), sound.sum::<usize>());
}
