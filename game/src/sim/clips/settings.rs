use super::AnimationLayer;
use crate::settings::prelude::*;

settings! {
    /// Poses the model below a character from its Animation Player's clips.
    pub struct Animator("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b704") {
        /// Which bone of the model plays each part.
        bones: BoneNames = BoneNames::default(),
        /// Which clip plays for each way of moving.
        clips: ClipNames = ClipNames::default(),
        /// How long one clip takes to give way to the next, in seconds.
        #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
        blend_time: f32 = 0.2,
        /// Distance from the wrist to the middle of the palm, in metres.
        #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01)]
        palm_offset: f32 = 0.06,
        /// Holds each planted foot still on the ground under it, and lets the hips give.
        place_feet: bool = true,
        /// How far it leans into starts, stops and turns. At 0 it stays upright.
        #[reflect(min_value = 0.0, max_value = 2.0, step = 0.1)]
        lean: f32 = 1.0,
        /// Turns the head to its target, to the way that it is turning, or along a player's view.
        turn_head: bool = true,
        /// Clear this to leave the bones to a state machine of your own. Moves, warping and hits work as before.
        pose_bones: bool = true,
        /// Clear this for a much cheaper enemy: while the game runs, its bones and meshes are then no nodes. Hang things on it
        /// with Sockets. A player keeps them.
        keep_bone_nodes: bool = true,
        /// The dead and the knocked down fall as ragdolls. Clear this to have the Death clip played instead.
        ragdoll: bool = true,
        /// Clips that loop over every gait and move, the last on top.
        layers: Vec<AnimationLayer> = Vec::new(),
        /// It is no humanoid. Of the bones it then needs only Root, Hips and Head, and of the clips only Idle and one gait. Its clips
        /// play as they are, with no foot IK, lean or ragdoll.
        is_creature: bool = false,
    }
}

settings! {
    /// The names of a model's bones. After correcting those of an imported model, import it again.
    pub struct BoneNames("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b705") {
        /// The top bone, which carries root motion.
        root: String = "root".into(),
        /// The pelvis.
        hips: String = "hips".into(),
        /// The lowest bone of the back. It may be left empty.
        spine: String = "spine".into(),
        /// The bone that the arms hang from.
        chest: String = "chest".into(),
        /// The neck. It may be left empty.
        neck: String = "neck".into(),
        /// The head.
        head: String = "head".into(),
        /// The left collarbone. It may be left empty.
        left_shoulder: String = "left_shoulder".into(),
        /// The bone that starts at the left shoulder joint.
        left_upper_arm: String = "left_upper_arm".into(),
        /// The bone that starts at the left elbow.
        left_forearm: String = "left_forearm".into(),
        /// The bone that starts at the left wrist.
        left_hand: String = "left_hand".into(),
        /// The bone that starts at the left hip.
        left_thigh: String = "left_thigh".into(),
        /// The bone that starts at the left knee.
        left_shin: String = "left_shin".into(),
        /// The bone that starts at the left ankle.
        left_foot: String = "left_foot".into(),
        /// The left toes. It may be left empty.
        left_toes: String = "left_toes".into(),
        /// The right collarbone. It may be left empty.
        right_shoulder: String = "right_shoulder".into(),
        /// The bone that starts at the right shoulder joint.
        right_upper_arm: String = "right_upper_arm".into(),
        /// The bone that starts at the right elbow.
        right_forearm: String = "right_forearm".into(),
        /// The bone that starts at the right wrist.
        right_hand: String = "right_hand".into(),
        /// The bone that starts at the right hip.
        right_thigh: String = "right_thigh".into(),
        /// The bone that starts at the right knee.
        right_shin: String = "right_shin".into(),
        /// The bone that starts at the right ankle.
        right_foot: String = "right_foot".into(),
        /// The right toes. It may be left empty.
        right_toes: String = "right_toes".into(),
    }
}

settings! {
    /// The names of clips in the Animation Player. Each gait is one stride that starts as the left
    /// foot lands, and its root motion gives its speed.
    pub struct ClipNames("5d0c6f0e-7a43-4b6e-9d0a-3c1f8e52b706") {
        /// Standing still; it loops.
        idle: String = "idle".into(),
        /// The slowest gait.
        walk: String = "walk".into(),
        /// The middle gait.
        jog: String = "jog".into(),
        /// The fastest gait.
        run: String = "run".into(),
        /// From take-off to the top of a jump.
        jump: String = "jump".into(),
        /// Coming down; it loops.
        fall: String = "fall".into(),
        /// Taking the weight after a fall or a vault.
        land: String = "land".into(),
        /// Being hit. What it does from the waist up is added to whatever else plays.
        flinch: String = "flinch".into(),
        /// Dying. A ragdoll's joints follow it as they go slack; without one, its last pose is held.
        death: String = "death".into(),
        /// The slower gait to the left. It may be left empty.
        walk_left: String = "walk_left".into(),
        /// The faster gait to the left. It may be left empty.
        jog_left: String = "jog_left".into(),
        /// The slower gait backward. It may be left empty.
        walk_back: String = "walk_back".into(),
        /// The faster gait backward. It may be left empty.
        jog_back: String = "jog_back".into(),
        /// The slower gait to the right. It may be left empty.
        walk_right: String = "walk_right".into(),
        /// The faster gait to the right. It may be left empty.
        jog_right: String = "jog_right".into(),
        /// From a stand into a run. Its root motion is matched to the distance that is run. It may be left empty.
        start: String = "start".into(),
        /// From a run to a stand, matched to the distance that is left. It may be left empty.
        stop: String = "stop".into(),
        /// From a run into a run the other way, with the turn in the clip. It may be left empty.
        pivot: String = "pivot".into(),
    }
}

impl ClipNames {
    /// The start, the stop and the pivot, each with the name of its setting.
    pub(crate) fn transitions(&self) -> [(&str, &'static str); 3] {
        [(&self.start, "Start"), (&self.stop, "Stop"), (&self.pivot, "Pivot")]
    }

    /// The gaits to the left, back and right, each with the name of its setting.
    pub(crate) fn side_gaits(&self) -> [[(&str, &'static str); 2]; 3] {
        [
            [(&self.walk_left, "Walk Left"), (&self.jog_left, "Jog Left")],
            [(&self.walk_back, "Walk Back"), (&self.jog_back, "Jog Back")],
            [(&self.walk_right, "Walk Right"), (&self.jog_right, "Jog Right")],
        ]
    }
}
