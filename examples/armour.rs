//! A script that changes damage: armour that stops half of a blow or a shot until it is worn through, and leaves the head bare.

use fyrox::{
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    script::ScriptTrait,
};
use traceur::{
    Cue, Damage, DamageKind, HitZone, Id, Impact, Move, MoveMut, MoveRef, NoAction, Passive, Start, Traceur, World,
};

/// Put on a character.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0b6f1c52-93d4-4f0e-8a57-6c2e9d1b7a4a")]
#[visit(optional)]
pub struct Armour {
    /// The points of damage that it can stop in all.
    pub strength: u32,
}

impl Default for Armour {
    fn default() -> Self {
        Self { strength: 15 }
    }
}

impl ScriptTrait for Armour {}

impl Move for Armour {
    const NAME: &'static str = "armour";
    type Assets = ();
    /// The points that it has stopped.
    type State = u32;
    type Action = NoAction;

    fn try_start(&self, _: MoveRef<Self>, _: Cue, _: &World) -> Start<NoAction> {
        Start::Pass
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Armour {
    fn receive(&self, me: MoveMut<Self>, Impact { damage, .. }: &mut Impact) {
        if matches!(damage.kind, DamageKind::Melee | DamageKind::Shot) && damage.zone != HitZone::Head {
            let stopped = (damage.amount / 2).min(self.strength.saturating_sub(*me.state));
            (damage.amount, *me.state) = (damage.amount - stopped, *me.state + stopped);
        }
    }
}

fn main() {
    let mut game = playground::Playground::new(|context| Traceur::register_move::<Armour>(context, "Armour"));
    let player = game.spawn("player", [0.0; 3]);
    game.graph()[player].add_script(Armour::default());
    game.play(0.1);
    let healths = [DamageKind::Fall, DamageKind::Shot, DamageKind::Melee, DamageKind::Melee].map(|kind| {
        game.character(player).damage(Damage::new(20, Id::NONE).of_kind(kind));
        game.play(0.1);
        game.status(player).health
    });
    println!("Health after each 20 points of damage: {healths:?}");
    assert_eq!(healths, [80, 70, 55, 35]);
}
