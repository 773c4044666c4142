//! Vault clips, made ready to plan with.

use super::{
    Demand, VaultMove, Vaulter,
    fit::{Fit, Profile},
};
use crate::{
    math::{Vec3, mix},
    sim::{
        Fault,
        character::VaultKind,
        clips::{Clip, Rig, Span},
        collision::shapes::Capsule,
        moves::{
            framework::{Asset, Loader},
            low::Crouch,
            vault::probing::{LANDING_INSET, Purpose},
        },
    },
};

/// The parts of the tucked body. Lower legs and arms give way to solids instead.
pub(super) const PARTS: [&str; 4] = ["head", "shoulders", "hips", "knees"];
const TUCK_INTERVALS: usize = 9;

/// Vault settings with the clips that they name. A move of your own can have some, to get onto ledges with.
#[derive(Clone, Debug)]
pub struct VaultAssets {
    /// The settings.
    #[doc(hidden)]
    pub settings: Vaulter,
    pub(super) purpose: Purpose,
    /// The name of the action that goes over an obstacle.
    pub(super) action: &'static str,
    /// That of a character who can crouch.
    pub(super) crouched_height: Option<f32>,
    /// For each clip that can be used, its row in the table.
    rows: Vec<usize>,
    /// After those of the rows come the mirror images of some.
    pub(super) clips: Vec<Asset<VaultClip>>,
    /// The places of each clip that has a mirror image, and of that image.
    mirrors: Vec<[usize; 2]>,
}

#[derive(Debug)]
pub(super) struct VaultClip {
    /// The edges of the box that the clip was animated over, and where its root lands.
    pub warp_points: [Vec3; 3],
    pub kind: VaultKind,
    pub hand_inset: f32,
    pub clip: Clip,
    /// The warp windows, in order.
    pub windows: [Span; 3],
    pub flying: Span,
    pub hands: [Option<Span>; 2],
    /// The body's parts, seen from the root, at times through the flight.
    pub tuck: Vec<(f32, [Capsule; 4])>,
    pub fit: Fit,
}

impl VaultAssets {
    /// Clips that get onto a top from the air or from a hold. It is within `reach` of the body's axis, and between two
    /// heights above the feet. A row of the kind Vault crosses a lip that is too narrow to stand on. `setting` is where
    /// the designer has the table.
    pub fn for_ledges(
        moves: &[VaultMove],
        reach: f32,
        heights: [f32; 2],
        setting: &str,
        loader: &mut Loader,
    ) -> Option<Self> {
        let mut settings = Vaulter::like(loader, moves, heights);
        (*settings.limits.reach, *settings.limits.max_mantle_height) = (reach, heights[1]);
        (*settings.carry_speed, *settings.play_rate, *settings.max_play_rate) = (false, 1.0, 1.15);
        let crosses_lips = moves.iter().any(|row| *row.kind == VaultKind::Vault);
        let widest_lip = if crosses_lips { LANDING_INSET } else { 0.0 };
        Self::read(&settings, Purpose::Onto { widest_lip }, ("vault", setting), loader)
    }

    /// The same, for tops that may have a slot of up to some width in them.
    pub fn bridging(mut self, width: f32) -> Self {
        *self.settings.measure.spacing = width;
        self
    }

    /// The same, crossing lips of up to some width if it crosses any.
    pub fn crossing_lips(mut self, width: f32) -> Self {
        if let Purpose::Onto { widest_lip } = &mut self.purpose
            && *widest_lip > 0.0
        {
            *widest_lip = width;
        }
        self
    }

    /// A move that cannot be used is left out, and reported.
    pub(super) fn read(
        settings: &Vaulter,
        purpose: Purpose,
        (action, table): (&'static str, &str),
        loader: &mut Loader,
    ) -> Option<Self> {
        let (rig, shipped) = (loader.rig?, VaultMove::shipped());
        let moves = settings.moves.iter().enumerate().filter_map(|(index, row)| {
            // The first release's models have no clip for a running row.
            let is_optional = shipped.iter().any(|usual| usual.is_for_running() && usual.clip == row.clip);
            let setting = format!("{table} {index} > Clip");
            let clip = if is_optional { loader.optional_clip(&row.clip) } else { loader.clip(&row.clip, &setting) }?;
            let clip = VaultClip::new(row, clip, rig).map_err(|fault| loader.report(fault)).ok()?;
            Some((index, loader.share(clip)))
        });
        let (rows, clips) = moves.unzip();
        let crouched_height =
            loader.script::<Crouch>().filter(|own| *own.enabled).map(|own| own.height.max(2.0 * *loader.motor.radius));
        let crouched_height = crouched_height.filter(|height| height < &loader.motor.height);
        let mut assets =
            Self { settings: settings.clone(), purpose, action, crouched_height, rows, clips, mirrors: Vec::new() };
        for (index, row) in assets.rows.iter().map(|&row| &settings.moves[row]).enumerate() {
            let clip = loader.optional_clip(&format!("{}_mirrored", *row.clip));
            let mirror =
                clip.and_then(|clip| VaultClip::new(row, clip, rig).map_err(|fault| loader.report(fault)).ok());
            assets.mirrors.extend(mirror.as_ref().map(|_| [index, assets.clips.len()]));
            assets.clips.extend(mirror.map(|mirror| loader.share(mirror)));
        }
        Some(assets)
    }

    /// The moves that suit a demand: those for running, or the others.
    pub(super) fn suitable(&self, demand: Demand, for_running: bool) -> impl Iterator<Item = Asset<VaultClip>> {
        let suits = move |&index: &usize| {
            let row = &self.settings.moves[self.rows[index]];
            row.suits(demand) && row.is_for_running() == for_running
        };
        (0..self.rows.len()).filter(suits).map(|index| self.clips[index].clone())
    }

    pub(super) fn mirror_of(&self, clip: &Asset<VaultClip>) -> Option<Asset<VaultClip>> {
        let [_, mirror] = self
            .mirrors
            .iter()
            .find(|[own, _]| self.clips[*own].index() == clip.index() && *self.settings.carry_speed)?;
        self.clips.get(*mirror).cloned()
    }

    /// The place in the table of the first usable move that suits a demand.
    #[doc(hidden)]
    pub fn first_for(&self, demand: Demand) -> Option<usize> {
        let running = self.suitable(demand, true).filter(|_| *self.settings.carry_speed);
        let first = running.chain(self.suitable(demand, false)).next()?;
        Some(self.rows[first.index() - self.clips[0].index()])
    }

    /// The lowest landing that it takes, in metres below the feet.
    #[doc(hidden)]
    pub fn deepest_landing(&self) -> f32 {
        match self.purpose {
            Purpose::Over(drop) | Purpose::Down(drop) => drop,
            Purpose::Vault | Purpose::Onto { .. } => *self.settings.limits.max_landing_height,
        }
    }

    /// The move that a top of some size calls for, if the limits allow one.
    #[doc(hidden)]
    pub fn kind_for(&self, height: f32, depth: f32) -> Option<VaultKind> {
        let limits = &*self.settings.limits;
        match () {
            () if height < *limits.min_height => None,
            () if height <= *limits.max_height && depth <= *limits.max_depth => Some(VaultKind::Vault),
            () => (*self.settings.mantle && height <= *limits.max_mantle_height && depth >= LANDING_INSET)
                .then_some(VaultKind::Mantle),
        }
    }
}

impl VaultClip {
    fn new(settings: &VaultMove, clip: Clip, rig: &Rig) -> Result<Self, Fault> {
        let span = |name| clip.span(name).cloned();
        let windows = [span("VaultStart")?, span("Vaulting")?, span("VaultLand")?];
        let flying = span("Flying")?;
        let out_of_order = |rule| Err(Fault::SignalOrder { clip: clip.name.clone(), rule });
        if !windows.is_sorted_by(|a, b| a.end < b.end) {
            return out_of_order("end VaultStart before Vaulting, and Vaulting before VaultLand");
        }
        if flying.begin >= windows[0].end || flying.end < windows[1].end {
            return out_of_order("begin Flying before VaultStart ends, and end it after Vaulting ends");
        }
        let times =
            (0..=TUCK_INTERVALS).map(|index| mix(flying.begin, windows[2].end, index as f32 / TUCK_INTERVALS as f32));
        let tuck: Vec<_> = times.map(|time| (time, tucked_body(&clip, rig, time))).collect();
        let hands = [span("LeftHand").ok(), span("RightHand").ok()];
        let near = Vec3::new(0.0, *settings.box_height, *settings.box_distance);
        let (kind, hand_inset) = (*settings.kind, *settings.hand_inset);
        let depth = if kind == VaultKind::Mantle { LANDING_INSET / 2.0 } else { *settings.box_depth };
        let warp_points = [near, near + Vec3::z() * depth, clip.root(windows[2].end)];
        let far = if kind == VaultKind::Mantle { f32::MAX } else { near.z + depth };
        let head_height = rig.idle.posed(&rig.skeleton, 0.0).position(rig.head).y;
        let fit = Fit::new(&tuck, |time| clip.root(time), Profile { near: near.z, far, top: near.y }, head_height);
        let fit = fit.map_err(|part| Fault::Misfit { clip: clip.name.clone(), part: PARTS[part] })?;
        Ok(Self { warp_points, kind, hand_inset, clip, windows, flying, hands, tuck, fit })
    }
}

fn tucked_body(clip: &Clip, rig: &Rig, time: f32) -> [Capsule; 4] {
    let posed = rig.posed(clip, time);
    let (head, hips) = (posed.position(rig.head), posed.position(rig.hips));
    let skull = head + (head - hips).try_normalize(1e-5).unwrap_or_default() * 0.06;
    let knees = rig.legs.map(|leg| posed.position(leg.middle));
    [
        Capsule::sphere(skull, 0.15),
        Capsule { ends: rig.arms.map(|arm| posed.position(arm.upper)), radius: 0.09 },
        Capsule { ends: rig.legs.map(|leg| posed.position(leg.upper)), radius: 0.12 },
        Capsule::sphere((knees[0] + knees[1]) / 2.0, 0.03),
    ]
}
