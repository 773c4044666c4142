//! Decides when a slide or a crawl starts.

use super::{Slide, run::Sliding, settings::SlideAssets};
use crate::{
    math::{Vec3, flat},
    sim::{
        character::{Pawn, Refused},
        moves::{
            framework::{Cue, Gap, LinkRules, Loader, Move, MoveMut, MoveRef, Passage, Passive, Start, World},
            low::{Crouch, Duct, LONGEST},
        },
    },
};

/// Crouch counts for this many seconds after it is let go, so that a tap just before a landing is kept.
const INPUT_BUFFER: f32 = 0.15;
/// One who is sent through a duct at less than this many metres a second crawls in.
const SLOWEST_ENTRY: f32 = 1.5;

impl Move for Slide {
    const NAME: &'static str = "slide";
    const LINK_REACH: f32 = LONGEST;
    type Assets = Option<SlideAssets>;
    /// The seconds for which crouch still counts as held.
    type State = f32;
    type Action = Sliding;

    fn is_enabled(&self) -> bool {
        *self.enabled
    }

    fn load(&self, loader: &mut Loader) -> Self::Assets {
        let (slide, crawl) = (loader.clip(&self.clip, "Slide > Clip"), loader.clip(&self.crawl, "Slide > Crawl"));
        let way_out = loader
            .script::<Crouch>()
            .filter(|own| own.is_enabled())
            .map_or(*loader.motor.height, |crouch| *crouch.height);
        Some(SlideAssets { slide: slide?, crawl: crawl?, way_out })
    }

    fn try_start(&self, me: MoveRef<Self>, cue: Cue, world: &World) -> Start<Sliding> {
        let (Some(assets), pawn, body) = (me.assets, me.pawn, &me.pawn.body) else { return Start::Pass };
        if cue.asks_for::<Self>() {
            return Start::or_refuse(self.sent(pawn, world));
        } else if cue.press.is_some() {
            return Start::Pass;
        }
        if body.is_lowered() && body.is_standing() && body.roof(world.around, assets.way_out).is_some() {
            Start::Begin(Sliding::crawling(None))
        } else if *me.state > 0.0 && !body.is_lowered() && self.check_speed(pawn, world).is_ok() {
            Start::Begin(Sliding::new(self, body, None))
        } else {
            Start::Pass
        }
    }

    fn makes_links(&self, assets: &Self::Assets) -> bool {
        assets.is_some()
    }

    fn link_rules(&self) -> LinkRules {
        LinkRules::in_file()
    }

    fn far_landings(&self, me: MoveRef<Self>, world: &World) -> Vec<Vec3> {
        Duct::exits(&me.pawn.body, *self.height, world)
    }

    fn passage(&self, me: MoveRef<Self>, gap: &Gap, world: &World) -> Option<Passage> {
        Duct::passage(Self::NAME, &me.pawn.body, *self.height, gap, world)
    }

    fn passive(&self) -> Option<&dyn Passive<Self>> {
        Some(self)
    }
}

impl Passive<Self> for Slide {
    fn amend(&self, me: MoveMut<Self>, _: &World, dt: f32) {
        // One who gets up from a crouch and runs has not asked for a slide.
        let left = if me.pawn.commands.crouch { INPUT_BUFFER } else { (*me.state - dt).max(0.0) };
        *me.state = if me.pawn.body.is_lowered() { 0.0 } else { left };
    }
}

impl Slide {
    fn check_speed(&self, pawn: &Pawn, world: &World) -> Result<(), Refused> {
        let (speed, least) = (flat(pawn.body.velocity).norm(), *self.min_speed_share * *world.around.motor.run_speed);
        if pawn.is_busy() || !pawn.body.is_standing() {
            Err(Refused::new("busy", "The character is busy or in the air"))
        } else if speed < least.max(0.1) - 1e-3 {
            Err(Refused::new(
                "too_slow",
                format!("The character is going {speed:.1} m/s; a slide needs {least:.1} m/s"),
            ))
        } else {
            Ok(())
        }
    }

    /// Asked for by name, it goes through the duct that it is bound for, or else ahead if there is room.
    fn sent(&self, pawn: &Pawn, world: &World) -> Result<Sliding, Refused> {
        let (body, end) = (&pawn.body, pawn.commands.bound_for);
        self.check_speed(pawn, world)
            .or_else(|refused| if end.is_some() && refused.reason != "busy" { Ok(()) } else { Err(refused) })?;
        match Duct::find(body, *self.height, end, world) {
            Ok(_) if end.is_none() => Ok(Sliding::new(self, body, None)),
            Ok(duct) if duct.is_straight() && body.velocity.norm() > SLOWEST_ENTRY => {
                Ok(Sliding::new(self, body, Some(duct)))
            }
            Ok(duct) => Ok(Sliding::crawling(Some(duct))),
            Err(refused) if end.is_none() && refused.node.is_none() => Ok(Sliding::new(self, body, None)),
            Err(refused) => Err(refused),
        }
    }
}
